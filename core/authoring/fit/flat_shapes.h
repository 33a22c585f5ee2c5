#pragma once

#include "core/authoring/fit/layout.h"

namespace ragsmith {

struct Bulk {
    std::vector<Shape> shapes; ///< In model space.
    float volume = 0;          ///< m³
};

/// Of a member of a 2D character: the rig's bounding boxes where they stand for its art, or else the art's outline, in
/// convex pieces. With `capsule`, one capsule of the same spread. It weighs as if it were half as thick as it is wide.
Bulk fitFlatShapes(const Layout& layout, int member, bool capsule);

} // namespace ragsmith
