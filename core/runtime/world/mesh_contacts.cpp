#include "core/runtime/world/mesh_contacts.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float sameSlope = 0.995F; ///< The cosine between two normals that share a patch.

/// Sorts the contacts with each triangle into those with its face and those with an edge or a corner.
class Gatherer final : public btTriangleCallback {
public:
    Gatherer(const Convex& solid, const btTransform& frame, float reach)
        : solid_(solid), frame_(frame), reach_(reach) {}

    void processTriangle(btVector3* local, int /*part*/, int /*index*/) override {
        const std::array corners{frame_(local[0]), frame_(local[1]), frame_(local[2])};
        const btVector3 area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if (area.length2() <= 1e-10F * btPow(corners[1].distance2(corners[0]) + corners[2].distance2(corners[0]), 2)) {
            return;
        }
        const btVector3 normal = area.normalized() * (area.dot(solid_.frame.getOrigin() - corners[0]) < 0 ? -1 : 1);
        Candidates near;
        addPlaneContacts(solid_, normal, normal.dot(corners[0]), reach_, near);
        const auto isInside = [&](const Contact& contact) {
            const auto within = [&](int i) {
                return (corners[(i + 1) % 3] - corners[i]).cross(contact.point - corners[i]).dot(area) >= 0;
            };
            return within(0) && within(1) && within(2);
        };
        if (near.all().empty()) {
            return;
        }
        Candidates found;
        const bool whole = std::ranges::all_of(near.all(), isInside);
        if (!whole) {
            addContacts(solid_, Convex(corners), reach_, found);
        }
        for (const Contact& contact : (whole ? near : found).all()) {
            keep(contact.normal.dot(normal) > 0.9999F ? onFaces : onEdges, contact);
        }
    }

    Candidates onFaces;
    Candidates onEdges;

private:
    /// A full list gives up its farthest.
    void keep(Candidates& list, const Contact& contact) const {
        if (contact.distance < reach_ && !list.add(contact)) {
            Contact& farthest = *std::ranges::max_element(list.all(), {}, &Contact::distance);
            farthest = contact.distance < farthest.distance ? contact : farthest;
        }
    }

    const Convex& solid_;
    const btTransform& frame_;
    float reach_;
};

} // namespace

std::unique_ptr<btCollisionShape> makeMeshShape(btTriangleMesh& triangles) {
    constexpr int mostQuantized = 1 << 21; // Bullet's limit.
    return std::make_unique<btBvhTriangleMeshShape>(&triangles, triangles.getNumTriangles() < mostQuantized);
}

std::array<ContactPatch, 3> findMeshPatches(const Convex& solid, const PlacedShape& mesh, float reach) {
    const btTransform meshFromSolid = mesh.frame.inverseTimes(solid.frame);
    btVector3 low = meshFromSolid.getOrigin();
    btVector3 high = low;
    for (const btVector3& corner : solid.core()) {
        low.setMin(meshFromSolid(corner));
        high.setMax(meshFromSolid(corner));
    }
    const btVector3 margin = btVector3(1, 1, 1) * (solid.radius + reach);
    Gatherer gatherer(solid, mesh.frame, reach);
    static_cast<const btConcaveShape*>(mesh.shape)->processAllTriangles(&gatherer, low - margin, high + margin);

    // An edge that lies on or under the surface of a nearer contact is out of reach, however its normal points.
    const float flush = 0.002F * solid.extent();
    Candidates& kept = gatherer.onFaces;
    std::ranges::sort(gatherer.onEdges.all(), {}, &Contact::distance);
    for (const Contact& edge : gatherer.onEdges.all()) {
        const auto hides = [&](const Contact& other) {
            const bool nearer = other.distance < std::max(edge.distance, 0.0F) + flush;
            return nearer && other.normal.dot(edge.point - other.point) < flush &&
                   (other.normal.dot(edge.normal) < sameSlope ||
                    other.point.distance(edge.point) < 0.2F * solid.extent());
        };
        if (std::ranges::none_of(kept.all(), hides)) {
            kept.add(edge);
        }
    }

    std::array<ContactPatch, 3> patches;
    std::span<Contact> left = kept.all();
    for (size_t i = 0; i < patches.size() && !left.empty(); ++i) {
        const btVector3 normal = std::ranges::min(left, {}, &Contact::distance).normal;
        const auto others = std::ranges::partition(
            left, [&](const Contact& contact) { return contact.normal.dot(normal) > sameSlope; });
        patches[i] = choose({left.begin(), others.begin()}, reach, solid.extent());
        left = others;
    }
    return patches;
}

} // namespace ragsmith
