#pragma once

#include "core/authoring/fit/layout.h"
#include "core/authoring/fit/solid.h"

namespace ragsmith {

/// The skin that one body must stand for, in model space.
struct Patch {
    std::vector<Vec3> points;      ///< A few hundred, spread evenly.
    std::vector<Sphere> core;      ///< Along the bone. The solids should hold them, also where the skin is one-sided.
    float floor = 0;               ///< The y that no solid should reach below.
    float area = 0;                ///< m²
    float leastHalf = 0;           ///< Metres: no solid gets thinner than twice this.
    bool symmetric = false;        ///< The points are their own mirror image, and a solid that is so stays so.
    std::vector<Solid> neighbours; ///< Of the bodies around it. What lies inside them is out of sight.
};

/// With no neighbours yet. The skin of the member's mirror image counts too.
Patch makePatch(const Layout& layout, int member);

} // namespace ragsmith
