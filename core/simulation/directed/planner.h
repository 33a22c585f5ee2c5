#pragma once

#include "core/simulation/directed/ending.h"
#include "core/simulation/directed/variant.h"

#include <span>

namespace ragsmith {

/// A variant that has been played.
struct Attempt {
    Variant variant;
    Ending ending;
    Miss miss;
    size_t frames = 0;       ///< That it cost.
    bool fell = false;       ///< Otherwise its ending means nothing.
    std::vector<Vec3> limbs; ///< Where each body lies, from the root. Empty if it was given up before it had ended.
};

/// Picks what to try next from how earlier attempts have missed. It simulates nothing.
struct Planner {
    Goal goal;
    Scale scale;
    bool planar = false;
    uint32_t seed = 0; ///< The scenario's own.

    /// The first is the scenario as it is. The same arguments give the same variant.
    Variant plan(uint32_t index, std::span<const Attempt> known) const;
};

} // namespace ragsmith
