#include "core/runtime/bullet/puppet.h"

#include "core/base/rotation.h"
#include "core/runtime/bullet/body_shape.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <LinearMath/btTransformUtil.h>

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

/// Metres: the lever of a contact's resistance to rolling. Flesh flattens where it lies; a perfect capsule rolls on.
constexpr float rollingLever = 0.004F;

constexpr float wildSpeed = 1e4F; ///< m/s.
constexpr float wildSpin = 1e6F;  ///< rad/s.

constexpr float carriedMass = 1e5F; ///< Times the authored one.
constexpr float guidedGrip = 0.05F; ///< The share of its friction that a guided body keeps.
constexpr float soleGrip =
    1.5F; ///< Likewise of one that grips. A rigid sole lacks the toes that keep a foot from spinning.

std::unique_ptr<PuppetBody> makeBody(const RagdollDef& def, int index) {
    const Body& body = def.assembly.bodies[index];
    const MassProperties& mass = def.bodies[index].mass;
    btRigidBody::btRigidBodyConstructionInfo info(body.mass, nullptr, def.bodies[index].shape.get(),
                                                  toBullet(mass.inertia));
    info.m_startWorldTransform = toBullet(body.bind * mass.bodyFromMass);
    info.m_friction = body.friction;
    info.m_rollingFriction = info.m_spinningFriction = rollingLever * def.scale.length * body.friction;
    info.m_restitution = body.restitution;
    info.m_linearDamping = body.linearDamping;
    info.m_angularDamping = body.angularDamping;
    info.m_linearSleepingThreshold = stillSpeed * def.scale.speed();
    info.m_angularSleepingThreshold = stillSpin * def.scale.spin();
    auto rigid = std::make_unique<PuppetBody>(info, def, index);
    if (body.gravityScale != 1) {
        rigid->setFlags(rigid->getFlags() | BT_DISABLE_WORLD_GRAVITY);
    }
    return rigid;
}

} // namespace

/// Bullet's solver would take a body of no inverse mass to stand still, so it is only made very heavy.
void PuppetBody::setCarried(bool carry) {
    if (std::exchange(carried, carry) == carry) {
        return;
    }
    const float factor = carry ? carriedMass : 1;
    setMassProps(def->assembly.bodies[index].mass * factor, toBullet(def->bodies[index].mass.inertia * factor));
    setFree(!carry);
    updateInertiaTensor();
}

void PuppetBody::applyEffortInStockWorld(float seconds) {
    if (puppet->pace.bodiesInWorld == 0) {
        applyCentralImpulse(toBullet(force * seconds));
        applyTorqueImpulse(toBullet(torque * seconds));
    }
}

void PuppetBody::setFree(bool free) {
    const float share = free ? 1 : 0;
    setLinearFactor(toBullet((1.0F - planeNormal) * share));
    setAngularFactor(toBullet((def->assembly.planar ? planeNormal : Vec3(1)) * share));
}

void PuppetBody::enterPlane(const Quat& worldFromModel) {
    if (def->assembly.planar) {
        const bool free = !getLinearFactor().isZero();
        planeNormal = glm::round(glm::abs(worldFromModel * axisZ));
        setFree(free);
        setLinearVelocity(getLinearVelocity() * toBullet(1.0F - planeNormal));
        setAngularVelocity(getAngularVelocity() * toBullet(planeNormal));
    }
}

void PuppetBody::place(const Course& course) {
    setLinearVelocity(toBullet(course.velocity));
    setAngularVelocity(toBullet(course.spin));
    setCenterOfMassTransform(toBullet(course.start));
}

void PuppetBody::move(const Transform& newFromOld) {
    const btTransform bulletMove = toBullet(newFromOld);
    setLinearVelocity(bulletMove.getBasis() * getLinearVelocity());
    setAngularVelocity(bulletMove.getBasis() * getAngularVelocity());
    setCenterOfMassTransform(bulletMove * getCenterOfMassTransform());
}

bool PuppetBody::isSound() const {
    const float speed = wildSpeed * def->scale.unitsPerMetre;
    return isFinite(*this) && hasFiniteLoad() &&
           (carried ||
            (getLinearVelocity().length2() < speed * speed && getAngularVelocity().length2() < wildSpin * wildSpin));
}

void PuppetBody::setGuided(bool guide, bool grips) {
    guided = guide;
    const float share = guide ? guidedGrip : grips ? soleGrip : 1;
    if (const float before = std::exchange(grip_, share); before != share) {
        ownFriction_ = before == 1 ? getFriction() : ownFriction_;
        setFriction(ownFriction_ * share);
    }
}

