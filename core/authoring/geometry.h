#pragma once

#include "core/base/bounds.h"
#include "core/model/assembly.h"

#include <span>

namespace ragsmith {

/// Points that outline a body's shapes, in model space.
std::vector<Vec3> outlinePoints(const Body& body, const Transform& modelFromBody);

Bounds boundsOf(std::span<const Vec3> points);

/// Per point: its distance to the surface of the shapes taken together, negative inside.
std::vector<float> signedDistances(std::span<const Shape> shapes, std::span<const Vec3> points);

/// Whether two bodies' shapes come nearer than `gap` metres.
bool comeWithin(std::span<const Shape> first, const Transform& firstFrame, std::span<const Shape> second,
                const Transform& secondFrame, float gap);

} // namespace ragsmith
