#pragma once

#include "core/model/joint_limit.h"
#include "core/model/shape.h"

#include <array>

namespace ragsmith {

/// The words for these values in files and on the command line, in the order of each enum.
inline constexpr std::array axisNames{"+x", "-x", "+y", "-y", "+z", "-z"};
inline constexpr std::array detailNames{"low", "standard", "full"};
inline constexpr std::array propModeNames{"fixed", "swing", "drop"};
inline constexpr std::array chainKindNames{"leg", "arm", "wing", "neck", "tail", "hair", "rides"};
inline constexpr std::array qualityNames{"game", "high"};
inline constexpr std::array followModeNames{"bend", "twist", "attach"};
inline constexpr std::array shapeUseNames{"both", "physics", "queries"};
inline constexpr std::array extraJointTypeNames{"ball", "fixed", "strap"};
inline constexpr std::array controlNames{"animated", "powered", "limp"};
inline constexpr std::array<const char*, 5> behaviourNames{"balance", "catch-fall", "protect-head", "windmill",
                                                           "writhe"};

/// A joint's `type` in a profile, in the variant's order.
inline constexpr std::array jointTypeNames{"hinge", "swing_twist", "fixed"};

inline const char* typeName(const JointLimit& limit) {
    return jointTypeNames[limit.index()];
}

/// A shape's `type` in a profile, in the variant's order.
inline constexpr std::array shapeTypeNames{"capsule", "sphere", "box", "hull"};

inline const char* typeName(const Shape& shape) {
    return shapeTypeNames[shape.index()];
}

} // namespace ragsmith
