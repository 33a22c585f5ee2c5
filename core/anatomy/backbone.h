#pragma once

#include "core/anatomy/symmetry.h"

namespace ragsmith {

/// The longest run of unpaired bones through a creature.
struct Backbone {
    std::vector<int> bones; ///< From the nose to the end of the tail. It may pass through the root, against the tree.
    Vec3 nose{0};
    Vec3 tailEnd{0};
    float certainty = 0; ///< That the two ends are not swapped: 0 is a toss, 1 a clear sign.
};

Backbone findBackbone(const FleshTree& tree, const Symmetry& symmetry);

} // namespace ragsmith
