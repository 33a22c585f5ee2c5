#pragma once

#include "core/runtime/ragdoll_def.h"

#include <span>

namespace ragsmith {

/// Puts each prop that has a grip where that says, and turns the limbs within their limits so that the extra joints
/// close, as a left hand does on a rifle. Call it on each animated pose in model space, before that is drawn or given
/// to a ragdoll. With that ragdoll's `holds()`, a limb lets go once its joint is cut. A pose of the wrong length or a
/// bad value is an error and changes nothing.
Result<> applyHolds(const RagdollDef& def, std::span<Transform> pose, std::span<const float> holds = {});

} // namespace ragsmith
