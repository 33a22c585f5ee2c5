#pragma once

#include "app/godot/variant.h"
#include "core/c/ragsmith.h"

#include <span>

namespace ragsmith::godot {

/// Carries poses between a Skeleton3D, whose bones may be scaled or mirrored, and the runtime's rigid frames.
class Bones {
public:
    explicit Bones(std::vector<int32_t> parents);

    int32_t count() const { return int32_t(parents_.size()); }

    /// Each bone's frame in model space, from its transform in its parent's.
    std::vector<RagsmithFrame> framesOf(std::span<const Mat4> locals, const Mat4& modelFromSkeleton);

    /// Keeps the skeleton's pose as `animated`, and each bone's scale for `write`.
    void read(void* skeleton, const Mat4& modelFromSkeleton);

    /// Keeps a newly simulated pose, and the one before it. With `jumps` there is no way from one to the other.
    RagsmithStatus fetch(RagsmithRagdoll ragdoll, bool jumps);

    /// Gives the skeleton the pose that lies `share` of the way to the last that was fetched.
    void write(void* skeleton, const Mat4& skeletonFromWorld, float share);

    /// A bone's transform in another's, given frames of both and with the scales that were read.
    Mat4 offset(std::span<const RagsmithFrame> pose, int bone, int carrier) const;

    std::vector<RagsmithFrame> animated;

private:
    void accumulate(std::span<const Mat4> locals, const Mat4& modelFromSkeleton);
    Mat4 stretched(const Transform& frame, int bone) const;

    std::vector<int32_t> parents_;
    std::vector<int> order_; ///< Parents first.
    std::vector<Mat4> locals_;
    std::vector<Mat4> globals_;
    std::vector<Mat3> stretches_; ///< What each bone has beyond its rigid frame.
    std::vector<RagsmithFrame> earlier_;
    std::vector<RagsmithFrame> latest_;
    const void* getPose_ = findMethod(getBonePose);
    const void* setPose_ = findMethod(setBonePose);
};

} // namespace ragsmith::godot
