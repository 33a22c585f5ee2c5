#pragma once

#include <string_view>

namespace ragsmith {

/// A file of `resources/` that the build compiled in, such as "anatomy/humanoid.json". The name must exist.
std::string_view embeddedResource(std::string_view name);

} // namespace ragsmith
