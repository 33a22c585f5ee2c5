#pragma once

#include "core/runtime/ragdoll_def.h"

#include <array>
#include <span>

namespace ragsmith {

struct ReachGoal {
    std::string_view chain;
    Vec3 target{0};          ///< In model space.
    float weight = 1;        ///< 0 to 1: how far each joint goes from the pose toward the solution.
    std::optional<Vec3> tip; ///< In the frame of the chain's last body. Otherwise three quarters along that body.
};

/// The last solution of one reach. Keep it from frame to frame, and the limb moves smoothly; empty it for a new reach.
struct ReachState {
    std::array<Quat, 24> rotations{}; ///< Of the joints from the tip on. Of a longer chain, only these move.
    bool solved = false;
};

/// Turns a chain's joints, within their limits, so that its tip comes as near to the target as it can. Other bones stay
/// as they are. Draw the pose, or give it to `Ragdoll::animate` for the drives to follow. Returns the metres that the
/// solution falls short. An unknown chain, a pose of the wrong length or a bad value is an error and changes nothing.
Result<float> reachFor(const RagdollDef& def, std::span<Transform> pose, const ReachGoal& goal,
                       ReachState* state = nullptr);

} // namespace ragsmith