JointConstraint* jointOf(const btTypedConstraint& constraint) {
    const PuppetBody* child = PuppetBody::of(constraint.getRigidBodyB());
    if (!child || child->joint == &constraint) {
        return child ? child->joint : nullptr;
    }
    const auto found =
        std::ranges::find(child->puppet->spans, &constraint, [](const auto& span) { return span.get(); });
    return found == child->puppet->spans.end() ? nullptr : found->get();
}

Puppet::Puppet(std::shared_ptr<const RagdollDef> definition, void* userData) : def_(std::move(definition)) {
    const Assembly& assembly = def_->assembly;
    for (int body = 0; body < std::ssize(def_->bodies); ++body) {
        bodies.push_back(makeBody(*def_, body));
        bodies.back()->setUserPointer(userData);
        bodies.back()->puppet = this;
    }
    for (const JointDef& joint : def_->joints) {
        const JointLimit& limit = assembly.joints[joints.size()].limit;
        joints.push_back(std::make_unique<JointConstraint>(*bodies[joint.parent], *bodies[joint.child], limit,
                                                           joint.frictionTorque, def_->scale));
        joints.back()->setUserConstraintPtr(userData);
        bodies[joint.child]->joint = joints.back().get();
    }
    for (const auto& body : bodies) {
        if (const int holder = def_->bodies[body->index].parent; !body->joint) {
            tethers.push_back(std::make_unique<JointConstraint>(
                holder == none ? origin_ : *bodies[holder], *body,
                holder == none ? std::nullopt : std::optional<JointLimit>(FixedLimit()), 0, def_->scale));
            tethers.back()->setUserConstraintPtr(userData);
            body->joint = tethers.back().get();
        }
    }
    for (const SpanDef& span : def_->spans) {
        spans.push_back(
            std::make_unique<JointConstraint>(*bodies[span.first], *bodies[span.second], span.limitDeg, def_->scale));
        spans.back()->setUserConstraintPtr(userData);
    }
    for (const ExtraJointDef& joint : def_->extraJoints) {
        ties.push_back(std::make_unique<Tie>(*bodies[joint.bodies[0]], *bodies[joint.bodies[1]], *def_, ties.size()));
        ties.back()->setUserConstraintPtr(userData);
    }
    for (const BodyPair& pair : assembly.noCollide) {
        btRigidBody& a = *bodies[findBody(assembly, pair[0])];
        btRigidBody& b = *bodies[findBody(assembly, pair[1])];
        a.setIgnoreCollisionCheck(&b, true);
        b.setIgnoreCollisionCheck(&a, true);
    }
}

void Puppet::takeOver(const HandOver& handOver, float worldPerModel) {
    const HandOver steady = withoutJump(*def_, handOver, worldPerModel);
    for (const auto& body : bodies) {
        body->place(startOf(def_->bodies[body->index], steady, worldPerModel));
        body->enterPlane(glm::normalize(handOver.worldFromModel.rotation));
        body->clearForces();
    }
    for (int joint = 0; joint < std::ssize(joints); ++joint) {
        const Anchors anchors = anchorsOf(*def_, joint, handOver.pose, worldPerModel);
        joints[joint]->anchor(anchors.parent, anchors.child);
    }
    for (size_t index = 0; index < spans.size(); ++index) {
        const SpanDef& span = def_->spans[index];
        const auto along = [&](int body, const Vec3& axis) {
            return Transform{.rotation = rotationBetween(
                                 axisX, glm::conjugate(def_->bodies[body].mass.bodyFromMass.rotation) * axis)};
        };
        spans[index]->anchor(along(span.first, span.firstAxis), along(span.second, span.secondAxis));
    }
    anchorTies(handOver.pose, worldPerModel);
}

void Puppet::anchorTies(std::span<const Transform> pose, float worldPerModel) {
    for (size_t index = 0; index < ties.size(); ++index) {
        const auto frameOf = [&](int end) {
            return scaled(pose[def_->bodies[def_->extraJoints[index].bodies[end]].bone], worldPerModel);
        };
        ties[index]->anchor(frameOf(0), frameOf(1));
    }
}

void Puppet::updateTies() {
    for (size_t index = 0; index < ties.size(); ++index) {
        Tie& tie = *ties[index];
        const auto carried = [&](int body) { return bodies[body]->carried; };
        const auto gone = [&](int body) {
            return !bodies[body]->isInWorld() ||
                   (!tie.isStrap() && !def_->isJointed(body) && !(tethered_ && bodies[body]->joint->isEnabled()));
        };
        const std::array<int, 2>& ends = def_->extraJoints[index].bodies;
        tie.setEnabled(!tie.cut && !std::ranges::all_of(ends, carried) && std::ranges::none_of(ends, gone));
    }
}

