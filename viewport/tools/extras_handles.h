#pragma once

#include "viewport/tools/handle.h"

namespace ragsmith {

/// Move and turn the active body in its holder. Empty unless it is a prop.
std::vector<Handle> gripHandles(Studio& studio, const Camera& camera);

/// The two ends of each extra joint of the active body.
std::vector<Handle> extraJointHandles(Studio& studio, const Camera& camera);

} // namespace ragsmith
