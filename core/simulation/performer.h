#pragma once

#include "core/runtime/flinch.h"
#include "core/runtime/get_up.h"
#include "core/runtime/reach.h"
#include "core/simulation/clip_player.h"
#include "core/simulation/scenario.h"

namespace ragsmith {

/// Stands in for a game's animation system: it plays clips, and lays reaches and flinches over them. All is in model
/// space.
class Performer {
public:
    /// The scenario has been fitted.
    Performer(const Character& character, std::shared_ptr<const RagdollDef> def, const Scenario& scenario);

    /// With no skin.
    const Character& character() const { return *character_; }

    /// Goes on with another ragdoll for the same character.
    void adopt(std::shared_ptr<const RagdollDef> def);

    /// The clip alone, so many seconds from now.
    Pose clipPose(float seconds = 0) const;

    /// As they are now. What an earlier clip hid stays hidden until one keys its scale.
    Scales scales() const;

    /// Whether the clip has played for so many seconds.
    bool hasPlayed(float seconds) const { return clock_ >= seconds; }

    Pose advance(float seconds);

    /// Fades into a clip, which starts where the character is.
    void play(const Clip& clip, bool loops = false);

    /// Starts from a fallen pose, and idles afterward. Returns whether that pose was face up.
    Result<bool> getUp(const Pose& fallen, float floor);
    bool rising() const { return rising_.has_value(); }

    /// The height at which the clip's floor lies.
    float floor() const { return modelFromClip_.position.y; }
    void shift(const Vec3& by) { modelFromClip_.position += by; }

    /// `point` is on `bone`, or fixed in space where that is `none`.
    void reach(const std::string& chain, int bone, const Vec3& point, float seconds);

    /// As `Ragdoll::holds` gives them.
    void setHolds(std::span<const float> holds) { holds_.assign(holds.begin(), holds.end()); }

    Flinch& flinch() { return flinch_; }

    /// Reaching, flinching or getting up.
    bool busy() const { return !reaches_.empty() || flinch_.active() || rising_; }

private:
    struct Reaching {
        std::string chain;
        int bone = none;
        Vec3 point{0};
        float seconds = 0;
        float elapsed = 0;
        ReachState state;
    };

    Pose held(Pose pose) const;
    void cue(const Clip* clip, bool loops, const Transform& modelFromClip);

    std::unique_ptr<const Character> character_;
    std::shared_ptr<const RagdollDef> def_;
    ClipPlayer player_;
    float startTime_ = 0; ///< In the clip.
    float clock_ = 0;     ///< Likewise.
    Transform modelFromClip_;
    Vec3 drift_{0};               ///< m/s on top of the clip's own travel.
    std::vector<int> leftHidden_; ///< Bones.
    std::vector<float> holds_;
    std::optional<PoseBlend> fade_;
    std::optional<GetUpBlend> rising_;
    std::vector<Reaching> reaches_;
    Flinch flinch_;
};

} // namespace ragsmith
