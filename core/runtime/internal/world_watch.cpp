#include "core/runtime/internal/world_watch.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

namespace ragsmith {

std::shared_ptr<WorldWatch> WorldWatch::of(btDiscreteDynamicsWorld& world) {
    for (int i = world.getNumCollisionObjects() - 1; i >= 0; --i) {
        if (const PuppetBody* body = PuppetBody::of(*world.getCollisionObjectArray()[i])) {
            return body->watch->worldWatch->shared_from_this();
        }
    }
    return std::make_shared<WorldWatch>(world);
}

WorldWatch::WorldWatch(btDiscreteDynamicsWorld& world) : world_(&world) {
    world.addAction(this);
}

WorldWatch::~WorldWatch() {
    world_->removeAction(this);
}

void WorldWatch::add(PuppetWatch& watch) {
    watch.worldWatch = this;
    watches_.push_back(&watch);
}

void WorldWatch::remove(PuppetWatch& watch) {
    watch.worldWatch = nullptr;
    std::erase(watches_, &watch);
}

void WorldWatch::updateAction(btCollisionWorld* world, btScalar seconds) {
    btDispatcher& dispatcher = *world->getDispatcher();
    btPersistentManifold** manifolds = dispatcher.getInternalManifoldPointer();
    for (const btPersistentManifold* manifold : std::span(manifolds, dispatcher.getNumManifolds())) {
        if (manifold->getNumContacts() == 0) {
            continue;
        }
        for (const btCollisionObject* object : {manifold->getBody0(), manifold->getBody1()}) {
            if (const PuppetBody* body = object->isActive() ? PuppetBody::of(*object) : nullptr) {
                body->watch->noteContacts(*body, *manifold);
            }
        }
    }
    for (PuppetWatch* watch : watches_) {
        watch->afterStep(*world, seconds);
    }
}

} // namespace ragsmith
