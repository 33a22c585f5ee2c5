#include "core/runtime/bullet/nerves.h"

#include "core/runtime/bullet/impact.h"
#include "core/runtime/bullet/level_ray.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <utility>

namespace ragsmith {
namespace {

void apply(Puppet& puppet, const nudge::Shift& shift) {
    puppet.bodies[shift.body]->move(shift.newFromOld);
}

void apply(Puppet& puppet, const nudge::SpinLimb& limb) {
    btRigidBody& body = *puppet.bodies[limb.top];
    // A pinned body would keep that speed for ever.
    const btVector3 velocity = toBullet(limb.spin).cross(body.getCenterOfMassPosition() - toBullet(limb.pivot));
    body.setLinearVelocity(body.getLinearVelocity() + velocity * body.getLinearFactor());
    body.setAngularVelocity(body.getAngularVelocity() + toBullet(limb.spin) * body.getAngularFactor());
    for (const JointDef& joint : puppet.def().joints) {
        if (joint.parent == limb.top) {
            apply(puppet, nudge::SpinLimb{joint.child, limb.pivot, limb.spin});
        }
    }
}

void apply(Puppet& puppet, const nudge::KickJoint& kick) {
    const btVector3 axis = toBullet(directionOr(kick.turn, axisX));
    btRigidBody& parent = *puppet.bodies[puppet.def().joints[kick.joint].parent];
    btRigidBody& child = *puppet.bodies[puppet.def().joints[kick.joint].child];
    const float give = parent.computeAngularImpulseDenominator(axis) + child.computeAngularImpulseDenominator(axis);
    child.applyTorqueImpulse(toBullet(kick.turn) * (kick.spin / give));
    parent.applyTorqueImpulse(toBullet(kick.turn) * (-kick.spin / give));
}

void apply(Puppet& puppet, const nudge::PushRoot& push) {
    puppet.bodies[0]->applyImpulse(toBullet(push.impulse), toBullet(push.lever));
}

} // namespace

Nerves::Nerves(Puppet& puppet, const CollapseSettings& collapse)
    : puppet_(&puppet),
      muscles_(puppet.def()),
      conduct_(puppet.def()),
      collapse_(puppet.def(), collapse),
      frictions_(puppet.bodies.size()),
      touches_(puppet.bodies.size()) {
    senses_.surroundings = this;
    senses_.bodies.resize(puppet.bodies.size());
    orders_.bodies.resize(puppet.bodies.size());
    orders_.nudges.reserve(2 * puppet.bodies.size());
}

void Nerves::begin(const btDiscreteDynamicsWorld& world, const HandOver& handOver) {
    world_ = &world;
    collapseSeed_ = handOver.collapse ? std::optional(handOver.seed) : std::nullopt;
    collapseWaits_ = false;
    mostAssist_ = assistImpulse_ = 0;
    collapse_.stop(orders_);
    obeySlack();
    muscles_.begin(handOver.control, sense());
    conduct_.begin(muscles_.alive() ? handOver.behaviours : Behaviours(), handOver.seed, senses_);
    muscles_.alive() ? steer() : beginCollapse();
    puppet_->updateTies();
}

void Nerves::die() {
    const bool fell = conduct_.posture() == Posture::Staggering || conduct_.posture() == Posture::Falling;
    muscles_.die(orders_);
    conduct_.beginFall();
    steer();
    collapseWaits_ = conduct_.holdsOffCollapse();
    if (!fell || !collapseWaits_) {
        beginCollapse();
    }
    if (collapseWaits_) {
        collapse_.stop(orders_);
    }
}

void Nerves::beginCollapse() {
    senses_.up = directionOr(-fromBullet(world_->getGravity()), Vec3(0));
    senses_.support = {};
    if (collapseSeed_) {
        collapse_.begin(*collapseSeed_, sense(), orders_);
        obeyNudges();
    }
}

void Nerves::letGo() {
    muscles_.end();
    conduct_.choose({});
    muscles_.steer(senses_, orders_);
    obeyBodyOrders();
}

void Nerves::aim(std::span<const Transform> pose, const Transform& worldFromModel, float seconds, float lag) {
    for (const auto& body : puppet_->bodies) {
        body->activate();
    }
    muscles_.aim(pose, worldFromModel, seconds, lag, sense(), orders_);
    obeyNudges();
    steer();
}

void Nerves::blend(std::span<Transform> frames) {
    if (muscles_.following()) {
        muscles_.blend(frames, sense());
    }
}

std::optional<Surface> Nerves::cast(const Vec3& from, const Vec3& to) const {
    const btBroadphaseProxy* own = puppet_->bodies[0]->getBroadphaseProxy();
    return own ? castAtLevel(*world_, from, to, own->m_collisionFilterGroup, own->m_collisionFilterMask) : std::nullopt;
}

void Nerves::noteSupport(int body, const Vec3& point, const btCollisionObject& other, const Vec3& normal,
                         float impulse) {
    if (conduct_.active()) {
        std::optional<Touch>& touch = touches_[body];
        const float sum = impulse + (touch ? touch->load : 0);
        // Of a floor and a wall, the floor.
        if (!touch || glm::dot(normal - touch->normal, fromBullet(puppet_->bodies[body]->getGravity())) < 0) {
            touch = {normal, fromBullet(velocityAt(other, toBullet(point))), other.isStaticOrKinematicObject()};
        }
        touch->load = sum;
    }
    const float height = glm::dot(point, senses_.up);
    senses_.support = {std::min(senses_.support.low, height), std::max(senses_.support.high, height)};
}

void Nerves::noteBlow(float speed) {
    if (conduct_.noteBlow(speed)) {
        steer();
    }
}

void Nerves::advance(float seconds) {
    if (muscles_.following()) {
        muscles_.advance(seconds, conduct_.active());
        if (conduct_.active()) {
            behave(seconds);
        } else {
            sense();
        }
        steerBySenses();
    }
    if (collapseWaits_ && !conduct_.holdsOffCollapse()) {
        collapseWaits_ = false;
        beginCollapse();
    }
    if (collapse_.active()) {
        collapse_.advance(seconds, sense(), orders_);
        obeyNudges();
        obeySlack();
    }
    senses_.support = {};
}

void Nerves::behave(float seconds) {
    Vec3 assist(0);
    for (const auto& body : puppet_->bodies) {
        assist += body->force;
        body->applyEffortInStockWorld(seconds);
    }
    mostAssist_ = std::max(mostAssist_, glm::length(assist));
    assistImpulse_ += glm::length(assist) * seconds;

    sense();
    for (int body = 0; body < std::ssize(senses_.bodies); ++body) {
        BodySense& own = senses_.bodies[body];
        own.attached =
            body == 0 || (own.held && own.inWorld && senses_.bodies[puppet_->def().bodies[body].parent].attached);
        own.touch = std::exchange(touches_[body], std::nullopt);
        if (own.touch) {
            own.touch->load /= seconds;
        }
        muscles_.describe(body, own);
    }
    conduct_.advance(seconds, senses_, muscles_.rootVelocity());
    if (muscles_.alive() && conduct_.posture() >= Posture::Falling) {
        die();
    }
}

void Nerves::steer() {
    if (muscles_.following()) {
        muscles_.advance(0, true);
        sense();
        steerBySenses();
    }
}

void Nerves::steerBySenses() {
    muscles_.steer(senses_, orders_);
    conduct_.steer(orders_);
    obeyBodyOrders();
}

const Senses& Nerves::sense() {
    for (const auto& body : puppet_->bodies) {
        senses_.bodies[body->index] = {.frame = puppet_->bodyFrame(body->index),
                                       .center = fromBullet(body->getCenterOfMassPosition()),
                                       .velocity = fromBullet(body->getLinearVelocity()),
                                       .spin = fromBullet(body->getAngularVelocity()),
                                       .gravity = fromBullet(body->getGravity()),
                                       .jointFrame = body->joint->childFrame(),
                                       .held = body->joint->isEnabled(),
                                       .inWorld = body->isInWorld()};
    }
    return senses_;
}

void Nerves::obeyBodyOrders() {
    for (const auto& body : puppet_->bodies) {
        const BodyOrder& order = orders_.bodies[body->index];
        if (order.release) {
            body->joint->setEnabled(false);
        }
        body->setCarried(order.carry.has_value());
        if (order.carry) {
            body->place(*order.carry);
        }
        body->setGuided(order.guided, order.grips);
        body->homing = order.homing;
        body->force = order.force;
        body->torque = order.torque;
        order.aim ? body->joint->follow(*order.aim) : body->joint->relax();
    }
    puppet_->updateTies();
}

void Nerves::obeyNudges() {
    for (const Nudge& each : orders_.nudges) {
        std::visit([&](const auto& held) { apply(*puppet_, held); }, each);
    }
    orders_.nudges.clear();
}

void Nerves::obeySlack() {
    const Slack before = std::exchange(slack_, orders_.slack);
    if (before == slack_) {
        return;
    }
    const RagdollDef& def = puppet_->def();
    for (const auto& body : puppet_->bodies) {
        if (def.isJointed(body->index)) {
            float& own = frictions_[body->index];
            own = before == Slack() ? body->getFriction() : own;
            body->setFriction(own * slack_.grip);
        }
    }
    for (size_t joint = 0; joint < def.joints.size(); ++joint) {
        puppet_->joints[joint]->setFrictionTorque(def.joints[joint].frictionTorque * slack_.joints);
    }
}

} // namespace ragsmith
