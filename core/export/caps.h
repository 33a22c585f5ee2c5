#pragma once

#include "core/character/character.h"

namespace ragsmith {

struct SkinTriangle {
    int region = 0; ///< The side of the cuts that it is on.
    std::array<Vertex, 3> corners;
};

/// Closes each side of each seam that goes round a limb, in a mesh and a material called "cut". A cap lies inside the
/// whole skin. A seam across a sheet, such as a cape or a 2D slot, gets none.
void addCaps(Character& character, std::span<const SkinTriangle> triangles);

} // namespace ragsmith
