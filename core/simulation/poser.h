#pragma once

#include "core/simulation/simulation.h"

#include <map>

// Poses with no physics.
namespace ragsmith {

/// Every body on its bone.
Frame frameOfPose(const Skeleton& skeleton, const Assembly& ragdoll, Pose pose);

/// By a body's name: its rotation in the frame of its parent body. It does not depend on the joint's frames.
using Turns = std::map<std::string, Quat>;

/// The entry of `Turns` that gives a joint this rotation.
Quat turnFor(const Joint& joint, const Quat& rotation);

/// Turns the named bodies about their pivots, with all that hangs from them. The bones follow as in a game.
Frame turned(const Skeleton& skeleton, const Assembly& ragdoll, Frame frame, const Turns& turns);

/// What straightens a humanoid's arms and legs into a T-pose. Empty for a creature, and where the root is on a limb.
Turns tPoseTurns(const Assembly& ragdoll);

} // namespace ragsmith
