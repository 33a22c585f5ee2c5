#pragma once

#include "core/anatomy/limb_joints.h"
#include "core/anatomy/symmetry.h"

namespace ragsmith {

/// An upright figure on two legs. Of each pair, the first lies toward `Symmetry::lateral`.
struct Humanoid {
    std::array<Limb, 2> legs;
    std::array<Limb, 2> arms;
    Vec3 up{0, 1, 0}; ///< From the feet to the shoulders.
    Vec3 hips{0};     ///< Between the joints of left and right.
    Vec3 shoulders{0};
    int legHub = none; ///< The bones that the limbs leave.
    int armHub = none;
    float confidence = 0;
};

std::optional<Humanoid> findHumanoid(const FleshTree& tree, const Symmetry& symmetry);

/// For a body in which `findHumanoid` finds none: a figure that lacks an arm, a leg or both legs. A limb that has lost
/// its match joins `symmetry.pairs`.
std::optional<Humanoid> findIncompleteHumanoid(const FleshTree& tree, Symmetry& symmetry);

/// The unpaired branch above the shoulders that carries most flesh, or `none`. `hub` is the bone that the arms leave.
int findHeadBranch(const FleshTree& tree, const Symmetry& symmetry, int hub, const Vec3& shoulders, const Vec3& up);

} // namespace ragsmith
