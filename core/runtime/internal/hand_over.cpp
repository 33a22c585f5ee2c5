#include "core/runtime/internal/hand_over.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float struckSpeed = 10; ///< m/s at most. A hand that took a whole blow would tear its joints open.

struct BlowShare {
    std::string_view role;
    float share;
};
constexpr std::array<BlowShare, 3> blowShares{{{"head", 0.15F}, {"chest", 0.5F}, {"pelvis", 0.35F}}};

bool isFinite(const Vec3& v) {
    return std::isfinite(glm::dot(v, v));
}

bool isRigid(const Transform& frame) {
    return isFinite(frame.position) && std::abs(glm::length(frame.rotation) - 1) < 0.02F;
}

Result<> notFinite(std::string place) {
    return fail({.place = std::move(place),
                 .cause = "a value is not finite, or a rotation is not of unit length",
                 .remedy = "Correct the value."});
}

Result<> checkPose(const RagdollDef& def, std::span<const Transform> pose, const char* field) {
    if (pose.size() != def.bones.size()) {
        return fail({.place = field,
                     .cause = fmt::format("the pose has {} bones and the skeleton {}", pose.size(), def.bones.size()),
                     .remedy = "Give a frame for every bone of the skeleton that was bound."});
    }
    const auto bad = std::ranges::find_if_not(pose, isRigid);
    return bad == pose.end() ? Result<>()
                             : notFinite(fmt::format("{}, bone \"{}\"", field, def.skeleton[bad - pose.begin()].name));
}

void placeBody(PuppetBody& body, const HandOver& handOver, float worldPerModel) {
    const BodyDef& def = body.def->bodies[body.index];
    const auto massFrame = [&](std::span<const Transform> pose) {
        return scaled(pose[def.bone], worldPerModel) * def.mass.bodyFromMass;
    };
    const Transform now = massFrame(handOver.pose);
    Vec3 velocity(0);
    Vec3 spin(0);
    if (!handOver.earlierPose.empty() && handOver.secondsEarlier != 0) {
        const Transform earlier = massFrame(handOver.earlierPose);
        velocity = (now.position - earlier.position) / handOver.secondsEarlier;
        spin = toRotationVector(now.rotation * glm::conjugate(earlier.rotation)) / handOver.secondsEarlier;
    }
    const Transform place = scaled(handOver.worldFromModel, 1);
    const Vec3 carried = handOver.velocity + glm::cross(handOver.spin, place.rotation * now.position);
    body.setLinearVelocity(toBullet(place.rotation * velocity + carried));
    body.setAngularVelocity(toBullet(place.rotation * spin + handOver.spin));
    body.setCenterOfMassTransform(toBullet(place * now));
    body.clearForces();
}

/// Bones between the two bodies have moved the child, so the parent's pivot goes to where the child's is.
void anchorJoint(Puppet& puppet, int joint, std::span<const Transform> pose, float worldPerModel) {
    const RagdollDef& def = puppet.def();
    const Joint& authored = def.assembly.joints[joint];
    const BodyDef& parent = def.bodies[def.joints[joint].parent];
    const BodyDef& child = def.bodies[def.joints[joint].child];
    const Transform parentFromChild =
        inverse(scaled(pose[parent.bone], worldPerModel)) * scaled(pose[child.bone], worldPerModel);
    const Transform parentFrame{parentFromChild * authored.childFrame.position, authored.parentFrame.rotation};
    puppet.joints[joint]->anchor(inverse(parent.mass.bodyFromMass) * parentFrame,
                                 inverse(child.mass.bodyFromMass) * authored.childFrame);
}

void passOn(Puppet& puppet, int index, const Vec3& impulse, const btVector3& point) {
    PuppetBody& body = *puppet.bodies[index];
    const RagdollDef& def = puppet.def();
    const float give = body.computeImpulseDenominator(point, toBullet(directionOr(impulse, axisX)));
    const float most = struckSpeed * def.scale.speed() / give;
    const Vec3 taken = impulse * (most / std::max(most, glm::length(impulse)));
    body.applyImpulse(toBullet(taken), point - body.getCenterOfMassPosition());

    const int joint = def.bodies[index].joint;
    if (joint == none || !puppet.joints[joint]->isEnabled()) {
        body.applyCentralImpulse(toBullet(impulse - taken));
    } else if (taken != impulse) {
        const int parent = def.joints[joint].parent;
        passOn(puppet, parent, impulse - taken, puppet.bodies[parent]->getCenterOfMassPosition());
    }
}

} // namespace

Result<> checkHandOver(const RagdollDef& def, const HandOver& handOver) {
    for (const auto& [field, finite] : {std::pair("worldFromModel", isRigid(handOver.worldFromModel)),
                                        {"secondsEarlier", std::isfinite(handOver.secondsEarlier)},
                                        {"velocity", isFinite(handOver.velocity)},
                                        {"spin", isFinite(handOver.spin)}}) {
        if (!finite) {
            return notFinite(field);
        }
    }
    return checkPose(def, handOver.pose, "pose")
        .and_then([&] {
            return handOver.earlierPose.empty() ? Result<>() : checkPose(def, handOver.earlierPose, "earlierPose");
        })
        .and_then([&] { return checkBlow(def, handOver.blow.value_or(Blow())); });
}

Result<> checkBlow(const RagdollDef& def, const Blow& blow) {
    if (blow.body < none || blow.body >= std::ssize(def.bodies)) {
        return fail({.place = "blow",
                     .cause = fmt::format("there is no body {}", blow.body),
                     .remedy = fmt::format("Choose from 0 to {}, or none.", def.bodies.size() - 1)});
    }
    return isFinite(blow.impulse) && isFinite(blow.point.value_or(Vec3(0))) ? Result<>() : notFinite("blow");
}

void takeOver(Puppet& puppet, const HandOver& handOver, float worldPerModel) {
    for (const auto& body : puppet.bodies) {
        placeBody(*body, handOver, worldPerModel);
    }
    for (int joint = 0; joint < std::ssize(puppet.joints); ++joint) {
        anchorJoint(puppet, joint, handOver.pose, worldPerModel);
    }
}

void applyBlow(Puppet& puppet, const Blow& blow) {
    for (const auto& body : puppet.bodies) {
        body->activate();
    }
    const auto center = [&](int body) { return puppet.bodies[body]->getCenterOfMassPosition(); };
    if (blow.body != none) {
        passOn(puppet, blow.body, blow.impulse, blow.point ? toBullet(*blow.point) : center(blow.body));
        return;
    }
    for (const auto& [role, share] : blowShares) {
        const int body = std::max(0, findRole(puppet.def(), role));
        passOn(puppet, body, blow.impulse * share, center(body));
    }
}

} // namespace ragsmith
