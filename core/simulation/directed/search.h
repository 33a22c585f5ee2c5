#pragma once

#include "core/simulation/directed/ending.h"
#include "core/simulation/simulation.h"

namespace ragsmith {

/// Searches seeds, timing and small pushes for deaths that end at a goal. Returns one to four unlike takes, best first;
/// those that miss the goal come last. The takes do not depend on `threads`, of which 0 is one for each core.
/// `progress` is called on this thread. It fails for a scenario in which the character does not fall.
Result<std::vector<Take>> directDeath(const Character& character, const Assembly& ragdoll, const Scenario& scenario,
                                      const Goal& goal, const Progress& progress = unwatched, unsigned threads = 0);

} // namespace ragsmith
