#include "core/runtime/bullet/puppet_watch.h"

#include "core/runtime/bullet/world_watch.h"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr size_t mostImpacts = 64;
constexpr float impactSpeed = 0.5F;      ///< m/s. A slower touch is no impact.
constexpr float quietSeconds = 0.1F;     ///< After a body's impact, which goes on for several steps.
constexpr float loadSeconds = 1.0F / 60; ///< The force of an impact depends on the step; its average does not.
constexpr float restSeconds = 0.5F;
constexpr float safeTravel = 0.03F; ///< Metres in a step that contacts alone can stop.

/// Finds fixed and kinematic objects that the body collides with.
struct GroundRay final : btCollisionWorld::ClosestRayResultCallback {
    GroundRay(const btRigidBody& moved, const btVector3& from, const btVector3& to)
        : ClosestRayResultCallback(from, to), body(&moved) {
        m_collisionFilterGroup = moved.getBroadphaseProxy()->m_collisionFilterGroup;
        m_collisionFilterMask = moved.getBroadphaseProxy()->m_collisionFilterMask;
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return object->isStaticOrKinematicObject() && object->hasContactResponse() && object != body &&
               body->checkCollideWith(object) && ClosestRayResultCallback::needsCollision(proxy);
    }

    const btRigidBody* body;
};

/// Puts a body back whose centre has just passed into the ground. Bullet's own sweep skips compound shapes.
void catchTunnelling(PuppetBody& body, const btCollisionWorld& world, float seconds) {
    const btVector3 travel = body.getLinearVelocity() * seconds;
    const float safe = safeTravel * body.def->scale.length;
    if (travel.length2() < safe * safe) {
        return;
    }
    GroundRay ray(body, body.getCenterOfMassPosition() - travel, body.getCenterOfMassPosition());
    world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    const btVector3& normal = ray.m_hitNormalWorld;
    if (ray.hasHit() && normal.dot(travel) < 0) {
        const btVector3 back = normal * (safe + normal.dot(ray.m_hitPointWorld - ray.m_rayToWorld));
        body.setLinearVelocity(body.getLinearVelocity() - normal * normal.dot(body.getLinearVelocity()));
        body.setCenterOfMassTransform(btTransform(body.getWorldTransform().getBasis(), ray.m_rayToWorld + back));
    }
}

} // namespace

PuppetWatch::PuppetWatch(Puppet& puppet, const CollapseSettings& collapse)
    : puppet_(&puppet),
      nerves_(puppet, collapse),
      bodies_(puppet.bodies.size()),
      joints_(puppet.joints.size()),
      events_(mostImpacts + 2 * puppet.joints.size() + 8) {
    for (const auto& body : puppet.bodies) {
        body->watch = this;
        mass_ += body->getMass();
    }
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
        if (puppet.def().assembly.joints[joint].breakForce) {
            puppet.joints[joint]->setJointFeedback(&joints_[joint].feedback);
        }
    }
}

void PuppetWatch::begin(const btDiscreteDynamicsWorld& world, const HandOver& handOver) {
    nerves_.begin(world, handOver);
    for (const auto& body : puppet_->bodies) {
        bodies_[body->index] = {Motion::of(*body)};
    }
    for (JointWatch& joint : joints_) {
        joint.feedback.m_appliedForceBodyB = joint.load = {0, 0, 0};
        joint.broken = false;
    }
    eventCount_ = 0;
    failedBody_ = none;
    stillFor_ = 0;
    hasStepped_ = atRest_ = false;
}

void PuppetWatch::move(const Transform& newFromOld) {
    muscles().move(newFromOld);
    nerves_.conduct().move(newFromOld);
    nerves_.steer();
    for (const auto& body : puppet_->bodies) {
        bodies_[body->index].before = Motion::of(*body);
    }
}

void PuppetWatch::undoStep() {
    for (const auto& body : puppet_->bodies) {
        bodies_[body->index].before.restore(*body);
        body->joint->forgetImpulses();
    }
    std::ranges::for_each(puppet_->spans, &JointConstraint::forgetImpulses);
    for (size_t joint = 0; joint < joints_.size(); ++joint) {
        joints_[joint].feedback.m_appliedForceBodyB = joints_[joint].load;
        puppet_->joints[joint]->setEnabled(!joints_[joint].broken);
    }
}

void PuppetWatch::freeze(int failedBody) {
    failedBody_ = failedBody;
    nerves_.letGo();
    puppet_->freeze();
    for (const auto& body : puppet_->bodies) {
        bodies_[body->index] = {Motion::of(*body)};
    }
}

void PuppetWatch::report(const RagdollEvent& event) {
    if (eventCount_ < (std::holds_alternative<ImpactEvent>(event) ? mostImpacts : events_.size())) {
        events_[eventCount_++] = event;
    }
}

std::span<const RagdollEvent> PuppetWatch::takeEvents() {
    return std::span(events_).first(std::exchange(eventCount_, 0));
}

