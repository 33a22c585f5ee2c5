#include "core/authoring/shape_edits.h"

#include "core/authoring/edits.h"
#include "core/authoring/fit/solid.h"
#include "core/authoring/geometry.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {

Transform shapeFrame(const Shape& shape) {
    return std::visit(Overloaded{[](const Capsule& capsule) {
                                     return Transform{
                                         (capsule.a + capsule.b) / 2.0F,
                                         rotationBetween(axisY, directionOr(capsule.b - capsule.a, axisY))};
                                 },
                                 [](const Sphere& sphere) { return Transform{sphere.center}; },
                                 [](const Box& box) { return Transform{box.center, glm::normalize(box.rotation)}; },
                                 [](const Hull& hull) { return Transform{boundsOf(hull.points).center()}; }},
                      shape);
}

Shape scaledShape(Shape shape, const Vec3& factors) {
    const Vec3 center = shapeFrame(shape).position;
    const float across = factors.x != 1 ? factors.x : factors.z;
    std::visit(Overloaded{[&](Capsule& capsule) {
                              capsule.a = center + (capsule.a - center) * factors.y;
                              capsule.b = center + (capsule.b - center) * factors.y;
                              capsule.radius *= across;
                          },
                          [&](Sphere& sphere) { sphere.radius *= across != 1 ? across : factors.y; },
                          [&](Box& box) { box.halfExtents *= factors; },
                          [&](Hull& hull) {
                              for (Vec3& point : hull.points) {
                                  point = center + (point - center) * factors;
                              }
                          }},
               shape);
    return shape;
}

Shape convertedShape(const Shape& shape, const Shape& example) {
    if (shape.index() == example.index()) {
        return shape;
    }
    const Solid solid = toSolid(shape);
    const Solid box{solid.center, solid.axes, solid.half + solid.radius};
    Shape converted =
        std::visit(Overloaded{[&](const Capsule&) -> Shape {
                                  // However short it is, as `toShape` would make it a sphere.
                                  const Solid fill = capsuleIn(box, box.longestAxis());
                                  const Vec3 half = fill.axes[0] * fill.half.x;
                                  return Capsule{fill.center - half, fill.center + half, fill.radius};
                              },
                              [&](const Sphere&) -> Shape {
                                  return Sphere{box.center, std::cbrt(box.half.x * box.half.y * box.half.z)};
                              },
                              [&](const Box&) -> Shape { return toShape(box); },
                              [&](const Hull&) -> Shape { return hullAround(solid, {}); }},
                   example);
    setUse(converted, useOf(shape));
    return converted;
}

Shape roundedShape(Shape shape) {
    Assembly one{.bodies = {Body{.shapes = {std::move(shape)}}}};
    roundNumbers(one);
    return one.bodies[0].shapes[0];
}

} // namespace ragsmith
