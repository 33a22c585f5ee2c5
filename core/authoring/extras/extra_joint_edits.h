#pragma once

#include "core/model/assembly.h"

namespace ragsmith {

/// Between the middles of two bodies, or from the far half of a prop. A strap is as long as they are apart, and the
/// bodies of any other no longer collide.
void addExtraJoint(Assembly& assembly, int first, int second, ExtraJointType type);

/// One that becomes a strap gets a length, and any other loses it.
void setExtraJointType(Assembly& assembly, int index, ExtraJointType type);

/// Those that have an end on the body.
std::vector<int> extraJointsOf(const Assembly& assembly, int body);

/// `name`, with a number if a joint or an extra joint has it.
std::string unusedJointName(const Assembly& assembly, const std::string& name);

} // namespace ragsmith
