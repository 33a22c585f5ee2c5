#include "core/c/collider.h"

#include "core/runtime/bullet/impact.h"
#include "core/runtime/bullet/puppet.h"
#include "core/runtime/rig/arguments.h"

namespace ragsmith::c {
namespace {

constexpr float unnoticedShift = 0.002F; ///< Metres, of any part of a collider. Less wakes nothing.
constexpr float stillDrift = 0.005F;     ///< Metres that a loose one may settle from where the host has it lying.
constexpr float heaviestShare = 6; ///< Of the heaviest ragdoll. The solver's forces go by the mass of all that touches.

Course readMotion(const RagsmithMotion& motion) {
    return {readFrame(&motion.frame, "frame"), readPoint(&motion.velocity, "velocity"),
            readPoint(&motion.spin, "spin")};
}

} // namespace

Collider::Collider(std::shared_ptr<World> world, const RagsmithColliderDef& def)
    : world_(std::move(world)), mass_(def.mass) {
    for (const auto& [field, value] : {std::pair("mass", def.mass),
                                       {"inertia", def.inertia.x},
                                       {"inertia", def.inertia.y},
                                       {"inertia", def.inertia.z},
                                       {"friction", def.friction},
                                       {"restitution", def.restitution}}) {
        must(checkRange(field, value, 1e20F));
    }
    const bool loose = def.mass > 0;
    btRigidBody::btRigidBodyConstructionInfo plan(def.mass, nullptr, &gather(def), toBullet(fromC(def.inertia)));
    plan.m_startWorldTransform = toBullet(readMotion(def.motion).start);
    plan.m_friction = def.hasMaterial ? def.friction : 1;
    plan.m_restitution = def.hasMaterial ? def.restitution : loose ? 0 : 1;
    if (loose && plan.m_localInertia.isZero()) {
        plan.m_collisionShape->calculateLocalInertia(def.mass, plan.m_localInertia);
    }
    body_ = std::make_unique<btRigidBody>(plan);
    body_->setUserPointer(static_cast<Object*>(this));
    body_->setSleepingThresholds(stillSpeed * world_->unitsPerMetre(), stillSpin);
    world_->bullet().addRigidBody(body_.get(), layersOrAll(def.layers) | (loose ? looseLayer : 0),
                                  loose ? ~0 : looseLayer | ragdollLayer);
    move(def.motion);
    world_->wake(bounds());
}

Collider::~Collider() {
    setDriven(false);
    world_->wake(bounds());
    world_->bullet().removeRigidBody(body_.get());
}

btCollisionShape& Collider::gather(const RagsmithColliderDef& def) {
    const std::span<const RagsmithPart> parts = listOf(def.parts, def.partCount, "parts");
    if (parts.empty()) {
        refuseValue("parts", "there are none");
    }
    for (const RagsmithPart& part : parts) {
        btCollisionShape& shape = parts_.emplace_back(find<LevelShape>(part.shape))->bullet();
        if (def.mass > 0 && !shape.isConvex()) {
            refuse("bad-value", {.place = "parts",
                                 .cause = "a loose collider has a mesh, a height field or a plane",
                                 .remedy = "Give it hulls, or a mass of 0."});
        }
        compound_.addChildShape(toBullet(readFrame(&part.frame, "parts")), &shape);
    }
    return parts.size() == 1 && fromC(parts[0].frame) == Transform() ? parts_[0]->bullet() : compound_;
}

Bounds Collider::bounds() const {
    const btBroadphaseProxy& proxy = *body_->getBroadphaseHandle();
    return {fromBullet(proxy.m_aabbMin), fromBullet(proxy.m_aabbMax)};
}

void Collider::move(const RagsmithMotion& motion) {
    const Course course = readMotion(motion);
    const float unit = world_->unitsPerMetre();
    const bool still = glm::length(course.velocity) < stillSpeed * unit && glm::length(course.spin) < stillSpin;
    if (mass_ > 0) {
        // Put back in every step, it would shake what lies on it.
        const Transform drift = inverse(course.start) * fromBullet(body_->getWorldTransform());
        const float size = bounds().longestSide();
        if (still && glm::length(drift.position) + glm::length(toRotationVector(drift.rotation)) * size / 2 <
                         stillDrift * unit) {
            return;
        }
    }
    const Bounds before = bounds();
    body_->setLinearVelocity(toBullet(course.velocity));
    body_->setAngularVelocity(toBullet(course.spin));
    // New bounds are wider, which changes the order of contacts from that of the same stage in the editor.
    const bool moved = !(toBullet(course.start) == body_->getWorldTransform());
    body_->setCenterOfMassTransform(toBullet(course.start));
    if (moved) {
        world_->bullet().updateSingleAabb(body_.get());
    }
    const Bounds after = bounds();
    if (glm::distance(before.low, after.low) + glm::distance(before.high, after.high) > 2 * unnoticedShift * unit) {
        world_->wake(before);
        world_->wake(after);
    }
    if (body_->isStaticObject()) {
        setDriven(course.velocity != Vec3(0) || course.spin != Vec3(0));
    } else if (!still) {
        body_->activate();
    }
}

void Collider::limitMass() {
    const float mass = std::min(mass_, heaviestShare * std::max(world_->heaviestRagdoll, 0.01F));
    if (const float share = mass / body_->getMass(); std::abs(share - 1) > 0.01F) {
        body_->setMassProps(mass, body_->getLocalInertia() * share);
        body_->updateInertiaTensor();
    }
}

void Collider::setDriven(bool driven) {
    if (std::exchange(driven_, driven) != driven) {
        driven ? world_->driven.push_back(this) : void(std::erase(world_->driven, this));
    }
}

void Collider::advance(float seconds) {
    const Course course{fromBullet(body_->getWorldTransform()), fromBullet(body_->getLinearVelocity()),
                        fromBullet(body_->getAngularVelocity())};
    body_->setCenterOfMassTransform(toBullet(course.at(seconds)));
    world_->bullet().updateSingleAabb(body_.get());
}

void Collider::takeContacts(const btPersistentManifold& manifold) {
    const float side = manifold.getBody0() == body_.get() ? 1 : -1;
    for (int i = 0; i < manifold.getNumContacts() && !body_->isStaticObject(); ++i) {
        const btManifoldPoint& point = manifold.getContactPoint(i);
        const btVector3 impulse = (point.m_normalWorldOnB * point.m_appliedImpulse + lateralImpulse(point)) * side;
        const btVector3 arm =
            body_->getWorldTransform().getBasis() * (side > 0 ? point.m_localPointA : point.m_localPointB);
        impulse_ += fromBullet(impulse);
        twist_ += fromBullet(arm.cross(impulse));
    }
}

} // namespace ragsmith::c

using namespace ragsmith::c;

RagsmithStatus ragsmithCreateCollider(RagsmithWorld world, const RagsmithColliderDef* def, RagsmithCollider* collider) {
    return guarded([&] {
        RagsmithCollider& made = need(collider, "collider");
        made = enrol(std::make_shared<Collider>(find<World>(world), readSized(&need(def, "def"), "def")));
    });
}

RagsmithStatus ragsmithMoveCollider(RagsmithCollider collider, const RagsmithMotion* motion) {
    return guarded([&] { find<Collider>(collider)->move(need(motion, "motion")); });
}

RagsmithStatus ragsmithTakeImpulse(RagsmithCollider collider, RagsmithVec3* linear, RagsmithVec3* angular) {
    return guarded([&] {
        RagsmithVec3& push = need(linear, "linear");
        RagsmithVec3& twist = need(angular, "angular");
        const auto [pushed, twisted] = find<Collider>(collider)->takeImpulse();
        push = toC(pushed);
        twist = toC(twisted);
    });
}
