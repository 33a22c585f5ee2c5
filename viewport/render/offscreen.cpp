#include "viewport/render/offscreen.h"

#include "core/base/failure.h"
#include "core/platform/graphics/context.h"
#include "viewport/render/gl_objects.h"
#include "viewport/render/renderer.h"

#include <algorithm>
#include <optional>

namespace ragsmith {
namespace {

struct Target {
    gl::Object framebuffer{gl::Kind::Framebuffer};
    gl::Object color{gl::Kind::Renderbuffer};
    gl::Object depth{gl::Kind::Renderbuffer};

    Target(int width, int height, int samples) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glBindRenderbuffer(GL_RENDERBUFFER, color);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
        glBindRenderbuffer(GL_RENDERBUFFER, depth);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_DEPTH_COMPONENT24, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    }
};

} // namespace

struct Offscreen::State {
    int width = 0;
    int height = 0;
    std::unique_ptr<HiddenContext> context;
    std::optional<Target> resolved;
    std::optional<Target> sampled;
};

Offscreen::Offscreen() : state_(std::make_unique<State>()) {}

Offscreen::~Offscreen() = default;

Result<std::unique_ptr<Offscreen>> Offscreen::create(int width, int height) {
    auto context = HiddenContext::create();
    if (!context) {
        return fail(noOpenGl(context.error()));
    }
    std::unique_ptr<Offscreen> offscreen(new Offscreen);
    State& state = *offscreen->state_;
    state.width = width;
    state.height = height;
    state.context = std::move(*context);
    state.resolved.emplace(width, height, 0);
    state.sampled.emplace(width, height, 4);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return fail(noOpenGl("the driver gave no multisampled framebuffer"));
    }
    return offscreen;
}

std::vector<uint8_t> Offscreen::read() const {
    const int width = state_->width;
    const int height = state_->height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state_->resolved->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->resolved->framebuffer);
    std::vector<uint8_t> pixels(size_t(width) * height * 4);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glBindFramebuffer(GL_FRAMEBUFFER, state_->sampled->framebuffer);

    const auto row = [&](int y) { return pixels.begin() + ptrdiff_t(y) * width * 4; };
    for (int y = 0; y < height / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    }
    return pixels;
}

} // namespace ragsmith
