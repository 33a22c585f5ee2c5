#pragma once

#include "core/export/engines/losses.h"

#include <set>

namespace ragsmith::engines {

/// Babylon's loader gives each collision system of a glTF file one bit of a mask.
inline constexpr int mostSystems = 32;

/// A system has the name of one of its bodies.
struct CollisionFilter {
    std::string system;
    std::set<std::string> refused; ///< Empty only where no body refuses its system either, so it needs no filter.
};

/// Per body, in at most `mostSystems` systems. Past that many bodies, jointed pairs are left to their joints.
std::vector<CollisionFilter> collisionFilters(const Assembly& assembly, Losses& losses);

} // namespace ragsmith::engines
