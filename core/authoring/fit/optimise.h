#pragma once

#include "core/authoring/fit/solid.h"

namespace ragsmith {

/// The skin that one body must stand for, in model space.
struct Patch {
    std::vector<Vec3> points;      ///< A few hundred, spread evenly.
    float area = 0;                ///< m²
    float leastHalf = 0;           ///< Metres: no solid gets thinner than twice this.
    bool symmetric = false;        ///< The points are their own mirror image, and a solid that is so stays so.
    std::vector<Solid> neighbours; ///< Of the bodies around it. What lies inside them is out of sight.
};

struct Optimum {
    Solid solid;
    float error = 0; ///< Metres: the mean distance from skin to solids, plus that from solids to skin.
};

/// Moves and sizes a solid to bring the error down. `others` are the body's other solids; they stay as they are.
Optimum optimise(const Solid& start, const Patch& patch, std::span<const Solid> others, int iterations);

} // namespace ragsmith
