#include "viewport/picking.h"

#include "viewport/shape_mesh.h"

#include "core/authoring/shape_edits.h"
#include "core/base/rotation.h"
#include "viewport/overlay.h"
#include <algorithm>

namespace ragsmith {

std::optional<float> rayDistance(const Ray& ray, const Shape& shape) {
    // Most shapes are missed by far: they do not reach the ray from the side that they are on.
    const Vec3 center = shapeFrame(shape).position;
    const Vec3 nearest = ray.origin + ray.direction * glm::dot(center - ray.origin, ray.direction);
    const Vec3 toRay = directionOr(nearest - center, axisX);
    if (glm::dot(supportPoint(shape, toRay) - nearest, toRay) < 0) {
        return std::nullopt;
    }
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

Hit pickBody(const Assembly& ragdoll, std::span<const Transform> bodies, const Ray& ray, const std::vector<int>& only) {
    Hit hit;
    float nearest = std::numeric_limits<float>::max();
    for (int body = 0; body < std::ssize(ragdoll.bodies); ++body) {
        const Transform bodyFromModel = inverse(bodies[body]);
        const Ray local{bodyFromModel * ray.origin, bodyFromModel.rotation * ray.direction};
        const std::vector<Shape>& shapes = ragdoll.bodies[body].shapes;
        for (int shape = 0; shape < std::ssize(shapes) && (only.empty() || std::ranges::count(only, body) > 0);
             ++shape) {
            if (const auto distance = rayDistance(local, shapes[shape]); distance && *distance < nearest) {
                nearest = *distance;
                hit = {body, shape, ray.origin + ray.direction * nearest};
            }
        }
    }
    return hit;
}

std::vector<int> bodiesInBox(const Assembly& ragdoll, std::span<const Transform> bodies, const Camera& camera,
                             const Vec2& low, const Vec2& high) {
    std::vector<int> found;
    for (int body = 0; body < std::ssize(ragdoll.bodies); ++body) {
        const auto inside = [&](const Shape& shape) {
            const auto pixel = pixelOf(camera, bodies[body] * shapeFrame(shape).position);
            return pixel && glm::clamp(*pixel, low, high) == *pixel;
        };
        if (std::ranges::any_of(ragdoll.bodies[body].shapes, inside)) {
            found.push_back(body);
        }
    }
    return found;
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
            consider(parent, distanceToPath(pixel, std::array{*from, *head}));
        }
    }
    return picked;
}

} // namespace ragsmith
