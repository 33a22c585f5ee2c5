#include "core/model/shape.h"

#include "core/base/overloaded.h"

#include <algorithm>

namespace ragsmith {

ShapeUse useOf(const Shape& shape) {
    return std::visit([](const auto& held) { return held.use; }, shape);
}

void setUse(Shape& shape, ShapeUse use) {
    std::visit([use](auto& held) { held.use = use; }, shape);
}

Shape transformed(Shape shape, const Transform& newFromOld) {
    std::visit(Overloaded{[&](Capsule& capsule) {
                              capsule.a = newFromOld * capsule.a;
                              capsule.b = newFromOld * capsule.b;
                          },
                          [&](Sphere& sphere) { sphere.center = newFromOld * sphere.center; },
                          [&](Box& box) {
                              box.center = newFromOld * box.center;
                              box.rotation = newFromOld.rotation * box.rotation;
                          },
                          [&](Hull& hull) {
                              for (Vec3& point : hull.points) {
                                  point = newFromOld * point;
                              }
                          }},
               shape);
    return shape;
}

Vec3 supportPoint(const Shape& shape, const Vec3& direction) {
    const auto reach = [&](const Vec3& point) { return glm::dot(point, direction); };
    return std::visit(
        Overloaded{[&](const Capsule& c) { return (reach(c.a) > reach(c.b) ? c.a : c.b) + direction * c.radius; },
                   [&](const Sphere& sphere) { return sphere.center + direction * sphere.radius; },
                   [&](const Box& box) {
                       const Vec3 corner = glm::step(0.0F, glm::conjugate(box.rotation) * direction) * 2.0F - 1.0F;
                       return box.center + box.rotation * (corner * box.halfExtents);
                   },
                   [&](const Hull& hull) { return std::ranges::max(hull.points, {}, reach); }},
        shape);
}

} // namespace ragsmith
