#include "core/runtime/contact_dispatcher.h"

#include "core/runtime/body_shape.h"
#include "core/runtime/contact_patch.h"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <LinearMath/btAabbUtil2.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float restingReach = 0.02F;  ///< Metres within which a contact exists, beyond one step's travel.
constexpr float easingSpeed = 0.3F;    ///< m/s at most, out of an overlap.
constexpr float errorReduction = 0.2F; ///< The share of a depth that one step removes.
constexpr float slop = 0.0003F;        ///< Metres of overlap that are left alone: pushing them out makes stacks buzz.
constexpr float wedgedDepth = 0.001F;  ///< Metres.
constexpr float patience = 0.4F;       ///< Seconds that two wedged bodies push before they accept their overlap.
constexpr int mostPatches = 4;         ///< Per pair of bodies.

template <class Visit>
void forEachPart(const PlacedShape& placed, const Visit& visit) {
    if (!placed.shape->isCompound()) {
        visit(placed);
        return;
    }
    const auto* compound = static_cast<const btCompoundShape*>(placed.shape);
    for (int i = 0; i < compound->getNumChildShapes(); ++i) {
        forEachPart({compound->getChildShape(i), placed.frame * compound->getChildTransform(i)}, visit);
    }
}

PlacedShape placedShape(const btCollisionObject& object) {
    return {object.getCollisionShape(), object.getWorldTransform()};
}

bool allMakePatches(const btCollisionObject& object) {
    bool all = object.hasContactResponse();
    forEachPart(placedShape(object), [&](const PlacedShape& part) { all = all && makesPatches(*part.shape); });
    return all;
}

bool areNear(const PlacedShape& a, const PlacedShape& b, float reach) {
    btVector3 lowA;
    btVector3 highA;
    btVector3 lowB;
    btVector3 highB;
    a.shape->getAabb(a.frame, lowA, highA);
    b.shape->getAabb(b.frame, lowB, highB);
    const btVector3 margin(reach, reach, reach);
    return TestAabbAgainstAabb2(lowA - margin, highA + margin, lowB, highB);
}

btVector3 velocityAt(const btCollisionObject& object, const btVector3& point) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    return body ? body->getVelocityInLocalPoint(point - body->getCenterOfMassPosition()) : btVector3(0, 0, 0);
}

/// The contacts of one ragdoll body, the first, with one other object.
class PatchAlgorithm final : public btCollisionAlgorithm {
public:
    PatchAlgorithm(btDispatcher* dispatcher, const btCollisionObject& first, const btCollisionObject& second,
                   Scale scale)
        : btCollisionAlgorithm({dispatcher, 0}), first_(first), second_(second), scale_(scale) {}
    PatchAlgorithm(const PatchAlgorithm&) = delete;
    PatchAlgorithm& operator=(const PatchAlgorithm&) = delete;

    ~PatchAlgorithm() override {
        for (btPersistentManifold* manifold : manifolds()) {
            m_dispatcher->releaseManifold(manifold);
        }
    }

    void processCollision(const btCollisionObjectWrapper* /*a*/, const btCollisionObjectWrapper* /*b*/,
                          const btDispatcherInfo& info, btManifoldResult* /*result*/) override {
        std::array<ContactPatch, mostPatches> patches;
        const int count = findPatches(patches, info.m_timeStep);
        trackOverlap(std::span(patches).first(count), info.m_timeStep);
        while (manifoldCount_ < count) {
            manifolds_[manifoldCount_++] = m_dispatcher->getNewManifold(&first_, &second_);
        }
        LastImpulses last = takeLastImpulses();
        for (int i = 0; i < count; ++i) {
            manifolds_[i]->setNumContacts(patches[i].count);
            for (int k = 0; k < patches[i].count; ++k) {
                btManifoldPoint& point = manifolds_[i]->getContactPoint(k);
                point = makePoint(patches[i].contacts[k], info.m_timeStep);
                inherit(last, point);
            }
        }
    }

    btScalar calculateTimeOfImpact(btCollisionObject* /*a*/, btCollisionObject* /*b*/, const btDispatcherInfo& /*info*/,
                                   btManifoldResult* /*result*/) override {
        return 1;
    }

    void getAllContactManifolds(btManifoldArray& all) override {
        for (btPersistentManifold* manifold : manifolds()) {
            all.push_back(manifold);
        }
    }

private:
    struct LastImpulse {
        btVector3 onFirst;
        btVector3 impulse;
    };
    struct LastImpulses {
        std::array<LastImpulse, mostPatches * MANIFOLD_CACHE_SIZE> items;
        int count = 0;
    };

    std::span<btPersistentManifold*> manifolds() { return std::span(manifolds_).first(manifoldCount_); }

    /// Keeps the deepest patches.
    int findPatches(std::array<ContactPatch, mostPatches>& patches, float timeStep) const {
        const btVector3 center = first_.getWorldTransform().getOrigin();
        const float speed = velocityAt(first_, center).distance(velocityAt(second_, center));
        const float reach = restingReach * scale_.length + speed * timeStep;
        const auto distance = [](const ContactPatch& patch) { return patch.contacts[0].distance; };
        int count = 0;
        forEachPart(placedShape(first_), [&](const PlacedShape& a) {
            forEachPart(placedShape(second_), [&](const PlacedShape& b) {
                const ContactPatch patch = areNear(a, b, reach) ? findPatch(a, b, reach) : ContactPatch();
                if (patch.count > 0 && count < mostPatches) {
                    patches[count++] = patch;
                } else if (patch.count > 0) {
                    ContactPatch& farthest = *std::ranges::max_element(patches, {}, distance);
                    farthest = distance(patch) < distance(farthest) ? patch : farthest;
                }
            });
        });
        return count;
    }

