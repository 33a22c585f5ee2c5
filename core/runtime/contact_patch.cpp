#include "core/runtime/contact_patch.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>
#include <optional>
#include <span>

namespace ragsmith {
namespace {

/// A list on the stack. What does not fit is dropped.
template <class Item, int Capacity>
class ShortList {
public:
    ShortList() {} // Not defaulted, which would clear the items.
    void add(const Item& item) {
        if (count_ < Capacity) {
            items[count_++] = item;
        }
    }
    std::span<const Item> all() const { return {items, size_t(count_)}; }

private:
    union {
        Item items[Capacity];
    };
    int count_ = 0;
};

using Polygon = ShortList<btVector3, 48>;
using Candidates = ShortList<Contact, 256>;

/// A convex shape as the hull of a few points, its core, grown by a radius.
class Solid {
public:
    explicit Solid(const PlacedShape& placed) : frame(placed.frame), radius(placed.shape->getMargin()) {
        const btCollisionShape* shape = placed.shape;
        if (shape->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE) {
            hull_ = static_cast<const btConvexHullShape*>(shape)->getConvexPolyhedron();
        } else if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
            const btVector3& half = static_cast<const btBoxShape*>(shape)->getHalfExtentsWithoutMargin();
            for (int i = 0; i < 8; ++i) {
                corners_.add(half * btVector3(i & 1 ? -1 : 1, i & 2 ? -1 : 1, i & 4 ? -1 : 1));
            }
        } else {
            btVector3 end(0, 0, 0);
            if (shape->getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
                const auto* capsule = static_cast<const btCapsuleShape*>(shape);
                end[capsule->getUpAxis()] = capsule->getHalfHeight();
                radius = capsule->getRadius();
                corners_.add(-end);
            }
            corners_.add(end);
        }
    }

    std::span<const btVector3> core() const {
        return hull_ ? std::span(&hull_->m_vertices[0], hull_->m_vertices.size()) : corners_.all();
    }
    bool isRound() const { return !hull_ && core().size() <= 2; }
    float extent() const { return radius + core().front().distance(core().back()); }

    /// The corners, in the world, of the face that looks most along `direction`, whose normal replaces it. For a round
    /// solid: its whole core, and no normal.
    Polygon face(btVector3& direction) const {
        const btVector3 local = direction * frame.getBasis();
        btVector3 normal(0, 0, 0);
        Polygon polygon;
        if (hull_) {
            const auto normalOf = [](const btFace& f) { return btVector3(f.m_plane[0], f.m_plane[1], f.m_plane[2]); };
            const btFace& best = *std::ranges::max_element(std::span(&hull_->m_faces[0], hull_->m_faces.size()), {},
                                                           [&](const btFace& f) { return normalOf(f).dot(local); });
            normal = normalOf(best);
            for (int i = 0; i < best.m_indices.size(); ++i) {
                polygon.add(frame(hull_->m_vertices[best.m_indices[i]]));
            }
        } else if (isRound()) {
            for (const btVector3& end : core()) {
                polygon.add(frame(end));
            }
        } else {
            const int axis = local.closestAxis();
            normal[axis] = local[axis] < 0 ? -1 : 1;
            const int side = local[axis] < 0 ? 1 << axis : 0;
            const int u = 1 << (axis + 1) % 3;
            const int v = 1 << (axis + 2) % 3;
            for (const int corner : {0, u, u | v, v}) {
                polygon.add(frame(core()[side | corner]));
            }
        }
        direction = frame.getBasis() * normal;
        return polygon;
    }

