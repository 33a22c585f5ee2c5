#pragma once

#include "viewport/scene/scene.h"

namespace ragsmith {

inline constexpr Color extraJointColor{1, 0.4F, 0.75F, 1};
inline constexpr Color strandColor{0.4F, 0.9F, 0.6F, 1};

/// The same for a name in any profile.
Color zoneColor(std::string_view zone);

/// A dot at each end and a line between, which is faint while a strap is slack.
void addExtraJoints(Scene& scene, const Assembly& ragdoll, const Frame& frame);

/// Each link at the thickness that it keeps from the body.
void addStrands(Scene& scene, const Skeleton& skeleton, const Assembly& ragdoll, const Pose& pose,
                const std::vector<int>& selectedBones);

} // namespace ragsmith
