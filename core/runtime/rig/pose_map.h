#pragma once

#include "core/runtime/rig/definition.h"

#include <span>

namespace ragsmith {

/// `RagdollDef::bones`, from the rest of the definition and the bone of each follower.
std::vector<BoneDef> planBones(const RagdollDef& def, const Skeleton& skeleton, std::span<const int> followerBones);

/// The way from the bodies back to the skeleton. It needs no physics world.
class PoseMap {
public:
    /// Keeps a reference to `def`.
    explicit PoseMap(const RagdollDef& def);

    /// Takes the pose that the bones keep, as far as no joint turns them.
    void anchor(std::span<const Transform> pose);

    /// The child of a broken joint takes its bone with it, and no longer follows `anchor`. The bones that shared the
    /// joint's rotation stay as they are in `lastPose`.
    void breakJoint(int joint, std::span<const Transform> lastPose);
    bool isBroken(int joint) const { return broken_[joint].has_value(); }
    void mend();

    /// Every bone's frame, in the space of the bodies' frames.
    void apply(std::span<const Transform> bodies, std::span<Transform> pose) const;

private:
    bool holds(int joint) const { return joint != none && !broken_[joint]; }
    Quat rotationOf(int joint, std::span<const Transform> bodies) const;
    Quat bend(const BoneDef& bone, const Transform& unbent, std::span<const Transform> bodies) const;
    Quat twist(const BoneDef& bone, std::span<const Transform> bodies) const;

    const RagdollDef* def_;
    Pose anchored_;
    Pose carrierFromBone_;
    std::vector<Quat> anchoredJoints_;
    std::vector<std::optional<Quat>> broken_; ///< Per joint: its last rotation.
    std::vector<bool> severed_;               ///< Per body.
};

} // namespace ragsmith
