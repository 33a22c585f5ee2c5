#pragma once

#include "core/simulation/take.h"
#include "viewport/scene/camera.h"
#include "viewport/scene/scene.h"

namespace ragsmith {

/// The blocks and the user's mesh, which never move.
Layer fixedPartsOf(const Stage& stage);

/// Puts the scene on the take's stage, if it has one, with the crates as they lie in the frame.
void addStage(Scene& scene, const Take& take, const Frame& frame);

/// For a camera that sees the floor edge-on, where it would vanish. After `addStage`.
void addFloorLine(Scene& scene, const Camera& camera);

/// The last stretch of a shot's path, and a spark where it struck.
void addTracer(Scene& scene, const std::array<Vec3, 2>& path, float opacity);

/// Those of the shots just before a time, fading.
void addFreshTracers(Scene& scene, const Take& take, float time);

/// Where a ray first meets the floor, a block or the user's mesh.
std::optional<Vec3> stagePoint(const Stage& stage, const Ray& ray);

/// Whether a block or the user's mesh lies between the two points.
bool stageHides(const Stage& stage, const Vec3& eye, const Vec3& point);

} // namespace ragsmith