void Puppet::enter(btDiscreteDynamicsWorld& world, int group, int mask, bool alive) {
    for (const auto& body : bodies) {
        body->forceActivationState(def_->assembly.sleeping ? ACTIVE_TAG : DISABLE_DEACTIVATION);
        body->setDeactivationTime(0);
        world.addRigidBody(body.get(), group, mask);
        body->setGravity(world.getGravity() * def_->assembly.bodies[body->index].gravityScale);
    }
    for (const auto& joint : joints) {
        joint->setEnabled(true);
        world.addConstraint(joint.get());
    }
    for (const auto& span : spans) {
        span->setEnabled(!alive);
        world.addConstraint(span.get());
    }
    for (const auto& tie : ties) {
        tie->cut = false;
        world.addConstraint(tie.get());
    }
    tethered_ = alive;
    for (const auto& tether : std::span(tethers).first(tethered_ ? tethers.size() : 0)) {
        tether->anchor({}, {});
        tether->setEnabled(true);
        world.addConstraint(tether.get());
    }
}

void Puppet::leave(btDiscreteDynamicsWorld& world) {
    for (const auto& joint : joints) {
        world.removeConstraint(joint.get());
    }
    for (const auto& span : spans) {
        world.removeConstraint(span.get());
    }
    for (const auto& tie : ties) {
        world.removeConstraint(tie.get());
    }
    for (const auto& tether : std::span(tethers).first(tethered_ ? tethers.size() : 0)) {
        world.removeConstraint(tether.get());
    }
    for (const auto& body : bodies) {
        world.removeRigidBody(body.get());
        if (frozen_) {
            body->setCollisionFlags(body->getCollisionFlags() & ~btCollisionObject::CF_NO_CONTACT_RESPONSE);
        }
    }
    frozen_ = false;
}

void Puppet::updateSpans() {
    for (size_t index = 0; index < spans.size(); ++index) {
        const SpanDef& span = def_->spans[index];
        bool acts = true;
        for (int body : {span.first, span.second}) {
            for (; body != 0; body = def_->bodies[body].parent) {
                acts = acts && bodies[body]->joint->isEnabled() && !bodies[body]->carried && !bodies[body]->isSteered();
            }
        }
        if (acts && !spans[index]->isEnabled()) {
            spans[index]->restart();
        }
        spans[index]->setEnabled(acts);
    }
}

void Puppet::freeze() {
    frozen_ = true;
    for (const auto& body : bodies) {
        body->setLinearVelocity({0, 0, 0});
        body->setAngularVelocity({0, 0, 0});
        body->clearForces();
        body->forceActivationState(DISABLE_SIMULATION);
        body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
}

void Puppet::followGravity(const btVector3& gravity) {
    for (const auto& body : bodies) {
        const float share = def_->assembly.bodies[body->index].gravityScale;
        if (share != 1 || (!body->isActive() && (body->getFlags() & BT_DISABLE_WORLD_GRAVITY) == 0)) {
            body->setGravity(gravity * share);
        }
    }
}

void Puppet::stirIfMoved() {
    for (const auto& body : bodies) {
        if (body->getActivationState() == ISLAND_SLEEPING && body->hasMoved()) {
            body->setActivationState(WANTS_DEACTIVATION);
        }
    }
}

void Puppet::noteStepStart() {
    for (const auto& body : bodies) {
        body->stepStart = body->getWorldTransform();
    }
}

void Puppet::averageMotion(float seconds) {
    for (const auto& body : bodies) {
        if (body->isActive()) {
            const Course mean =
                Course::between(fromBullet(body->stepStart), fromBullet(body->getWorldTransform()), seconds);
            body->setInterpolationLinearVelocity(toBullet(mean.velocity));
            body->setInterpolationAngularVelocity(toBullet(mean.spin));
        }
    }
}

Transform Puppet::bodyFrame(int body) const {
    return fromBullet(bodies[body]->getWorldTransform()) * inverse(def_->bodies[body].mass.bodyFromMass);
}

Transform Puppet::bodyFrameAfter(int body, float seconds) const {
    const PuppetBody& rigid = *bodies[body];
    if (seconds == 0 || !rigid.isActive() || !rigid.isInWorld()) {
        return bodyFrame(body);
    }
    btTransform moved;
    btTransformUtil::integrateTransform(rigid.getWorldTransform(), rigid.getInterpolationLinearVelocity(),
                                        rigid.getInterpolationAngularVelocity(), seconds, moved);
    return fromBullet(moved) * inverse(def_->bodies[body].mass.bodyFromMass);
}

Quat Puppet::jointRotation(int joint) const {
    const JointDef& ends = def_->joints[joint];
    return ragsmith::jointRotation(def_->assembly.joints[joint], bodyFrame(ends.parent).rotation,
                                   bodyFrame(ends.child).rotation);
}

} // namespace ragsmith
