#include "core/runtime/ragdoll.h"

#include "core/runtime/body_shape.h"
#include "core/runtime/bullet_math.h"
#include "core/runtime/joint_constraint.h"

#include <algorithm>
#include <cassert>

namespace ragsmith {
namespace {

constexpr float stillSpeed = 0.05F; ///< m/s.
constexpr float stillSpin = 0.3F;   ///< rad/s.

/// Metres: the lever of a contact's resistance to rolling. Flesh flattens where it lies; a perfect capsule rolls on.
constexpr float rollingLever = 0.004F;

std::unique_ptr<btRigidBody> makeRigidBody(const Body& body, const BodyDef& def, Scale scale) {
    btRigidBody::btRigidBodyConstructionInfo info(body.mass, nullptr, def.shape.get(), toBullet(def.mass.inertia));
    info.m_startWorldTransform = toBullet(body.bind * def.mass.bodyFromMass);
    info.m_friction = body.friction;
    info.m_rollingFriction = info.m_spinningFriction = rollingLever * scale.length * body.friction;
    info.m_restitution = body.restitution;
    info.m_linearDamping = body.linearDamping;
    info.m_angularDamping = body.angularDamping;
    info.m_linearSleepingThreshold = stillSpeed * scale.speed();
    info.m_angularSleepingThreshold = stillSpin * scale.spin();
    auto rigid = std::make_unique<btRigidBody>(info);
    if (body.gravityScale != 1) {
        rigid->setFlags(rigid->getFlags() | BT_DISABLE_WORLD_GRAVITY);
    }
    return rigid;
}

} // namespace

Ragdoll::Ragdoll(std::shared_ptr<const RagdollDef> def)
    : def_(std::move(def)), bodyFrames_(def_->bodies.size()), poseMap_(*def_) {
    const Assembly& assembly = def_->assembly;
    for (size_t body = 0; body < def_->bodies.size(); ++body) {
        bodies_.push_back(makeRigidBody(assembly.bodies[body], def_->bodies[body], def_->scale));
    }
    for (const JointDef& joint : def_->joints) {
        const JointLimit& limit = assembly.joints[joints_.size()].limit;
        joints_.push_back(std::make_unique<JointConstraint>(*bodies_[joint.parent], *bodies_[joint.child], limit,
                                                            joint.frictionTorque, def_->scale));
    }
    for (const BodyPair& pair : assembly.noCollide) {
        btRigidBody& a = *bodies_[findBody(assembly, pair[0])];
        btRigidBody& b = *bodies_[findBody(assembly, pair[1])];
        a.setIgnoreCollisionCheck(&b, true);
        b.setIgnoreCollisionCheck(&a, true);
    }
}

Ragdoll::~Ragdoll() {
    deactivate();
}

void Ragdoll::activate(btDiscreteDynamicsWorld& world, const HandOver& handOver) {
    assert(handOver.earlierPose.empty() || handOver.earlierPose.size() == handOver.pose.size());
    deactivate();
    world_ = &world;
    poseMap_.anchor(handOver.pose);
    for (int body = 0; body < std::ssize(bodies_); ++body) {
        placeBody(body, handOver);
        world.addRigidBody(bodies_[body].get());
        bodies_[body]->setGravity(world.getGravity() * def_->assembly.bodies[body].gravityScale);
    }
    for (int joint = 0; joint < std::ssize(joints_); ++joint) {
        anchorJoint(joint, handOver.pose);
        world.addConstraint(joints_[joint].get());
    }
}

void Ragdoll::placeBody(int body, const HandOver& handOver) {
    const BodyDef& def = def_->bodies[body];
    const Transform now = handOver.pose[def.bone] * def.mass.bodyFromMass;
    Vec3 velocity(0);
    Vec3 spin(0);
    if (!handOver.earlierPose.empty() && handOver.secondsEarlier != 0) {
        const Transform earlier = handOver.earlierPose[def.bone] * def.mass.bodyFromMass;
        velocity = (now.position - earlier.position) / handOver.secondsEarlier;
        spin = toRotationVector(now.rotation * glm::conjugate(earlier.rotation)) / handOver.secondsEarlier;
    }
    btRigidBody& rigid = *bodies_[body];
    rigid.setLinearVelocity(toBullet(handOver.worldFromModel.rotation * velocity + handOver.velocity));
    rigid.setAngularVelocity(toBullet(handOver.worldFromModel.rotation * spin));
    rigid.setCenterOfMassTransform(toBullet(handOver.worldFromModel * now));
    rigid.clearForces();
    rigid.activate();
}

/// Bones between the two bodies have moved the child, so the parent's pivot goes to where the child's is.
void Ragdoll::anchorJoint(int joint, std::span<const Transform> pose) {
    const Joint& authored = def_->assembly.joints[joint];
    const BodyDef& parent = def_->bodies[def_->joints[joint].parent];
    const BodyDef& child = def_->bodies[def_->joints[joint].child];
    const Transform parentFrame{inverse(pose[parent.bone]) * (pose[child.bone] * authored.childFrame.position),
                                authored.parentFrame.rotation};
    joints_[joint]->anchor(inverse(parent.mass.bodyFromMass) * parentFrame,
                           inverse(child.mass.bodyFromMass) * authored.childFrame);
}

void Ragdoll::deactivate() {
    if (!active()) {
        return;
    }
    for (const auto& joint : joints_) {
        world_->removeConstraint(joint.get());
    }
    for (const auto& body : bodies_) {
        world_->removeRigidBody(body.get());
    }
    world_ = nullptr;
}

void Ragdoll::readPose(std::span<Transform> pose) {
    for (int body = 0; body < std::ssize(bodies_); ++body) {
        bodyFrames_[body] = bodyFrame(body);
    }
    poseMap_.apply(bodyFrames_, pose);
}

Transform Ragdoll::bodyFrame(int body) const {
    return fromBullet(bodies_[body]->getWorldTransform()) * inverse(def_->bodies[body].mass.bodyFromMass);
}

float Ragdoll::jointGap(int joint) const {
    return joints_[joint]->gap();
}

float Ragdoll::degreesPastLimit(int joint) const {
    const Joint& authored = def_->assembly.joints[joint];
    const JointDef& ends = def_->joints[joint];
    return ragsmith::degreesPastLimit(
        authored.limit, jointRotation(authored, bodyFrame(ends.parent).rotation, bodyFrame(ends.child).rotation));
}

bool Ragdoll::isStill() const {
    return std::ranges::all_of(bodies_, [&](const auto& body) {
        return body->getLinearVelocity().length() < stillSpeed * def_->scale.speed() &&
               body->getAngularVelocity().length() < stillSpin * def_->scale.spin();
    });
}

btTypedConstraint& Ragdoll::constraint(int joint) {
    return *joints_[joint];
}

} // namespace ragsmith
