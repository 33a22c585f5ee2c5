#pragma once

#include "core/runtime/ragdoll.h"

#include <cstdint>

namespace ragsmith {

/// Metres from the floor up to the lowest point of a body's shapes.
float heightAboveFloor(const Ragdoll& ragdoll, int body);

/// Takes the balance from a ragdoll. Rigid bodies can stand, sit or kneel for ever, where a limp body would slump.
class Collapse {
public:
    /// Nudges a ragdoll that was just activated: its legs buckle, it leans and slumps, as the seed picks.
    void begin(Ragdoll& ragdoll, uint32_t seed);

    /// Before each step: if the figure has stalled with its trunk propped up, presses it gently over to one side.
    void keepFalling(Ragdoll& ragdoll, float seconds);

private:
    bool isPropped(const Ragdoll& ragdoll) const;

    int chest_ = none;        ///< The top of a humanoid's trunk.
    float proppedHeight_ = 0; ///< Metres under the root body that count as held up.
    float time_ = 0;
    float pressedFor_ = 0;
    float side_ = 0; ///< 1 toward the figure's left, -1 toward its right, 0 until it first stalls.
};

} // namespace ragsmith
