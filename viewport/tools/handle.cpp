#include "viewport/tools/handle.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color outline{0.06F, 0.07F, 0.09F, 0.85F};
constexpr float pickPixels = 9;

std::array<Vec2, 4> square(const Vec2& center, float half) {
    return {center + Vec2(-half, -half), center + Vec2(half, -half), center + Vec2(half, half),
            center + Vec2(-half, half)};
}

std::array<Vec2, 3> arrowhead(std::span<const Vec2> path, float size) {
    const Vec2 span = path.back() - path.front();
    const Vec2 along = span / std::max(glm::length(span), 1e-3F) * size;
    const Vec2 aside(-along.y, along.x);
    return {path.back() + along * 1.5F, path.back() - along + aside, path.back() - along - aside};
}

} // namespace

void drawHandle(const Overlay& overlay, const Handle& handle, bool hot) {
    if (handle.path.empty()) {
        return;
    }
    const Color color = hot ? glm::mix(handle.color, Color(1), 0.6F) : handle.color;
    const Vec2& end = handle.path.back();
    for (const auto& [ink, grown] : {std::pair(outline, 1.5F), {color, 0.0F}}) {
        const float size = (hot ? 6.5F : 5.0F) + grown;
        overlay.stroke(handle.path, (hot ? 3.5F : 2.5F) + grown, ink);
        if (handle.look == Handle::Look::Square || handle.look == Handle::Look::Knob) {
            overlay.fill(square(end, size - 0.5F), ink);
        } else if (handle.look == Handle::Look::Arrow) {
            overlay.fill(arrowhead(handle.path, size + 1), ink);
        } else if (handle.look != Handle::Look::Line) {
            overlay.disc(end, size, ink);
        }
    }
    if (handle.look == Handle::Look::HollowDot) {
        overlay.disc(end, hot ? 4.5F : 3.3F, outline);
    }
}

const Handle* handleAt(std::span<const Handle> handles, const Vec2& pixel) {
    const Handle* found = nullptr;
    float nearest = pickPixels;
    for (const Handle& handle : handles) {
        // A point is harder to hit than a line that passes it.
        const float distance = distanceToPath(pixel, handle.path) + (handle.path.size() > 1 ? 3.0F : 0.0F);
        if (distance <= nearest) {
            nearest = distance;
            found = &handle;
        }
    }
    return found;
}

std::vector<Vec2> pathOf(const Camera& camera, std::initializer_list<Vec3> points) {
    std::vector<Vec2> path;
    for (const Vec3& point : points) {
        const auto pixel = pixelOf(camera, point);
        if (!pixel) {
            return {};
        }
        path.push_back(*pixel);
    }
    return path;
}

Drag editingDrag(Studio& studio, const std::string& name, std::function<void(Profile&, const Pointer&)> edit) {
    studio.document.begin(name);
    return {[&studio, edit = std::move(edit)](const Pointer& pointer) {
                studio.update([&](Profile& profile) { edit(profile, pointer); });
            },
            [&studio](bool keep) { keep ? studio.document.commit() : studio.document.cancel(); },
            studio.settings().snap ? "Hold Ctrl to move freely. Escape cancels."
                                   : "Hold Ctrl to snap. Escape cancels."};
}

Snap::Snap(const Studio& studio, const Pointer& pointer)
    : on(studio.settings().snap != pointer.ctrl),
      lengthStep(0.005F * std::pow(10.0F, std::round(std::log10(referenceSize(studio.document.profile()) / 1.8F)))) {}

float Snap::length(float metres) const {
    return on ? std::round(metres / lengthStep) * lengthStep : metres;
}

float distanceAlong(const Camera& camera, const Vec2& pixel, const Vec3& origin, const Vec3& direction) {
    const Ray ray = rayThrough(camera, pixel);
    const float cosine = glm::dot(ray.direction, direction);
    const Vec3 offset = ray.origin - origin;
    return (glm::dot(offset, direction) - glm::dot(offset, ray.direction) * cosine) /
           std::max(1 - cosine * cosine, 0.01F);
}

Vec3 Dial::at(float angleDeg) const {
    return center + zero * std::cos(glm::radians(angleDeg)) + quarter * std::sin(glm::radians(angleDeg));
}

float Dial::follow(const Camera& camera, const Vec2& pixel) {
    // Downhill from where it was, so that it keeps to its side of a circle that is seen edge-on.
    const auto miss = [&](float angle) {
        return glm::distance(pixelOf(camera, at(angle)).value_or(Vec2(1e6F)), pixel);
    };
    for (const float step : {8.0F, 2.0F, 0.5F, 0.1F}) {
        const float way = miss(degrees + step) < miss(degrees - step) ? step : -step;
        for (int tries = 0; tries < 45 && miss(degrees + way) < miss(degrees); ++tries) {
            degrees += way;
        }
    }
    return degrees;
}

} // namespace ragsmith
