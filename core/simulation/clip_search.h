#pragma once

#include "core/character/character.h"
#include "core/runtime/ragdoll_def.h"
#include "core/simulation/scenario.h"

// What a character's clips are good for.
namespace ragsmith {

/// The plainest clip whose name says that gait, or null.
const Clip* findGaitClip(const Character& character, Gait gait);

/// Whether the name says that the clip walks or runs, in any direction.
bool namesTravel(const Clip& clip);

/// m/s at which the ground passes under a clip that runs on the spot, judged by whichever body is lowest.
Vec3 groundVelocity(const Character& character, const RagdollDef& def, const Clip& clip);

struct GetUpClips {
    const Clip* faceUp = nullptr;
    const Clip* faceDown = nullptr;
};

/// Those that the profile names, or else those that say so and start lying down. It fails where there is neither.
Result<GetUpClips> findGetUpClips(const Character& character, const RagdollDef& def);

} // namespace ragsmith
