#pragma once

#include "core/base/result.h"
#include "core/model/profile.h"

namespace ragsmith {

/// No number of a profile is larger in size.
inline constexpr float largestNumber = 1e9F;

/// Finds the first value out of range, NaN, empty shape, repeated or unknown name, or joint that does not lead from
/// an earlier body to a later one. The error's place is a JSON pointer.
Result<> validate(const Assembly& assembly);

/// The same, and the parts of a profile that only the tools read.
Result<> validateProfile(const Profile& profile);

} // namespace ragsmith