    btTransform frame;
    float radius;

private:
    ShortList<btVector3, 8> corners_;
    const btConvexPolyhedron* hull_ = nullptr;
};

/// The contact of a point of the first core with a point of the second.
Contact between(const btVector3& onSecond, const btVector3& normal, float coreDistance, const Solid& first,
                const Solid& second) {
    return {onSecond + normal * second.radius, normal, coreDistance - first.radius - second.radius};
}

std::optional<Contact> closestContact(const Solid& first, const Solid& second) {
    // Bullet's GJK has absolute tolerances of up to a hundredth of a unit, so it gets the pair magnified.
    const float zoom = 20 / std::min(first.extent(), second.extent());
    const btVector3 origin = first.frame.getOrigin();
    const auto cloud = [&](const Solid& solid) {
        return btConvexPointCloudShape(const_cast<btVector3*>(solid.core().data()), int(solid.core().size()),
                                       btVector3(zoom, zoom, zoom), false);
    };
    const btConvexPointCloudShape a = cloud(first);
    const btConvexPointCloudShape b = cloud(second);
    const btTransform frameA(first.frame.getBasis());
    const btTransform frameB(second.frame.getBasis(), (second.frame.getOrigin() - origin) * zoom);
    const btVector3 guess = -frameB.getOrigin();

    btGjkEpaSolver2::sResults found{};
    const bool apart = btGjkEpaSolver2::Distance(&a, frameA, &b, frameB, guess, found);
    if (!apart && !btGjkEpaSolver2::Penetration(&a, frameA, &b, frameB, guess, found, false)) {
        return std::nullopt;
    }
    const btVector3 step = (found.witnesses[0] - found.witnesses[1]) / zoom;
    if (step.length2() < 1e-16F) {
        return std::nullopt;
    }
    const float distance = apart ? step.length() : -step.length();
    return between(origin + found.witnesses[1] / zoom, step / distance, distance, first, second);
}

/// Each end of either core against the other core, so that capsules lie along each other without rocking.
void addEndContacts(const Solid& first, const Solid& second, Candidates& candidates) {
    const auto nearest = [](const Solid& solid, const btVector3& point) {
        const btVector3 start = solid.frame(solid.core().front());
        const btVector3 run = solid.frame(solid.core().back()) - start;
        return start + run * std::clamp(run.dot(point - start) / std::max(run.length2(), 1e-12F), 0.0F, 1.0F);
    };
    const auto add = [&](const btVector3& onFirst, const btVector3& onSecond) {
        if (const float distance = onFirst.distance(onSecond); distance > 1e-6F) {
            candidates.add(between(onSecond, (onFirst - onSecond) / distance, distance, first, second));
        }
    };
    for (const btVector3& end : first.core()) {
        add(first.frame(end), nearest(second, first.frame(end)));
    }
    for (const btVector3& end : second.core()) {
        add(nearest(first, second.frame(end)), second.frame(end));
    }
}

/// The part of a point, segment or polygon that lies over a face (Sutherland and Hodgman).
Polygon clipped(Polygon polygon, std::span<const btVector3> face, const btVector3& normal) {
    for (size_t edge = 0; edge < face.size(); ++edge) {
        btVector3 inward = normal.cross(face[(edge + 1) % face.size()] - face[edge]);
        if (inward.dot(face[(edge + 2) % face.size()] - face[edge]) < 0) {
            inward = -inward;
        }
        const std::span<const btVector3> points = polygon.all();
        Polygon kept;
        for (size_t i = 0; i < points.size(); ++i) {
            const btVector3& next = points[(i + 1) % points.size()];
            const float here = inward.dot(points[i] - face[edge]);
            const float there = inward.dot(next - face[edge]);
            if (here >= 0) {
                kept.add(points[i]);
            }
            if ((here >= 0) != (there >= 0) && (points.size() > 2 || i == 0)) {
                kept.add(points[i].lerp(next, here / (here - there)));
            }
        }
        polygon = kept;
    }
    return polygon;
}

/// Where a face of one solid looks at the other, the corners of the area that they share.
void addFaceContacts(const Solid& first, const Solid& second, const Contact& closest, Candidates& candidates) {
    btVector3 firstNormal = -closest.normal;
    btVector3 secondNormal = closest.normal;
    const Polygon firstFace = first.face(firstNormal);
    const Polygon secondFace = second.face(secondNormal);
    const bool onFirst = -firstNormal.dot(closest.normal) > secondNormal.dot(closest.normal) + 1e-4F;
    const btVector3 normal = onFirst ? -firstNormal : secondNormal;
    if (normal.dot(closest.normal) < 0.9F) {
        return;
    }
    const std::span<const btVector3> face = (onFirst ? firstFace : secondFace).all();
    const Polygon shared = clipped(onFirst ? secondFace : firstFace, face, normal);
    for (const btVector3& point : shared.all()) {
        const float distance = normal.dot(onFirst ? face[0] - point : point - face[0]);
        candidates.add(between(onFirst ? point : point - normal * distance, normal, distance, first, second));
    }
}

void addPlaneContacts(const Solid& solid, const PlacedShape& placed, float reach, Candidates& candidates) {
    const auto* plane = static_cast<const btStaticPlaneShape*>(placed.shape);
    const btVector3 normal = placed.frame.getBasis() * plane->getPlaneNormal();
    const float level = plane->getPlaneConstant() + normal.dot(placed.frame.getOrigin());
    for (const btVector3& corner : solid.core()) {
        const btVector3 point = solid.frame(corner);
        const float height = normal.dot(point) - level;
        if (height - solid.radius < reach) {
            candidates.add({point - normal * height, normal, height - solid.radius});
        }
    }
}

/// The deepest, then each time the one that the least tilt about those already chosen would bring down.
ContactPatch choose(std::span<const Contact> candidates, float reach, float extent) {
    ContactPatch patch;
    const auto deepest = std::ranges::min_element(candidates, {}, &Contact::distance);
    if (deepest == candidates.end() || deepest->distance >= reach) {
        return patch;
    }
    const auto urgency = [&](const Contact& candidate) {
        float spread = BT_LARGE_FLOAT;
        for (int i = 0; i < patch.count; ++i) {
            spread = std::min(spread, patch.contacts[i].point.distance(candidate.point));
        }
        const bool useful = candidate.distance < reach && spread > 0.02F * extent;
        return useful ? spread / (candidate.distance - deepest->distance + 0.002F * extent) : 0;
    };
    for (auto next = deepest; patch.count < std::ssize(patch.contacts) && urgency(*next) > 0;
         next = std::ranges::max_element(candidates, {}, urgency)) {
        patch.contacts[patch.count++] = *next;
    }
    return patch;
}

} // namespace

