#pragma once

#include "core/model/joint_limit.h"
#include "core/model/shape.h"

#include <array>

namespace ragsmith {

/// The words for these values in files and on the command line, in the order of each enum. They use `to_array`
/// because gcc 12 forgets in some files that a deduced `std::array` is constant, and MinGW then cannot link them.
inline constexpr auto axisNames = std::to_array({"+x", "-x", "+y", "-y", "+z", "-z"});
inline constexpr auto detailNames = std::to_array({"low", "standard", "full"});
inline constexpr auto propModeNames = std::to_array({"fixed", "swing", "drop"});
inline constexpr auto chainKindNames = std::to_array({"leg", "arm", "wing", "neck", "tail", "hair", "rides"});
inline constexpr auto qualityNames = std::to_array({"game", "high"});
inline constexpr auto followModeNames = std::to_array({"bend", "twist", "attach"});
inline constexpr auto shapeUseNames = std::to_array({"both", "physics", "queries"});
inline constexpr auto extraJointTypeNames = std::to_array({"ball", "fixed", "strap"});
inline constexpr auto controlNames = std::to_array({"animated", "powered", "limp"});
inline constexpr auto behaviourNames = std::to_array({"balance", "catch-fall", "protect-head", "windmill", "writhe"});

/// A joint's `type` in a profile, in the variant's order.
inline constexpr auto jointTypeNames = std::to_array({"hinge", "swing_twist", "fixed"});

inline const char* typeName(const JointLimit& limit) {
    return jointTypeNames[limit.index()];
}

/// A shape's `type` in a profile, in the variant's order.
inline constexpr auto shapeTypeNames = std::to_array({"capsule", "sphere", "box", "hull"});

inline const char* typeName(const Shape& shape) {
    return shapeTypeNames[shape.index()];
}

} // namespace ragsmith
