#pragma once

#include "core/authoring/fit/layout.h"

namespace ragsmith {

/// The bodiless bones that must do more than ride on their parent. `bodies` are the layout's members.
std::vector<Follower> findFollowers(const Skeleton& skeleton, const FleshTree& tree, const BodyPlan& plan,
                                    const Layout& layout, const std::vector<Body>& bodies);

} // namespace ragsmith
