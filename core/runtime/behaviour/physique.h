#pragma once

#include "core/base/result.h"
#include "core/runtime/rig/definition.h"

#include <array>

namespace ragsmith {

/// An arm or a leg. It may lack its middle or its end, and then reaches with what it has.
struct Limb {
    int top = none;    ///< The upper arm or the thigh.
    int middle = none; ///< Only if its joint is a hinge.
    int end = none;    ///< The hand or the foot.
    int last = none;   ///< The lowest of these that there is.
    float side = 1;    ///< 1 toward +X, which is the left, and -1 for the other.

    // In model space, in the reference pose.
    Vec3 root{0}; ///< The shoulder or the hip.
    Vec3 tip{0};  ///< The wrist or the ankle, or else the far end of `last`.
    float length = 0;
};

/// What a leg stands on: a rectangle, in the frame of its last body.
struct Sole {
    Transform frame;  ///< At its centre. Y is up and Z is ahead when it lies flat.
    Vec2 half{0};     ///< Across and along.
    float height = 0; ///< Of the leg's tip over it.
};

/// A figure's parts, as the behaviours use them. It is found by role, so it holds for any rig.
struct Physique {
    explicit Physique(const RagdollDef& def);

    /// The error says what the figure lacks.
    Result<> allows(Behaviour behaviour) const;

    bool planar = false;
    bool upright = false;   ///< It has a pelvis on two legs.
    std::vector<Limb> legs; ///< Left and right, or four.
    std::vector<Sole> soles;
    std::vector<Limb> arms;
    std::vector<int> trunk; ///< From the root up.
    std::vector<int> neck;  ///< With the head last.

    /// Per body: the one of the trunk that it hangs from, or itself if it is of the trunk or a leg.
    std::vector<int> bearers;
};

} // namespace ragsmith
