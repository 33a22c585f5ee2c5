#pragma once

#include "core/anatomy/cutout/parts.h"
#include "core/anatomy/humanoid_roles.h"

namespace ragsmith {

/// How a 2D character is built. All bones are major ones.
struct CutoutBuild {
    std::vector<int> trunk; ///< From the central part to the head.
    bool hasHead = false;
    bool headless = false;              ///< The trunk ends where a head would sit that has no art.
    std::vector<std::vector<int>> legs; ///< Each from the trunk outward.
    std::vector<std::vector<int>> others;
    bool facesLeft = false;
    bool frontal = false;
};

/// `forward` is the user's word.
CutoutBuild findCutoutBuild(const FleshTree& tree, const CutoutParts& parts, std::optional<Axis> forward);

/// Empty unless it stands upright on two legs. Where names do not tell left from right, the draw order does.
Roles findCutoutRoles(const FleshTree& tree, const CutoutParts& parts, const CutoutBuild& build);

} // namespace ragsmith
