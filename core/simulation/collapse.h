#pragma once

#include "core/runtime/ragdoll.h"

#include <cstdint>

namespace ragsmith {

/// Metres from the floor up to the lowest point of a body's shapes.
float heightAboveFloor(const Ragdoll& ragdoll, int body);

/// Takes the balance from a ragdoll that was just activated: its legs buckle and it leans, as the seed picks.
void nudge(Ragdoll& ragdoll, uint32_t seed);

} // namespace ragsmith
