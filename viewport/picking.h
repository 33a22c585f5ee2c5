#pragma once

#include "core/model/assembly.h"
#include "viewport/camera.h"

namespace ragsmith {

/// Metres along the ray to the outside of the shape as it is drawn. The ray is in the shape's body frame.
std::optional<float> rayDistance(const Ray& ray, const Shape& shape);

/// The first body that the ray meets, or `none`. `bodies` holds each body's frame in model space.
int pickBody(const Assembly& ragdoll, std::span<const Transform> bodies, const Ray& ray);

/// The bone whose head, or link to a child, is drawn nearest to the pixel and within a few pixels; or `none`.
int pickBone(const Skeleton& skeleton, const Pose& pose, const Camera& camera, const Vec2& pixel);

} // namespace ragsmith
