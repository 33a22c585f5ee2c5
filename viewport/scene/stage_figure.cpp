#include "viewport/scene/stage_figure.h"

#include "core/base/rotation.h"
#include "core/geometry/shape_ray.h"
#include "viewport/scene/overlay.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color stageColor{0.31F, 0.335F, 0.375F, 1};
constexpr Color stageEdgeColor{0.6F, 0.65F, 0.72F, 0.3F};
constexpr Color crateColor{0.52F, 0.45F, 0.36F, 1};
constexpr Color tracerColor{1, 0.8F, 0.3F, 1};
constexpr Color sparkColor{1, 0.3F, 0.15F, 1};
constexpr float tracerSeconds = 0.3F;

bool crosses(const Vec3& from, const Vec3& to, std::span<const Vec3> corners) {
    const auto above = [](const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
        return glm::dot(point - a, glm::cross(b - a, c - a)) > 0;
    };
    const bool side = above(to, from, corners[0], corners[1]);
    return above(to, from, corners[1], corners[2]) == side && above(to, from, corners[2], corners[0]) == side &&
           above(from, corners[0], corners[1], corners[2]) != above(to, corners[0], corners[1], corners[2]);
}

} // namespace

Layer fixedPartsOf(const Stage& stage) {
    Layer layer;
    for (const Box& block : stage.blocks) {
        addShape(layer, block, {}, stageColor, stageEdgeColor);
    }
    for (size_t first = 0; first + 2 < stage.triangles.size(); first += 3) {
        const auto corners = std::span(stage.triangles).subspan(first, 3);
        const Vec3 normal = glm::cross(directionOr(corners[1] - corners[0], axisZ), corners[2] - corners[0]);
        for (const Vec3& corner : corners) {
            layer.indices.push_back(uint32_t(layer.vertices.size()));
            layer.vertices.push_back({corner, directionOr(normal, axisY), stageColor});
        }
    }
    return layer;
}

void addStage(Scene& scene, const Take& take, const Frame& frame) {
    scene.stage = take.stage;
    for (size_t crate = 0; take.stage && crate < frame.crates.size(); ++crate) {
        addShape(scene.drawList.solid, Box{.halfExtents = take.stage->crates[crate].halfExtents}, frame.crates[crate],
                 crateColor, Color(0, 0, 0, 0.35F));
    }
}

void addFloorLine(Scene& scene, const Camera& camera) {
    if (scene.ground && camera.orthographic && std::abs(camera.pitchDeg) < 1) {
        const float level = pixelOf(camera, Vec3(0, scene.stage ? scene.stage->floor : 0, 0))->y;
        Overlay{scene.drawList.overlay, camera}.stroke(std::array{Vec2(0, level), Vec2(camera.viewSize.x, level)}, 1.5F,
                                                       {0.55F, 0.6F, 0.68F, 0.7F});
    }
}

void addTracer(Scene& scene, const std::array<Vec3, 2>& path, float opacity) {
    const auto& [from, to] = path;
    const Vec3 tail = directionOr(from - to, axisZ) * std::min(glm::distance(from, to), scene.size * 0.6F);
    addLine(scene.drawList.marks, to + tail, to, withOpacity(tracerColor, opacity * 0.85F), 1.5F);
    addShape(scene.drawList.marks, Sphere{to, scene.size * 0.011F}, {}, withOpacity(sparkColor, opacity), Color(0));
}

void addFreshTracers(Scene& scene, const Take& take, float time) {
    for (const Mark& mark : take.marks) {
        const float age = time - mark.time;
        if (mark.path && age > -0.5F / framesPerSecond && age < tracerSeconds) {
            addTracer(scene, *mark.path, std::min(1.0F, 1.5F * (1 - age / tracerSeconds)));
        }
    }
}

std::optional<Vec3> stagePoint(const Stage& stage, const Ray& ray) {
    constexpr float farthest = 1000; // Metres.
    const auto toPlane = [&](const Vec3& point, const Vec3& normal) {
        return glm::dot(point - ray.origin, normal) / glm::dot(ray.direction, normal);
    };
    const float toFloor = toPlane(axisY * stage.floor, axisY);
    float nearest = toFloor > 0 ? std::min(toFloor, farthest) : farthest;
    for (const Box& block : stage.blocks) {
        nearest = std::min(nearest, rayDistance(block, ray.origin, ray.direction).value_or(INFINITY));
    }
    for (size_t first = 0; first + 2 < stage.triangles.size(); first += 3) {
        const auto corners = std::span(stage.triangles).subspan(first, 3);
        if (crosses(ray.origin, ray.origin + ray.direction * nearest, corners)) {
            nearest = toPlane(corners[0], glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
        }
    }
    return nearest < farthest ? std::optional(ray.origin + ray.direction * nearest) : std::nullopt;
}

bool stageHides(const Stage& stage, const Vec3& eye, const Vec3& point) {
    // From the point, since the eye may be inside a block.
    const Vec3 toEye = directionOr(eye - point, axisY);
    for (size_t first = 0; first + 2 < stage.triangles.size(); first += 3) {
        if (crosses(eye, point, std::span(stage.triangles).subspan(first, 3))) {
            return true;
        }
    }
    return std::ranges::any_of(stage.blocks, [&](const Box& block) {
        return rayDistance(block, point, toEye).value_or(INFINITY) < glm::distance(eye, point);
    });
}

} // namespace ragsmith