    /// Joints can hold two bodies inside each other, and pushing for ever would make them crawl.
    void trackOverlap(std::span<const ContactPatch> patches, float timeStep) {
        float depth = 0;
        for (const ContactPatch& patch : patches) {
            depth = std::max(depth, -patch.contacts[0].distance);
        }
        const bool wedged = !second_.isStaticOrKinematicObject() && depth > accepted_ + wedgedDepth * scale_.length;
        wedgedFor_ = wedged ? wedgedFor_ + timeStep : 0;
        accepted_ = wedgedFor_ > patience * scale_.time() ? depth : std::min(accepted_, depth);
    }

    btManifoldPoint makePoint(const Contact& contact, float timeStep) const {
        const btVector3 onFirst = contact.point + contact.normal * contact.distance;
        // Bullet's push grows with the depth, so a cap on the depth that it is told caps the speed.
        const float deepest = easingSpeed * scale_.speed() * timeStep / errorReduction;
        const float distance = contact.distance + accepted_;
        const float told = distance > 0 ? distance : std::clamp(distance + slop * scale_.length, -deepest, 0.0F);
        btManifoldPoint point(first_.getWorldTransform().invXform(onFirst),
                              second_.getWorldTransform().invXform(contact.point), contact.normal, told);
        point.m_contactPointFlags = BT_CONTACT_FLAG_HAS_CONTACT_ERP;
        point.m_contactERP = errorReduction;
        point.m_positionWorldOnA = onFirst;
        point.m_positionWorldOnB = contact.point;
        point.m_combinedFriction = gCalculateCombinedFrictionCallback(&first_, &second_);
        point.m_combinedRollingFriction = gCalculateCombinedRollingFrictionCallback(&first_, &second_);
        point.m_combinedSpinningFriction = gCalculateCombinedSpinningFrictionCallback(&first_, &second_);
        btPlaneSpace1(contact.normal, point.m_lateralFrictionDir1, point.m_lateralFrictionDir2);

        // A contact that only brakes the body ahead of the touch would leave no speed to bounce with.
        const float restitution = gCalculateCombinedRestitutionCallback(&first_, &second_);
        const float closing = contact.normal.dot(velocityAt(second_, onFirst) - velocityAt(first_, onFirst));
        if (restitution > 0 && closing * timeStep > point.m_distance1) {
            point.m_combinedRestitution = restitution;
            point.m_distance1 = std::min(point.m_distance1, 0.0F);
        }
        return point;
    }

    LastImpulses takeLastImpulses() {
        LastImpulses last;
        for (btPersistentManifold* manifold : manifolds()) {
            for (int i = 0; i < manifold->getNumContacts(); ++i) {
                const btManifoldPoint& point = manifold->getContactPoint(i);
                last.items[last.count++] = {point.m_localPointA,
                                            point.m_normalWorldOnB * point.m_appliedImpulse +
                                                point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                                                point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2};
            }
            manifold->setNumContacts(0);
        }
        return last;
    }

    /// Moves the impulse of the nearest old contact to the new one.
    void inherit(LastImpulses& last, btManifoldPoint& point) const {
        const auto distance = [&](const LastImpulse& old) { return old.onFirst.distance(point.m_localPointA); };
        const std::span olds = std::span(last.items).first(last.count);
        const auto nearest = std::ranges::min_element(olds, {}, distance);
        if (nearest != olds.end() && distance(*nearest) < restingReach * scale_.length) {
            point.m_appliedImpulse = std::max(0.0F, nearest->impulse.dot(point.m_normalWorldOnB));
            point.m_appliedImpulseLateral1 = nearest->impulse.dot(point.m_lateralFrictionDir1);
            point.m_appliedImpulseLateral2 = nearest->impulse.dot(point.m_lateralFrictionDir2);
            *nearest = last.items[--last.count];
        }
    }

    const btCollisionObject& first_;
    const btCollisionObject& second_;
    Scale scale_;
    std::array<btPersistentManifold*, mostPatches> manifolds_{};
    int manifoldCount_ = 0;
    float accepted_ = 0; ///< Metres of overlap that count as touching.
    float wedgedFor_ = 0;
};

} // namespace

int ContactDispatcher::algorithmSize() {
    return sizeof(PatchAlgorithm);
}

btCollisionAlgorithm* ContactDispatcher::findAlgorithm(const btCollisionObjectWrapper* a,
                                                       const btCollisionObjectWrapper* b, btPersistentManifold* shared,
                                                       ebtDispatcherQueryType query) {
    if (query == BT_CONTACT_POINT_ALGORITHMS && a->m_parent == nullptr && b->m_parent == nullptr) {
        for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
            const auto* shape = dynamic_cast<const BodyShape*>(first->getCollisionShape());
            if (shape && allMakePatches(*a->getCollisionObject()) && allMakePatches(*b->getCollisionObject())) {
                return new (allocateCollisionAlgorithm(algorithmSize()))
                    PatchAlgorithm(this, *first->getCollisionObject(), *second->getCollisionObject(), shape->scale());
            }
        }
    }
    return btCollisionDispatcher::findAlgorithm(a, b, shared, query);
}

} // namespace ragsmith
