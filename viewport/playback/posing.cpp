#include "viewport/playback/posing.h"

#include "core/authoring/joint_edits.h"
#include "core/base/insist.h"
#include "core/base/rotation.h"
#include "core/runtime/holds.h"
#include "core/runtime/rig/chain_solver.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

constexpr float sweepSeconds = 4;
constexpr float easeInSeconds = 0.5F;

/// A hinge goes from end to end. A cone goes round its rim, twisting to and fro.
Quat sweptRotation(const JointLimit& limit, float seconds) {
    const float phase = glm::two_pi<float>() * seconds / sweepSeconds;
    const auto within = [](const AngleRange& range, float at) {
        return glm::radians(glm::mix(range.low, range.high, 0.5F - 0.5F * std::cos(at)));
    };
    if (const auto* hinge = std::get_if<HingeLimit>(&limit)) {
        return fromSwingTwist({.twist = within(hinge->angleDeg, phase)});
    }
    if (const auto* cone = std::get_if<SwingTwistLimit>(&limit)) {
        return fromSwingTwist(
            {glm::radians(cone->swingDeg) * Vec2(std::cos(phase), std::sin(phase)), within(cone->twistDeg, phase / 2)});
    }
    return noRotation;
}

} // namespace

void Posing::setClip(const std::string& name, float time) {
    if (std::exchange(clip_, name) != name) {
        review_.reset();
    }
    const Clip* found = clip();
    if (found != nullptr && !review_) {
        review_.emplace(document_.character(), *found);
        followProfile();
    }
    swinging_.reset();
    clip_ = found != nullptr ? name : "";
    clipTime_ = found != nullptr ? std::clamp(time, 0.0F, found->duration) : 0;
}

const Clip* Posing::clip() const {
    return clip_.empty() ? nullptr : findClip(document_.character(), clip_).value_or(nullptr);
}

void Posing::playOn(float seconds) {
    clipTime_ = std::fmod(clipTime_ + seconds, clip()->duration);
    if (def_) {
        insist((swinging_ ? *swinging_ : swinging_.emplace(def_)).advance(heldPose(), {.seconds = seconds}));
    }
}

/// In the reference pose the limbs stay where they are bound, so only the grips show.
Pose Posing::heldPose() const {
    const Character& character = document_.character();
    Pose pose = clip() != nullptr ? samplePose(character, *clip(), clipTime_) : character.referencePose;
    if (def_ && def_->skeleton.size() == pose.size()) {
        clip() != nullptr ? insist(applyHolds(*def_, pose)) : applyGrips(*def_, pose);
    }
    return pose;
}

void Posing::followProfile() {
    const Profile& profile = document_.profile();
    const bool plain = profile.strands.empty() && profile.extraJoints.empty() &&
                       std::ranges::all_of(profile.bodies, [](const Body& body) { return body.grip == Transform(); });
    def_ = plain ? nullptr : bindRagdoll(profile, document_.character().skeleton).value_or(nullptr);
    swinging_.reset();
    if (review_) {
        review_->follow(document_.character().skeleton, document_.profile());
    }
}

void Posing::followCharacter(bool opened) {
    review_.reset();
    followProfile();
    setClip(opened ? "" : std::string(clip_), clipTime_);
}

Frame Posing::frame(std::optional<float> sweepTime) const {
    const Character& character = document_.character();
    const Profile& profile = document_.profile();
    Turns all = turns;
    for (const int body : sweepTime ? document_.selectedBodies() : std::vector<int>()) {
        if (const int index = findJointOfChild(profile, profile.bodies[body].name); index != none) {
            const Joint& joint = profile.joints[index];
            all[joint.child] =
                turnFor(joint, glm::slerp(restRotation(profile, joint), sweptRotation(joint.limit, *sweepTime),
                                          std::min(1.0F, *sweepTime / easeInSeconds)));
        }
    }
    if (tPose && clip() == nullptr) {
        all.merge(tPoseTurns(profile));
    }
    Pose base = heldPose();
    if (swinging_) {
        insist(swinging_->apply(base));
    }
    Frame frame = frameOfPose(character.skeleton, profile, std::move(base));
    frame.scales = clip() != nullptr ? sampleScales(character, *clip(), clipTime_) : Scales();
    return turned(character.skeleton, profile, std::move(frame), all);
}

} // namespace ragsmith
