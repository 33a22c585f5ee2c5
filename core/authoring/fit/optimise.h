#pragma once

#include "core/authoring/fit/patch.h"

namespace ragsmith {

struct Optimum {
    Solid solid;
    float error = 0; ///< Metres: the mean distance from skin to solids, plus that from solids to skin.
};

/// Moves and sizes a solid to bring the error down. `others` are the body's other solids; they stay as they are.
Optimum optimise(const Solid& start, const Patch& patch, std::span<const Solid> others, int iterations);

} // namespace ragsmith
