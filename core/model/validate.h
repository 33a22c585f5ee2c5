#pragma once

#include "core/base/result.h"
#include "core/model/assembly.h"

namespace ragsmith {

/// Finds the first value out of range, NaN, empty shape, repeated or unknown name, or joint that does not lead from
/// an earlier body to a later one. The error's place is a JSON pointer.
Result<> validate(const Assembly& assembly);

} // namespace ragsmith
