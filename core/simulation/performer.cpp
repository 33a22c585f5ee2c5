#include "core/simulation/performer.h"

#include "core/base/insist.h"
#include "core/base/rotation.h"
#include "core/geometry/extent.h"
#include "core/runtime/holds.h"
#include "core/runtime/ragdoll.h"
#include "core/simulation/clip_search.h"
#include "core/simulation/scenario_fit.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float fadeSeconds = 0.25F;  ///< Into another clip.
constexpr float reachSeconds = 0.35F; ///< Of a reach's way there, and of its way back.
constexpr float leastTravel = 0.2F;   ///< m/s. A slower clip stays on the spot.
constexpr Vec3 level{1, 0, 1};

const Clip* clipOf(const Character& character, const Scenario& scenario) {
    return scenario.clip.empty() ? nullptr : findClip(character, scenario.clip).value();
}

Pose placed(Pose pose, const Transform& newFromOld) {
    for (Transform& frame : pose) {
        frame = newFromOld * frame;
    }
    return pose;
}

/// The turn about Y and the level shift that bring one frame nearest to another.
Transform levelMove(const Transform& from, const Transform& to) {
    const Quat turn = to.rotation * glm::conjugate(from.rotation);
    const Quat heading = glm::angleAxis(2 * std::atan2(turn.y, turn.w), axisY);
    return {(to.position - heading * from.position) * level, heading};
}

} // namespace

Performer::Performer(const Character& character, std::shared_ptr<const RagdollDef> def, const Scenario& scenario)
    : character_(std::make_unique<Character>(Character{.skeleton = character.skeleton,
                                                       .referencePose = character.referencePose,
                                                       .clips = character.clips,
                                                       .restNodes = character.restNodes,
                                                       .modelFromFile = character.modelFromFile,
                                                       .referenceScales = character.referenceScales,
                                                       .copies = character.copies})),
      def_(std::move(def)),
      player_(*character_, *def_, clipOf(*character_, scenario), scenario.gait.has_value()),
      startTime_(std::min(scenario.clipTime.value_or(0), player_.duration())),
      clock_(startTime_),
      flinch_(def_) {
    const Clip* clip = clipOf(*character_, scenario);
    const bool onTheSpot = glm::length(player_.velocity()) < leastTravel * def_->scale.speed();
    modelFromClip_.rotation = scenario.flipped ? planarFlip : noRotation;
    const Vec3 velocity = modelFromClip_.rotation * player_.velocity();
    if (scenario.speed) {
        drift_ = forwardIn(scenario, def_->assembly) * *scenario.speed - velocity;
    } else if (clip != nullptr && onTheSpot && (namesTravel(*clip) || scenario.gait > Gait::Idle)) {
        drift_ = modelFromClip_.rotation * groundVelocity(*character_, *def_, *clip);
    }
    if (scenario.gait) {
        modelFromClip_.position = -velocity * startTime_;
    }
}

void Performer::adopt(std::shared_ptr<const RagdollDef> def) {
    def_ = std::move(def);
    flinch_ = Flinch(def_);
}

Pose Performer::held(Pose pose) const {
    insist(applyHolds(*def_, pose, holds_));
    return pose;
}

Pose Performer::clipPose(float seconds) const {
    const float time = clock_ + seconds;
    const Transform place{modelFromClip_.position + drift_ * (time - startTime_), modelFromClip_.rotation};
    Pose pose = player_.poseAt(time);
    if (rising_) { // The blend is in the clip's own space, and must start from the fallen limbs as they lie.
        pose = held(std::move(pose));
        insist(rising_->apply(pose, std::max(time, 0.0F)));
    }
    pose = rising_ ? placed(std::move(pose), place) : held(placed(std::move(pose), place));
    if (fade_) {
        fade_->apply(pose, time / (fadeSeconds * def_->scale.time()));
    }
    return pose;
}

Scales Performer::scales() const {
    Scales scales = player_.scalesAt(clock_);
    for (const int bone : leftHidden_) {
        scales.resize(character_->skeleton.size(), Vec3(1));
        scales[bone] = Vec3(0);
    }
    return scales;
}

Pose Performer::advance(float seconds) {
    if (rising_ && clock_ >= player_.duration()) {
        if (const Clip* idle = findGaitClip(*character_, Gait::Idle)) {
            play(*idle, true);
        }
        rising_.reset();
    }
    clock_ += seconds;
    Pose pose = clipPose();
    const float way = reachSeconds * def_->scale.time();
    std::erase_if(reaches_, [&](const Reaching& reach) { return reach.elapsed > reach.seconds + 2 * way; });
    for (Reaching& reach : reaches_) {
        reach.elapsed += seconds;
        const float weight =
            glm::smoothstep(0.0F, way, std::min(reach.elapsed, reach.seconds + 2 * way - reach.elapsed));
        const Vec3 target = reach.bone == none ? reach.point : pose[reach.bone] * reach.point;
        // It fails only for a chain that an edit has just removed.
        static_cast<void>(reachFor(*def_, pose, {reach.chain, target, weight}, &reach.state));
    }
    insist(flinch_.apply(pose, seconds));
    return pose;
}

void Performer::cue(const Clip* clip, bool loops, const Transform& modelFromClip) {
    const Scales before = scales();
    leftHidden_.clear();
    for (int bone = 0; bone < std::ssize(before); ++bone) {
        const auto scalesIt = [&](const Track& track) {
            return track.bone == originalOf(*character_, bone) && !track.scales.empty();
        };
        if (before[bone] == Vec3(0) && (clip == nullptr || std::ranges::none_of(clip->tracks, scalesIt))) {
            leftHidden_.push_back(bone);
        }
    }
    player_ = ClipPlayer(*character_, *def_, clip, loops);
    startTime_ = clock_ = 0;
    modelFromClip_ = modelFromClip;
    drift_ = Vec3(0);
    fade_.reset();
    rising_.reset();
}

void Performer::play(const Clip& clip, bool loops) {
    const Pose now = clipPose();
    const int root = def_->bodies[0].bone;
    const Transform start = samplePose(*character_, clip, 0)[root];
    Transform place = levelMove(start, now[root]);
    if (def_->assembly.planar) {
        // Its root may be upside down, which is no turn about Y.
        place.rotation = (start.rotation * axisZ).z * (now[root].rotation * axisZ).z > 0 ? noRotation : planarFlip;
        place.position = (now[root].position - place.rotation * start.position) * axisX;
    }
    place.position.y = modelFromClip_.position.y;
    cue(&clip, loops, place);
    fade_ = PoseBlend(*def_, now, clipPose());
}

Result<bool> Performer::getUp(const Pose& fallen, float floor) {
    return findGetUpClips(*character_, *def_).and_then([&](const GetUpClips& clips) {
        holds_.clear();
        const auto startOf = [&](const Clip* clip) {
            return clip != nullptr ? held(samplePose(*character_, *clip, 0)) : Pose();
        };
        return GetUpBlend::plan(*def_, fallen, startOf(clips.faceUp), startOf(clips.faceDown), floor)
            .map([&](const GetUpBlend& blend) {
                cue(blend.faceUp() ? clips.faceUp : clips.faceDown, false, blend.modelFromClip());
                rising_ = blend;
                reaches_.clear();
                flinch_.reset();
                return blend.faceUp();
            });
    });
}

void Performer::reach(const std::string& chain, int bone, const Vec3& point, float seconds) {
    reaches_.push_back({chain, bone, point, seconds});
}

} // namespace ragsmith
