#pragma once

#include "viewport/tools/handle.h"

namespace ragsmith {

/// The place and the heading of the goal, while there is one. Both arguments outlive the handles and their drags.
std::vector<Handle> goalHandles(Studio& studio, const Camera& camera);

} // namespace ragsmith
