#include "core/simulation/stage_world.h"

#include "core/geometry/bullet_math.h"
#include "core/geometry/extent.h"
#include "core/runtime/rig/definition.h"
#include "core/runtime/tuned_world.h"
#include "core/runtime/world/mesh_contacts.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float crateWeight = 0.1F; ///< Of the figure's.
constexpr float crateFriction = 0.6F;

std::unique_ptr<btCollisionShape> shapeOf(const Box& box) {
    return std::make_unique<btBoxShape>(toBullet(box.halfExtents));
}

} // namespace

StageWorld::StageWorld(const Stage& stage, float figureMass) : floor_(stage.floor), world_(makeTunedWorld()) {
    add(std::make_unique<btStaticPlaneShape>(toBullet(axisY), 0), {axisY * stage.floor});
    for (const Box& block : stage.blocks) {
        add(shapeOf(block), {block.center, block.rotation});
    }
    for (const Box& crate : stage.crates) {
        crates_.push_back(&add(shapeOf(crate), {crate.center, crate.rotation}, crateWeight * figureMass));
    }
    if (const std::vector<Vec3>& corners = stage.triangles; !corners.empty()) {
        triangles_ = std::make_unique<btTriangleMesh>();
        for (size_t i = 0; i + 2 < corners.size(); i += 3) {
            triangles_->addTriangle(toBullet(corners[i]), toBullet(corners[i + 1]), toBullet(corners[i + 2]));
        }
        add(makeMeshShape(*triangles_), {});
    }
}

StageWorld::~StageWorld() = default;

btRigidBody& StageWorld::add(std::unique_ptr<btCollisionShape> shape, const Transform& frame, float mass) {
    btRigidBody::btRigidBodyConstructionInfo plan(mass, nullptr, shapes_.emplace_back(std::move(shape)).get());
    plan.m_startWorldTransform = toBullet(frame);
    // Bullet multiplies the two surfaces' values, so with 1 each body's own hold.
    plan.m_friction = mass > 0 ? crateFriction : 1;
    plan.m_restitution = mass > 0 ? 0 : 1;
    if (mass > 0) {
        plan.m_collisionShape->calculateLocalInertia(mass, plan.m_localInertia);
    }
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(plan));
    world_->addRigidBody(&body);
    return body;
}

void StageWorld::blast(const Blast& blast) {
    for (btRigidBody* crate : crates_) {
        crate->activate();
        crate->applyCentralImpulse(toBullet(blast.velocityAt(fromBullet(crate->getCenterOfMassPosition()))) *
                                   crate->getMass());
    }
}

std::vector<Transform> StageWorld::crateFrames() const {
    std::vector<Transform> frames(crates_.size());
    std::ranges::transform(crates_, frames.begin(),
                           [](const btRigidBody* crate) { return fromBullet(crate->getWorldTransform()); });
    return frames;
}

float StageWorld::groundUnder(const Vec3& point) const {
    const btVector3 foot(point.x, floor_, point.z);
    btCollisionWorld::ClosestRayResultCallback ray(toBullet(point), foot);
    ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    if (point.y > floor_) {
        world_->rayTest(toBullet(point), foot, ray);
    }
    return ray.hasHit() ? ray.m_hitPointWorld.y() : floor_;
}

std::pair<float, int> StageWorld::depthOf(const Ragdoll& ragdoll) const {
    std::pair<float, int> deepest(0, none);
    const std::vector<Body>& bodies = ragdoll.profile().bodies;
    for (int body = 0; body < std::ssize(bodies); ++body) {
        if (!ragdoll.isAnimated(body)) {
            deepest = std::max(deepest, {floor_ + reach(bodies[body], ragdoll.bodyFrame(body), -axisY), body});
        }
    }
    btDispatcher& dispatcher = *world_->getDispatcher();
    for (int index = 0; index < dispatcher.getNumManifolds() && bodies_.size() > 1; ++index) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(index);
        const auto [other, own] =
            std::minmax({ragdoll.bodyIndex(*manifold.getBody0()), ragdoll.bodyIndex(*manifold.getBody1())});
        for (int i = 0; other == none && own != none && !ragdoll.isAnimated(own) && i < manifold.getNumContacts();
             ++i) {
            deepest = std::max(deepest, {-manifold.getContactPoint(i).getDistance(), own});
        }
    }
    return deepest;
}

} // namespace ragsmith
