#pragma once

#include "core/base/transform.h"

namespace ragsmith {

/// Keeps a locked axis from dividing by zero.
inline constexpr float thinnestEllipse = 1e-4F;

/// The point of the ellipse with these half axes that is nearest to a point outside it.
Vec2 nearestOnEllipse(const Vec2& halfAxes, const Vec2& outside);

} // namespace ragsmith
