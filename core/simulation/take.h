#pragma once

#include "core/character/character.h"
#include "core/runtime/skin_piece.h"
#include "core/simulation/stage.h"

#include <memory>

namespace ragsmith {

inline constexpr float framesPerSecond = 60;

/// The frame nearest to a time of 0 or more seconds.
inline size_t frameAt(float seconds) {
    return size_t(std::lround(seconds * framesPerSecond));
}

inline float timeOf(size_t frame) {
    return float(frame) / framesPerSecond;
}

/// One instant, in model space.
struct Frame {
    Pose pose;                                            ///< Per bone.
    std::vector<Transform> bodies;                        ///< Per body of the profile: where its `bind` frame is now.
    std::vector<Transform> crates;                        ///< Per crate of the stage: its centre and rotation.
    Scales scales;                                        ///< Per bone, or empty.
    std::shared_ptr<const std::vector<SkinPiece>> pieces; ///< Null while it is whole.
};

/// What was measured in one frame.
struct Reading {
    float jointGap = 0; ///< Metres between the two pivots of the worst joint.
    float pastLimitDeg = 0;
    float energy = 0;                        ///< Joules, kinetic and above the stage's floor.
    std::optional<std::array<Vec3, 2>> grip; ///< The point that is held, and where it is pulled to.
    float groundDepth = 0;                   ///< Metres, as in `Measures`.
    int gapJoint = none;                     ///< Where each is worst.
    int pastLimitJoint = none;
    int deepestBody = none;
};

/// The worst values of a run so far.
struct Measures {
    float jointGap = 0;
    float pastLimitDeg = 0;
    float groundDepth = 0;         ///< Metres of a simulated shape inside the stage.
    std::optional<float> restTime; ///< Seconds after which the body has lain still.
    float assistForce = 0;         ///< Newtons from outside with which a behaviour has steadied it, at most.
    float assistImpulse = 0;       ///< N·s of that in all, whatever its direction.
};

/// Something that happened, for a timeline.
struct Mark {
    enum class Kind { Shot, Death, Landing, Break, Rest, Other };

    float time = 0; ///< Seconds.
    Kind kind = Kind::Other;
    std::string label;
    std::optional<std::array<Vec3, 2>> path; ///< Of a shot: from where it came to where it struck.
};

/// A recorded run. The first frame is the hand-over.
struct Take {
    std::vector<Frame> frames;
    Measures measures;
    std::vector<Reading> readings; ///< Per frame.
    std::vector<Mark> marks;       ///< By time.
    Scenario scenario;             ///< For this character, with all that was done to it while it ran.
    std::shared_ptr<const Stage> stage;
    int failedBody = none; ///< Its state ceased to be finite, and the ragdoll has stood still since.

    float seconds() const { return frames.empty() ? 0 : timeOf(frames.size() - 1); }
};

struct NamedTake {
    std::string name;
    Take take;
};

/// Says in an error which take it is of.
inline Diagnostic inTake(Diagnostic error, const std::string& name) {
    error.cause = "in the take \"" + name + "\", " + error.cause;
    return error;
}

/// What gives the same frames again, and no more of them.
inline Scenario replayOf(const Take& take) {
    Scenario scenario = take.scenario;
    scenario.seconds = take.seconds();
    return scenario;
}

} // namespace ragsmith
