#pragma once

#include "core/base/transform.h"

#include <array>
#include <optional>

namespace ragsmith {

enum class Face { Up, Down };
inline constexpr auto faceNames = std::to_array({"up", "down"});

/// Where and how a body is to come to rest, in model space.
struct Goal {
    Vec2 place{0}; ///< X and Z of the root body's bone.
    std::optional<Face> face;
    std::optional<float> headingDeg; ///< Of the way from pelvis to head: about +Y, from +Z toward +X.

    bool operator==(const Goal&) const = default;
};

inline constexpr float farthestGoal = 1000; ///< Metres along each axis.

} // namespace ragsmith
