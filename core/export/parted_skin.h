#pragma once

#include "core/model/profile.h"
#include "core/simulation/take.h"

namespace ragsmith {

/// A character and its takes, such that ordinary skinning parts the skin at every cut.
struct PartedSkin {
    Character character;
    std::vector<NamedTake> takes; ///< With poses and scales alone.
};

/// Each triangle goes to the side of the cuts that has most of its weight. Its weights on the bones of another side go
/// to stand-ins: added bones, which follow those until the cut and then ride on the stump. Nothing if no take has a
/// cut.
std::optional<PartedSkin> partAtCuts(const Character& character, const Source& source,
                                     std::span<const NamedTake> takes);

} // namespace ragsmith