void PuppetWatch::noteContacts(const PuppetBody& body, const btPersistentManifold& manifold) {
    const bool first = manifold.getBody0() == &body;
    const btCollisionObject& other = first ? *manifold.getBody1() : *manifold.getBody0();
    const PuppetBody* limb = PuppetBody::of(other);
    if (limb && limb->watch == this) {
        return;
    }
    BodyWatch& watch = bodies_[body.index];
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        const btManifoldPoint& contact = manifold.getContactPoint(i);
        if (contact.m_appliedImpulse <= 0) {
            continue;
        }
        const btVector3& point = first ? contact.m_positionWorldOnB : contact.m_positionWorldOnA;
        const btVector3 normal = first ? contact.m_normalWorldOnB : -contact.m_normalWorldOnB;
        nerves_.noteSupport(body.index, fromBullet(point), other, fromBullet(normal), contact.m_appliedImpulse);
        if (watch.quietFor > 0) {
            continue;
        }
        const float speed = normal.dot(worldWatch->motionBefore(other).at(other, point) - watch.before.at(body, point));
        const btRigidBody* rigid = btRigidBody::upcast(&other);
        const float otherGive = limb ? 1 / limb->watch->mass_ : rigid ? rigid->getInvMass() : 0;
        watch.impact.add(
            {.event = {body.index, &other, fromBullet(point), fromBullet(normal), speed, contact.m_appliedImpulse},
             .speedAfter = normal.dot(velocityAt(other, point) - velocityAt(body, point)),
             .mostMass = 1 / (1 / mass_ + otherGive)});
    }
}

void PuppetWatch::afterStep(const btCollisionWorld& world, float seconds) {
    if (puppet_->pace.sitsOut) {
        return;
    }
    hasStepped_ = true;
    seconds += puppet_->pace.owed;
    if (failedBody_ != none) {
        watchRest(seconds);
        return;
    }
    const auto awake = [](const auto& body) { return body->isActive() && body->isInWorld(); };
    if (atRest_ && std::ranges::none_of(puppet_->bodies, awake)) {
        watchBreaks();
        stillFor_ += seconds;
        return;
    }
    nerves_.advance(seconds);
    for (const auto& body : puppet_->bodies) {
        watchBody(*body, world, seconds);
    }
    for (int joint = 0; joint < std::ssize(joints_); ++joint) {
        watchLoad(joint, seconds);
    }
    watchBreaks();
    watchRest(seconds);
}

void PuppetWatch::watchBody(PuppetBody& body, const btCollisionWorld& world, float seconds) {
    const RagdollDef& def = puppet_->def();
    BodyWatch& watch = bodies_[body.index];
    if (watch.impact.event.speed > impactSpeed * def.scale.speed()) {
        report(watch.impact.completed());
        watch.quietFor = quietSeconds * def.scale.time();
    }
    if (!body.isInWorld()) {
        // The game has removed it. Its last speed would keep the ragdoll from rest.
        body.setLinearVelocity({0, 0, 0});
        body.setAngularVelocity({0, 0, 0});
    } else if (def.assembly.continuousCollision && !body.carried) {
        catchTunnelling(body, world, seconds);
    }
    watch = {Motion::of(body), watch.quietFor - seconds};
}

void PuppetWatch::watchLoad(int joint, float seconds) {
    JointWatch& watch = joints_[joint];
    JointConstraint& constraint = *puppet_->joints[joint];
    const RagdollDef& def = puppet_->def();
    const std::optional<float>& strength = def.assembly.joints[joint].breakForce;
    if (strength && constraint.getJointFeedback() && !watch.broken) {
        const btVector3& force = constraint.getJointFeedback()->m_appliedForceBodyB;
        watch.load = watch.load.lerp(force, 1 - std::exp(-seconds / loadSeconds));
        if (watch.load.length() > *strength * def.scale.unitsPerMetre) {
            constraint.setEnabled(false);
        }
    }
}

void PuppetWatch::watchBreaks() {
    for (int joint = 0; joint < std::ssize(joints_); ++joint) {
        JointConstraint& constraint = *puppet_->joints[joint];
        if (!constraint.getRigidBodyA().isInWorld() || !constraint.getRigidBodyB().isInWorld()) {
            constraint.setEnabled(false);
        }
        if (!std::exchange(joints_[joint].broken, !constraint.isEnabled()) && !constraint.isEnabled()) {
            report(BreakEvent{joint});
            muscles().lose(puppet_->def().joints[joint].child);
            nerves_.steer();
        }
    }
    puppet_->updateSpans();
    puppet_->updateTies();
}

void PuppetWatch::watchRest(float seconds) {
    const Scale scale = puppet_->def().scale;
    const float speed = stillSpeed * scale.speed();
    const float spin = stillSpin * scale.spin();
    const bool still = std::ranges::all_of(bodies_, [&](const BodyWatch& body) {
        return body.before.velocity.length2() < speed * speed && body.before.spin.length2() < spin * spin;
    });
    stillFor_ = still && !muscles().following() ? stillFor_ + seconds : 0;
    const bool rested = std::exchange(atRest_, stillFor_ >= restSeconds * std::max(1.0F, scale.time()));
    if (atRest_ && !rested) {
        report(RestEvent{});
    }
}

} // namespace ragsmith
