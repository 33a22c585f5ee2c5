#pragma once

#include "core/simulation/actor.h"

namespace ragsmith {

/// Adds the present moment to a take: its frame, what is measured in it, and the marks of what has happened.
void record(Take& take, Actor& actor, const StageWorld& stage);

/// Only the marks of what the actor has done, at the time of the take's last frame.
void recordDeeds(Take& take, Actor& actor);

} // namespace ragsmith
