#pragma once

#include "core/model/assembly.h"

namespace ragsmith {

/// Two bodies, the earlier one first.
using IndexPair = std::array<int, 2>;

/// The pairs whose shapes overlap in the reference pose, whether they collide or not.
std::vector<IndexPair> findOverlaps(const Assembly& assembly);

} // namespace ragsmith
