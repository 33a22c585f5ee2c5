#include "core/runtime/flinch.h"

#include "core/base/rotation.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/posed_joint.h"

#include <algorithm>
#include <numbers>

namespace ragsmith {
namespace {

constexpr float fadings = 7;             ///< Time constants in `flinchSeconds`. They leave 2% of the peak.
constexpr float emphasis = 7;            ///< A true bend is too slight to read at the distance of a game's camera.
constexpr float widestBend = 0.7F;       ///< Radians from one shot. A hand is too light to take a whole one.
constexpr float faintestBend = 2e-4F;    ///< Radians.
constexpr float halvingFriction = 0.15F; ///< At which a joint passes half of a sideways impulse on.
constexpr float rootShare = 0.6F;        ///< Of a shot at the root, that folds the trunk over it.

/// Per second, of a critically damped spring.
float rateOf(const RagdollDef& def) {
    return fadings / (def.assembly.reactions.flinchSeconds * def.scale.time());
}

int heaviestChild(const RagdollDef& def, int parent) {
    int heaviest = none;
    for (const JointDef& joint : def.joints) {
        const bool heavier = heaviest == none || def.bodies[joint.child].limb.mass > def.bodies[heaviest].limb.mass;
        heaviest = joint.parent == parent && heavier ? joint.child : heaviest;
    }
    return heaviest;
}

} // namespace

struct Flinch::Bend {
    Vec3 angle{0}; ///< A rotation vector in the joint's parent frame.
    Vec3 spin{0};
    bool bent = false;
    bool moved = false; ///< By its own bend or one above it.
    Transform move;
};

Flinch::Flinch(std::shared_ptr<const RagdollDef> def) : def_(std::move(def)), bends_(def_->bodies.size()) {}
Flinch::Flinch(Flinch&&) noexcept = default;
Flinch& Flinch::operator=(Flinch&&) noexcept = default;
Flinch::~Flinch() = default;

/// Returns the impulse that passes to the parent.
Vec3 Flinch::absorb(std::span<const Transform> pose, int body, const Vec3& point, const Vec3& impulse) {
    const RagdollDef& def = *def_;
    const BodyDef& own = def.bodies[body];
    const PosedJoint joint(def, pose, body);
    const Vec3 toCenter = centerOfMass(def, pose, body) - joint.pivot;
    const Vec3 along = directionOr(toCenter, Vec3(0));
    const float lever = std::max(glm::dot(point - joint.pivot, along), glm::length(toCenter) / 2);
    const float friction = def.assembly.joints[own.joint].friction;

    Vec3 taken = joint.freedom() * (glm::conjugate(joint.frame) * glm::cross(along, impulse));
    taken *= halvingFriction / (friction + halvingFriction);
    const float give = emphasis * def.assembly.reactions.flinch * lever / own.limb.inertia;
    const float fastest = widestBend * rateOf(def) * std::numbers::e_v<float>;
    taken /= std::max(1.0F, glm::length(taken) * give / fastest);
    bends_[body].spin += taken * give;
    bends_[body].bent = true;
    return impulse - glm::cross(joint.frame * taken, along);
}

Result<> Flinch::hit(std::span<const Transform> pose, int body, const Vec3& point, const Vec3& impulse) {
    const RagdollDef& def = *def_;
    const auto bend = [&] {
        for (const JointDef& joint : def.joints) {
            const float share = def.bodies[joint.child].limb.mass / def.bodies[joint.parent].limb.mass;
            const float folding = body == 0 && joint.child == heaviestChild(def, 0) ? rootShare : 0;
            if (const float thrown = folding + def.assembly.reactions.flinchReverse * share;
                joint.parent == body && thrown > 0) {
                absorb(pose, joint.child, centerOfMass(def, pose, joint.child), -impulse * thrown);
            }
        }
        Vec3 left = impulse;
        Vec3 at = point;
        for (int next = body; next > 0 && glm::length(left) > 0.01F * glm::length(impulse);
             next = def.bodies[next].parent) {
            if (def.bodies[next].joint != none) {
                left = absorb(pose, next, at, left);
                at = PosedJoint(def, pose, next).pivot;
            }
        }
    };
    return checkPose(def, pose, "pose").and_then([&] { return checkBlow(def, {impulse, body, point}); }).map(bend);
}

Result<> Flinch::apply(std::span<Transform> pose, float seconds) {
    const RagdollDef& def = *def_;
    if (Result<> valid =
            checkLength(def.bones.size(), pose.size(), "pose").and_then([&] { return checkRange("seconds", seconds); });
        !valid || !active()) {
        return valid;
    }
    const float rate = rateOf(def);
    const float decay = std::exp(-rate * seconds);
    for (int body = 1; body < std::ssize(bends_); ++body) {
        Bend& bend = bends_[body];
        const Bend& parent = bends_[def.bodies[body].parent];
        const Vec3 drift = bend.spin + bend.angle * rate;
        bend.bent = bend.bent && glm::length(bend.angle) + glm::length(drift) / rate > faintestBend;
        bend.angle = bend.bent ? (bend.angle + drift * seconds) * decay : Vec3(0);
        bend.spin = bend.bent ? (bend.spin - drift * rate * seconds) * decay : Vec3(0);
        bend.moved = bend.bent || parent.moved;
        bend.move = parent.move;
        if (bend.bent) {
            const PosedJoint joint(def, pose, body);
            bend.move = bend.move * joint.moveTo(joint.limited(fromRotationVector(bend.angle) * joint.rotation));
        }
    }
    for (const BoneDef& bone : def.bones) {
        if (const Bend& bend = bends_[bone.rides]; bend.moved) {
            pose[bone.bone] = bend.move * pose[bone.bone];
        }
    }
    return {};
}

void Flinch::reset() {
    std::ranges::fill(bends_, Bend());
}

bool Flinch::active() const {
    return std::ranges::any_of(bends_, &Bend::bent);
}

} // namespace ragsmith
