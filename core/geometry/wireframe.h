#pragma once

#include "core/model/shape.h"

namespace ragsmith {

/// Adds the lines that outline a shape, as two ends each.
void addWireframe(std::vector<Vec3>& ends, const Shape& shape);

} // namespace ragsmith
