#pragma once

#include "core/base/result.h"
#include "core/simulation/scenario.h"

namespace ragsmith {

/// What a character falls on, in model space.
struct Stage {
    float floor = 0;             ///< The height of the endless floor under it all.
    std::vector<Box> blocks;     ///< Fixed.
    std::vector<Box> crates;     ///< Loose, as they stand at the start.
    std::vector<Vec3> triangles; ///< Of the user's mesh, three corners each.
};

/// `size` is the character's over a 1.8 m human's, and `footprint` how far it reaches behind and ahead.
/// `forward` is +Z, or for a planar character lies along X.
Result<Stage> buildStage(const Scenario& scenario, float size, const Vec2& footprint, const Vec3& forward = axisZ);

} // namespace ragsmith
