#include "core/simulation/clip_review.h"

#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {

ClipReview::ClipReview(const Character& character, const Clip& clip) {
    constexpr int mostFrames = 400;
    const int steps = std::min(int(std::ceil(clip.duration * 30)), mostFrames);
    frameSeconds_ = clip.duration / float(std::max(steps, 1));
    for (int frame = 0; frame <= steps; ++frame) {
        poses_.push_back(samplePose(character, clip, timeOf(frame)));
    }
}

void ClipReview::follow(const Skeleton& skeleton, const Assembly& ragdoll) {
    constexpr float slackDeg = 1;
    samples_.resize(ragdoll.joints.size());
    for (size_t index = 0; index < samples_.size(); ++index) {
        const Joint& joint = ragdoll.joints[index];
        if (index < joints_.size() && joints_[index] == joint) {
            continue;
        }
        const int parent = findBone(skeleton, ragdoll.bodies[findBody(ragdoll, joint.parent)].bone);
        const int child = findBone(skeleton, ragdoll.bodies[findBody(ragdoll, joint.child)].bone);
        JointSamples& samples = samples_[index] = {};
        for (const Pose& pose : poses_) {
            Quat rotation = jointRotation(joint, pose[parent].rotation, pose[child].rotation);
            if (std::holds_alternative<HingeLimit>(joint.limit)) {
                rotation = fromSwingTwist({.twist = toSwingTwist(rotation).twist});
            }
            samples.rotations.push_back(rotation);
            samples.broken.push_back(!std::holds_alternative<FixedLimit>(joint.limit) &&
                                     degreesPastLimit(joint.limit, rotation) > slackDeg);
        }
    }
    joints_ = ragdoll.joints;
}

} // namespace ragsmith
