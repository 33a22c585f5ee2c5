#include "core/export/engines/colliders.h"

#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <LinearMath/btConvexHullComputer.h>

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
    btConvexHullComputer mesh;
    mesh.compute(&hull.points[0].x, sizeof(Vec3), int(hull.points.size()), 0, 0);
    Collider collider{Kind::Hull};
    for (int corner = 0; corner < mesh.vertices.size(); ++corner) {
        collider.points.push_back(hull.points[mesh.original_vertex_index[corner]]);
    }
    for (int face = 0; face < mesh.faces.size(); ++face) {
        const btConvexHullComputer::Edge* first = &mesh.edges[mesh.faces[face]];
        const int apex = first->getSourceVertex();
        for (const auto* edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            for (const int corner : {apex, edge->getSourceVertex(), edge->getTargetVertex()}) {
                collider.triangles.push_back(corner);
            }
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

} // namespace ragsmith::engines
