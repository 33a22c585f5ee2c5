#pragma once

#include "core/runtime/ragdoll_def.h"

#include <span>

namespace ragsmith {

class PoseBlend;

/// The way from a fallen pose into a clip that gets up. It needs no physics world.
class GetUpBlend {
public:
    /// `fallen` is in model space, as from `Ragdoll::readModelPose`. The others are the first poses of the two clips,
    /// whose floor is y = 0; one may be empty. It takes the clip that lies more nearly as the character does. `floor`
    /// is the y of the ground under the pelvis, as from a ray; otherwise the trunk is taken to lie on it.
    static Result<GetUpBlend> plan(const RagdollDef& def, std::span<const Transform> fallen,
                                   std::span<const Transform> faceUpStart, std::span<const Transform> faceDownStart,
                                   std::optional<float> floor = {});

    bool faceUp() const { return faceUp_; }

    /// Where the clip plays: turned about Y and moved so that its first pose lies on the fallen one.
    const Transform& modelFromClip() const { return modelFromClip_; }

    /// Changes the clip's pose at `seconds`, in the clip's own space. At 0 that gives the fallen pose, and after the
    /// profile's `get_up_seconds` it is the clip's. A pose of the wrong length is an error.
    Result<> apply(std::span<Transform> pose, float seconds) const;

private:
    GetUpBlend() = default;

    bool faceUp_ = true;
    Transform modelFromClip_;
    float seconds_ = 0;
    size_t boneCount_ = 0;
    std::shared_ptr<const PoseBlend> blend_;
};

} // namespace ragsmith
