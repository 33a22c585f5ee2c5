#pragma once

#include "core/model/shape.h"

namespace ragsmith {

/// The shape's centre and its own axes, in its body's frame. A capsule lies along Y.
Transform shapeFrame(const Shape& shape);

/// Stretches along the axes of `shapeFrame`. A round shape stays round: its radius takes the factor that is not 1.
Shape scaledShape(Shape shape, const Vec3& factors);

/// The shape of another type that best stands in for `shape`.
Shape convertedShape(const Shape& shape, const Shape& example);

/// With numbers as short as a saved file should show.
Shape roundedShape(Shape shape);

} // namespace ragsmith
