#pragma once

#include "core/character/character.h"
#include "core/model/assembly.h"

namespace ragsmith {

/// How a clip turns each joint, frame by frame, and where that breaks a limit.
class ClipReview {
public:
    /// A hinge is judged by its own angle alone, since no limit of it could hold the rest.
    struct JointSamples {
        std::vector<Quat> rotations;
        std::vector<bool> broken;
    };

    /// At 30 frames a second, or fewer for a long clip.
    ClipReview(const Character& character, const Clip& clip);

    /// Samples again only the joints that differ from the last call's, so it is cheap during a drag.
    void follow(const Skeleton& skeleton, const Assembly& ragdoll);

    int frameCount() const { return int(poses_.size()); }
    float timeOf(int frame) const { return frameSeconds_ * float(frame); }
    const std::vector<JointSamples>& joints() const { return samples_; }

private:
    std::vector<Pose> poses_;
    float frameSeconds_ = 0;
    std::vector<Joint> joints_;
    std::vector<JointSamples> samples_;
};

} // namespace ragsmith
