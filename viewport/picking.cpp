#include "viewport/picking.h"

#include "viewport/shape_mesh.h"

#include <algorithm>

namespace ragsmith {
namespace {

float distanceToSegment(const Vec2& point, const Vec2& from, const Vec2& to) {
    const Vec2 along = to - from;
    const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
}

} // namespace

std::optional<float> rayDistance(const Ray& ray, const Shape& shape) {
    // Every shape is convex, so the ray is clipped by the plane of each triangle (Haines 1991). Unlike a test of the
    // triangles themselves, that cannot slip between two of them.
    const ShapeMesh mesh = meshOf(shape);
    float enter = 0;
    float leave = std::numeric_limits<float>::max();
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3& corner = mesh.positions[mesh.indices[i]];
        const Vec3 u = mesh.positions[mesh.indices[i + 1]] - corner;
        const Vec3 v = mesh.positions[mesh.indices[i + 2]] - corner;
        const Vec3 normal = glm::cross(u, v);
        if (glm::length(normal) <= 1e-4F * (glm::dot(u, u) + glm::dot(v, v))) {
            continue; // A sliver has no plane to trust.
        }
        const float height = glm::dot(ray.origin - corner, normal);
        const float climb = glm::dot(ray.direction, normal);
        if (climb < 0) {
            enter = std::max(enter, -height / climb);
        } else if (climb > 0) {
            leave = std::min(leave, -height / climb);
        } else if (height > 0) {
            return std::nullopt;
        }
    }
    return enter > 0 && enter <= leave ? std::optional(enter) : std::nullopt;
}

int pickBody(const Assembly& ragdoll, std::span<const Transform> bodies, const Ray& ray) {
    int picked = none;
    float nearest = std::numeric_limits<float>::max();
    for (size_t i = 0; i < ragdoll.bodies.size(); ++i) {
        const Transform bodyFromModel = inverse(bodies[i]);
        const Ray local{bodyFromModel * ray.origin, bodyFromModel.rotation * ray.direction};
        for (const Shape& shape : ragdoll.bodies[i].shapes) {
            if (const auto distance = rayDistance(local, shape); distance && *distance < nearest) {
                nearest = *distance;
                picked = int(i);
            }
        }
    }
    return picked;
}

int pickBone(const Skeleton& skeleton, const Pose& pose, const Camera& camera, const Vec2& pixel) {
    constexpr float headBonus = 3; // Pixels. A bone's head wins over its parent's link, which ends there.
    int picked = none;
    float nearest = 5;
    const auto consider = [&](int bone, float distance) {
        if (distance < nearest) {
            nearest = distance;
            picked = bone;
        }
    };
    for (int bone = 0; bone < int(skeleton.size()); ++bone) {
        const auto head = pixelOf(camera, pose[bone].position);
        if (!head) {
            continue;
        }
        consider(bone, glm::distance(pixel, *head) - headBonus);
        const int parent = skeleton[bone].parent;
        if (const auto from = parent == none ? std::nullopt : pixelOf(camera, pose[parent].position)) {
            consider(parent, distanceToSegment(pixel, *from, *head));
        }
    }
    return picked;
}

} // namespace ragsmith
