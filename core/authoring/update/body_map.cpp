#include "core/authoring/update/body_map.h"

#include "core/authoring/shape_edits.h"
#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {

Shape BodyMap::shape(Shape old) const {
    const float bulk = stretch.x * stretch.y * stretch.z;
    const auto mapCapsule = [&](Capsule& capsule) {
        // By its tips, so that it covers the same share of the limb.
        const Vec3 along = directionOr(capsule.b - capsule.a, oldAxes * axisX);
        const Vec3 middle = point((capsule.a + capsule.b) / 2.0F);
        const Vec3 tip = offset((capsule.b - capsule.a) / 2.0F + along * capsule.radius);
        capsule.radius *= girth.value_or(std::sqrt(bulk / glm::length(offset(along))));
        const Vec3 half = glm::normalize(tip) * std::max(glm::length(tip) - capsule.radius, 0.01F * capsule.radius);
        capsule.a = middle - half;
        capsule.b = middle + half;
    };
    std::visit(Overloaded{mapCapsule,
                          [&](Sphere& sphere) {
                              sphere.center = point(sphere.center);
                              sphere.radius *= girth.value_or(std::cbrt(bulk));
                          },
                          [&](Box& box) {
                              const Mat3 axes = glm::mat3_cast(glm::normalize(box.rotation));
                              for (int axis = 0; axis < 3; ++axis) {
                                  box.halfExtents[axis] *= glm::length(offset(axes[axis]));
                              }
                              box.center = point(box.center);
                              box.rotation = glm::normalize(turn() * box.rotation);
                          },
                          [&](Hull& hull) {
                              std::ranges::for_each(hull.points, [&](Vec3& corner) { corner = point(corner); });
                          }},
               old);
    return roundedShape(old);
}

} // namespace ragsmith
