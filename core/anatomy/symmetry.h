#pragma once

#include "core/anatomy/flesh_tree.h"

namespace ragsmith {

/// Two branches that are each other's mirror image in build, whatever their pose.
struct BranchPair {
    std::array<int, 2> roots{}; ///< The first lies toward `Symmetry::lateral`.
    Vec3 middle{0};             ///< Between their first joints that stand apart.
    Vec3 across{0};             ///< From the second's joint to the first's.
    Vec3 farEnd{0};             ///< Between their ends.
    float reach = 0;            ///< Of the shorter. A chain that curls up counts for less than its length.
    float likeness = 0;         ///< Up to 1.
    int lacking = none; ///< Which of `roots` is only a stump. If there is not even that, both are the whole limb.

    int wholeRoot() const { return roots[lacking == 0 ? 1 : 0]; }
};

struct Symmetry {
    std::vector<BranchPair> pairs; ///< None lies inside another.
    Vec3 lateral{1, 0, 0};         ///< Toward the left or the right. Meaningless with no pairs.

    bool isSided(const FleshTree& tree, int bone) const;
};

Symmetry findSymmetry(const FleshTree& tree);

/// Long branches on one side that have no match on the other, longest first. Each is measured as if it had one.
std::vector<BranchPair> findLoneLimbs(const FleshTree& tree, const Symmetry& symmetry);

} // namespace ragsmith
