#pragma once

#include "core/model/assembly.h"

namespace ragsmith {

/// What physics sees: no shapes that are only for queries, and each prop bound where its grip has it.
Assembly physicalOf(Assembly assembly);

} // namespace ragsmith
