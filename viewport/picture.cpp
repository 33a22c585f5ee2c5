#include "viewport/picture.h"

#include "core/base/failure.h"
#include "viewport/framing.h"
#include "viewport/offscreen.h"
#include "viewport/renderer.h"

#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

constexpr int columns = 3;
constexpr int rows = 2;
constexpr int cellWidth = 520;
constexpr int cellHeight = 440;
constexpr int gutter = 2;
constexpr int stripWidth = columns * (cellWidth + gutter) - gutter;
constexpr int stripHeight = rows * (cellHeight + gutter) - gutter;

/// The first frame, the last, and between them those that split the ragdoll's travel into equal parts.
std::vector<const Frame*> tellingFrames(const Assembly& ragdoll, const Take& take, int count) {
    std::vector<float> travel{0};
    for (size_t i = 1; i < take.frames.size(); ++i) {
        float moved = 0;
        for (size_t body = 0; body < ragdoll.bodies.size(); ++body) {
            moved += ragdoll.bodies[body].mass *
                     glm::distance(take.frames[i].bodies[body].position, take.frames[i - 1].bodies[body].position);
        }
        travel.push_back(travel.back() + moved);
    }
    std::vector<const Frame*> frames;
    for (int i = 0; i + 1 < count; ++i) {
        const auto reached = std::ranges::lower_bound(travel, travel.back() * i / (count - 1));
        frames.push_back(&take.frames[std::min<size_t>(reached - travel.begin(), travel.size() - 1)]);
    }
    frames.push_back(&take.frames.back());
    return frames;
}

/// Of a few views from the front, the one that shows the fallen body widest.
float broadsideYawDeg(const Assembly& ragdoll, const Frame& last) {
    std::vector<Vec3> points;
    for (size_t body = 0; body < ragdoll.bodies.size(); ++body) {
        if (body == 0 || findJointOfChild(ragdoll, ragdoll.bodies[body].name) != none) {
            points.push_back(last.bodies[body].position);
        }
    }
    return std::ranges::max({60.0F, 30.0F, -30.0F, -60.0F}, {}, [&](float yawDeg) {
        const Vec3 right = glm::angleAxis(glm::radians(yawDeg), axisY) * axisX;
        const auto [low, high] =
            std::ranges::minmax(points, {}, [&](const Vec3& point) { return glm::dot(point, right); });
        return glm::dot(high - low, right);
    });
}

Camera cameraOn(const Character& character, const Profile& profile, const std::vector<const Frame*>& frames) {
    std::vector<Vec3> points;
    for (const Frame* frame : frames) {
        const std::vector<Vec3> outline = outlinePoints(character, profile, sampleSkin(character, profile), *frame);
        points.insert(points.end(), outline.begin(), outline.end());
    }
    Camera camera{
        .yawDeg = broadsideYawDeg(profile, *frames.back()), .pitchDeg = 22, .viewSize = Vec2(cellWidth, cellHeight)};
    framePoints(camera, points, 0.92F);
    return camera;
}

void paste(std::vector<uint8_t>& strip, const std::vector<uint8_t>& cell, int index) {
    const int left = index % columns * (cellWidth + gutter);
    const int top = index / columns * (cellHeight + gutter);
    for (int y = 0; y < cellHeight; ++y) {
        for (int x = 0; x < cellWidth; ++x) {
            std::copy_n(&cell[(y * cellWidth + x) * 4], 3, &strip[((top + y) * stripWidth + left + x) * 3]);
        }
    }
}

} // namespace

Result<std::string> renderStrip(const Character& character, const Profile& profile, const Take& take) {
    if (take.frames.empty()) {
        return fail({.cause = "the take has no frames to draw"});
    }
    const auto offscreen = Offscreen::create(cellWidth, cellHeight);
    if (!offscreen) {
        return fail(offscreen.error());
    }
    auto renderer = Renderer::create();
    if (!renderer) {
        return fail(renderer.error());
    }
    renderer->setCharacter(character);

    const std::vector<const Frame*> frames = tellingFrames(profile, take, columns * rows);
    const Camera camera = cameraOn(character, profile, frames);
    const bool hasSkin = std::ranges::any_of(character.meshes, [&](const Mesh& mesh) {
        return std::ranges::count(profile.source.excludedMeshes, mesh.name) == 0;
    });
    std::vector<uint8_t> strip(size_t(stripWidth) * stripHeight * 3, 16);
    for (int i = 0; i < int(frames.size()); ++i) {
        renderer->draw(composeScene(character, profile, *frames[i], {.shapes = i == 0 || !hasSkin}), camera);
        paste(strip, (*offscreen)->read(), i);
    }

    std::string png;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, stripWidth, stripHeight, 3, strip.data(), stripWidth * 3) == 0) {
        return fail({.cause = "there is not enough memory to encode the picture"});
    }
    return png;
}

} // namespace ragsmith
