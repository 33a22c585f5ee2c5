#include "core/export/engines/colliders.h"

#include "core/base/overloaded.h"
#include "core/base/rotation.h"
#include "core/geometry/hull.h"
#include "core/geometry/mass_properties.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ragsmith::engines {
namespace {

using Kind = Collider::Kind;

constexpr float shortestCapsule = 1e-5F; ///< Metres.

Collider capsuleCollider(const Capsule& capsule, const Vec3& axis) {
    const float length = glm::distance(capsule.a, capsule.b);
    const Vec3 center = (capsule.a + capsule.b) / 2.0F;
    if (length < shortestCapsule) {
        return {Kind::Sphere, {center}, capsule.radius};
    }
    // Either end will do, and the nearer keeps clear of a half turn, which loses precision.
    const Vec3 along = (capsule.b - capsule.a) / length;
    const Quat rotation = rotationBetween(axis, glm::dot(along, axis) < 0 ? -along : along);
    return {Kind::Capsule, {center, rotation}, capsule.radius, length};
}

Collider hullCollider(const Hull& hull) {
    const HullSurface surface = surfaceOf(hull);
    Collider collider{Kind::Hull};
    for (const int source : surface.sources) {
        collider.points.push_back(hull.points[source]);
    }
    for (const std::vector<int>& face : surface.faces) {
        for (size_t i = 2; i < face.size(); ++i) {
            std::ranges::copy(std::array{face[0], face[i - 1], face[i]}, std::back_inserter(collider.triangles));
        }
    }
    return collider;
}

} // namespace

Collider toCollider(const Shape& shape, const Vec3& capsuleAxis) {
    return std::visit(
        Overloaded{[&](const Capsule& capsule) { return capsuleCollider(capsule, capsuleAxis); },
                   [](const Sphere& sphere) { return Collider{Kind::Sphere, {sphere.center}, sphere.radius}; },
                   [](const Box& box) {
                       return Collider{
                           .kind = Kind::Box, .frame = {box.center, box.rotation}, .halfExtents = box.halfExtents};
                   },
                   [](const Hull& hull) { return hullCollider(hull); }},
        shape);
}

Vec3 centerOffset(Body body) {
    const std::optional<Vec3> stated = std::exchange(body.centerOfMass, std::nullopt);
    return stated ? *stated - massProperties(body).bodyFromMass.position : Vec3(0);
}

} // namespace ragsmith::engines
