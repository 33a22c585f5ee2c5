#include "viewport/overlay.h"

#include <algorithm>

namespace ragsmith {

void Overlay::fill(std::span<const Vec2> corners, const Color& color) const {
    const Vec3 origin = pointUnder(camera, Vec2(0), camera.target);
    const Vec3 right = (pointUnder(camera, Vec2(camera.viewSize.x, 0), camera.target) - origin) / camera.viewSize.x;
    const Vec3 down = (pointUnder(camera, Vec2(0, camera.viewSize.y), camera.target) - origin) / camera.viewSize.y;
    const auto first = uint32_t(layer.vertices.size());
    for (const Vec2& corner : corners) {
        layer.vertices.push_back({.position = origin + right * corner.x + down * corner.y, .color = color});
    }
    for (uint32_t i = 2; i < corners.size(); ++i) {
        layer.indices.insert(layer.indices.end(), {first, first + i - 1, first + i});
    }
}

void Overlay::disc(const Vec2& center, float radius, const Color& color) const {
    std::array<Vec2, 20> rim{};
    for (size_t i = 0; i < rim.size(); ++i) {
        const float angle = glm::two_pi<float>() * float(i) / rim.size();
        rim[i] = center + Vec2(std::cos(angle), std::sin(angle)) * radius;
    }
    fill(rim, color);
}

void Overlay::stroke(std::span<const Vec2> points, float width, const Color& color) const {
    for (size_t i = 1; i < points.size(); ++i) {
        const Vec2 along = points[i] - points[i - 1];
        const Vec2 aside = Vec2(-along.y, along.x) * (width / 2 / std::max(glm::length(along), 1e-3F));
        fill(std::array{points[i - 1] - aside, points[i - 1] + aside, points[i] + aside, points[i] - aside}, color);
    }
}

float distanceToPath(const Vec2& pixel, std::span<const Vec2> path) {
    float nearest = path.empty() ? INFINITY : glm::distance(pixel, path[0]);
    for (size_t i = 1; i < path.size(); ++i) {
        const Vec2 along = path[i] - path[i - 1];
        const float share = glm::dot(pixel - path[i - 1], along) / std::max(glm::dot(along, along), 1e-6F);
        nearest = std::min(nearest, glm::distance(pixel, path[i - 1] + along * std::clamp(share, 0.0F, 1.0F)));
    }
    return nearest;
}

} // namespace ragsmith
