#pragma once

#include "core/simulation/actor.h"

namespace ragsmith {

/// Writes a run into its take. A clip may itself pass a limit or dip into the ground. That is no fault of the physics,
/// so only what comes on top of it is measured.
class Recorder {
public:
    /// Adds the present moment: its frame, what is measured in it, and the marks of what has happened.
    void record(Take& take, Actor& actor, const StageWorld& stage);

    /// Only the marks of what the actor has done, at the time of the take's last frame.
    static void recordDeeds(Take& take, Actor& actor);

private:
    float degreesPastLimit(Actor& actor, int joint);

    // The least since the animation last had a say.
    std::vector<float> inheritedDeg_; ///< Per joint.
    float inheritedDepth_ = INFINITY;
    float swingStillFor_ = INFINITY; ///< Seconds.
};

} // namespace ragsmith
