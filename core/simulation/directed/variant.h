#pragma once

#include "core/runtime/rig/scale.h"
#include "core/simulation/scenario.h"

#include <array>

// What a search may change in a scenario. Times and speeds are for a character of 1.8 m.
namespace ragsmith {

struct Nudge {
    float lag;     ///< Seconds after the death.
    float fastest; ///< m/s.
};

/// The first goes with the fatal blow and picks the way that the body tips. The second comes once the legs have given
/// way, when the body is moving fast enough to hide it.
inline constexpr std::array<Nudge, 2> nudges{{{0, 1}, {0.3F, 0.75F}}};

inline constexpr float longestDelay = 0.25F; ///< Seconds.

struct Variant {
    uint32_t seed = 0;
    float delay = 0;                          ///< Of all events, as a share of the longest, from -1 to 1.
    std::array<Vec2, nudges.size()> pushes{}; ///< X and Z, as shares of each nudge's fastest.
};

/// `scenario` has been scaled to the character. The nudges of an earlier search are replaced, so they never add up.
Scenario varied(Scenario scenario, const Variant& variant, Scale scale);

} // namespace ragsmith
