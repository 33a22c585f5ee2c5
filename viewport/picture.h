#pragma once

#include "core/model/profile.h"
#include "core/simulation/simulation.h"

#include <string>

namespace ragsmith {

/// The bytes of a PNG file: a strip of frames of the take, the first with the ragdoll's shapes. Needs no display.
Result<std::string> renderStrip(const Character& character, const Profile& profile, const Take& take);

} // namespace ragsmith