bool makesPatches(const btCollisionShape& shape) {
    switch (shape.getShapeType()) {
    case SPHERE_SHAPE_PROXYTYPE:
    case CAPSULE_SHAPE_PROXYTYPE:
    case BOX_SHAPE_PROXYTYPE:
    case STATIC_PLANE_PROXYTYPE:
        return true;
    case CONVEX_HULL_SHAPE_PROXYTYPE: {
        const btConvexPolyhedron* hull = static_cast<const btConvexHullShape&>(shape).getConvexPolyhedron();
        return hull != nullptr && hull->m_faces.size() >= 4;
    }
    default:
        return false;
    }
}

ContactPatch findPatch(const PlacedShape& first, const PlacedShape& second, float reach) {
    const Solid a(first);
    Candidates candidates;
    if (second.shape->getShapeType() == STATIC_PLANE_PROXYTYPE) {
        addPlaneContacts(a, second, reach, candidates);
        return choose(candidates.all(), reach, a.extent());
    }
    const Solid b(second);
    const float extent = std::min(a.extent(), b.extent());
    const std::optional<Contact> closest = closestContact(a, b);
    if (closest && closest->distance >= reach) {
        return {};
    }
    if (a.isRound() && b.isRound()) {
        addEndContacts(a, b, candidates);
    } else if (closest) {
        addFaceContacts(a, b, *closest, candidates);
    }
    // Between parallel features the closest point wanders, so it serves only where the steady ones miss it.
    const auto covers = [&](const Contact& other) { return other.distance < closest->distance + 2e-4F * extent; };
    if (closest && std::ranges::none_of(candidates.all(), covers)) {
        candidates.add(*closest);
    }
    return choose(candidates.all(), reach, extent);
}

} // namespace ragsmith
