#include "core/c/world.h"

#include "core/c/collider.h"
#include "core/c/figure.h"
#include "core/runtime/bullet/puppet.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/world/substeps.h"

namespace ragsmith::c {
namespace {

Collider& colliderOf(const btCollisionObject& object) {
    return static_cast<Collider&>(*static_cast<Object*>(object.getUserPointer()));
}

} // namespace

World::World(float unitsPerMetre)
    : unitsPerMetre_(unitsPerMetre),
      world_(makeWatchedWorld(unitsPerMetre, [this](float seconds) { afterSubstep(seconds); })) {}

void World::step(float seconds) {
    for (const Collider* collider : driven) {
        wake(collider->bounds());
    }
    const btAlignedObjectArray<btRigidBody*>& bodies = world_->getNonStaticRigidBodies();
    for (int i = 0; i < bodies.size(); ++i) {
        if (!PuppetBody::of(*bodies[i])) {
            colliderOf(*bodies[i]).limitMass();
        }
    }
    world_->stepSimulation(seconds, 0);
    for (Figure* figure : figures) {
        figure->afterStep(seconds);
    }
}

void World::afterSubstep(float seconds) {
    btDispatcher& dispatcher = *world_->getDispatcher();
    for (const btPersistentManifold* manifold :
         std::span(dispatcher.getInternalManifoldPointer(), dispatcher.getNumManifolds())) {
        if (manifold->getNumContacts() == 0) {
            continue;
        }
        const PuppetBody* first = PuppetBody::of(*manifold->getBody0());
        const PuppetBody* second = PuppetBody::of(*manifold->getBody1());
        const PuppetBody* limb = first ? first : second;
        if (!first == !second || !limb->isActive()) {
            continue;
        }
        Collider& collider = colliderOf(first ? *manifold->getBody1() : *manifold->getBody0());
        collider.takeContacts(*manifold);
        // The collider would move on while the ragdoll sat out.
        limb->puppet->pace.alone = limb->puppet->pace.alone && !collider.isDriven();
    }
    for (Collider* collider : driven) {
        collider->advance(seconds);
    }
}

void World::wake(const Bounds& box) const {
    struct Waker final : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } waker;
    world_->getBroadphase()->aabbTest(toBullet(box.low), toBullet(box.high), waker);
}

Vec3 World::up() const {
    return directionOr(-fromBullet(world_->getGravity()), axisY);
}

std::optional<Vec3> World::groundUnder(const Vec3& point, float within, int mask) const {
    btCollisionWorld::ClosestRayResultCallback ray(toBullet(point), toBullet(point - up() * within));
    ray.m_collisionFilterGroup = ragdollLayer;
    ray.m_collisionFilterMask = mask;
    world_->rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    return ray.hasHit() ? std::optional(fromBullet(ray.m_hitPointWorld)) : std::nullopt;
}

} // namespace ragsmith::c

using namespace ragsmith;
using namespace ragsmith::c;

RagsmithStatus ragsmithCreateWorld(const RagsmithWorldDef* def, RagsmithWorld* world) {
    return guarded([&] {
        RagsmithWorld& made = need(world, "world");
        const float given = readSized(def, "def").unitsPerMetre;
        const float unitsPerMetre = given == 0 ? 1 : given;
        must(checkSize("unitsPerMetre", unitsPerMetre));
        made = enrol(std::make_shared<World>(unitsPerMetre));
    });
}

RagsmithStatus ragsmithSetGravity(RagsmithWorld world, const RagsmithVec3* gravity) {
    return guarded([&] {
        const auto found = find<World>(world);
        const btVector3 pull = toBullet(readPoint(gravity, "gravity"));
        if (btDiscreteDynamicsWorld& bullet = found->bullet(); pull != bullet.getGravity()) {
            // Bullet leaves out what sleeps.
            found->wake({Vec3(-BT_LARGE_FLOAT), Vec3(BT_LARGE_FLOAT)});
            bullet.setGravity(pull);
        }
    });
}

RagsmithStatus ragsmithStep(RagsmithWorld world, float seconds) {
    return guarded([&] {
        const auto found = find<World>(world);
        must(checkRange("seconds", seconds, 1));
        found->step(seconds);
    });
}
