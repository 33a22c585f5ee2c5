#pragma once

#include "core/model/shape.h"

#include <span>

namespace ragsmith {

/// Per point: its distance to the surface of the shapes taken together, negative inside.
std::vector<float> signedDistances(std::span<const Shape> shapes, std::span<const Vec3> points);

/// Whether two bodies' shapes come nearer than `gap` metres.
bool comeWithin(std::span<const Shape> first, const Transform& firstFrame, std::span<const Shape> second,
                const Transform& secondFrame, float gap);

} // namespace ragsmith
