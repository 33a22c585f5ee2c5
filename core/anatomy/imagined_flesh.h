#pragma once

#include "core/anatomy/body_plan.h"

namespace ragsmith {

/// A plausible skin for a skeleton that has none: a tube about each major bone, of human build for a humanoid.
Flesh imagineFlesh(const FleshTree& tree, const BodyPlan& plan);

} // namespace ragsmith
