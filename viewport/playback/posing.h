#pragma once

#include "core/document/document.h"
#include "core/runtime/swinging.h"
#include "core/simulation/clip_review.h"
#include "core/simulation/poser.h"

namespace ragsmith {

/// The pose with no physics: the reference pose or a moment of a clip, with limbs turned by hand or swept.
class Posing {
public:
    explicit Posing(const Document& document) : document_(document) {}

    /// An empty or unknown name is the reference pose.
    void setClip(const std::string& name, float time);
    const Clip* clip() const;
    float clipTime() const { return clipTime_; }
    void playOn(float seconds);

    /// Where the clip breaks the limits. Null with no clip.
    const ClipReview* review() const { return review_ ? &*review_ : nullptr; }
    void followProfile();

    /// Keeps the clip if the new character has it, unless that is another document's.
    void followCharacter(bool opened);

    /// With `sweepTime`, the selected joints are that many seconds into going round their limits.
    Frame frame(std::optional<float> sweepTime) const;

    bool tPose = false;
    Turns turns;

private:
    Pose heldPose() const;

    const Document& document_;
    std::string clip_;
    float clipTime_ = 0;
    std::optional<ClipReview> review_;
    std::shared_ptr<const RagdollDef> def_;    ///< Only of a profile with grips, extra joints or strands.
    mutable std::optional<Swinging> swinging_; ///< While a clip plays on.
};

} // namespace ragsmith
