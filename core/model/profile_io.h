#pragma once

#include "core/base/result.h"
#include "core/model/profile.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace ragsmith {

inline constexpr int profileVersion = 1;

/// An error's place is a line or a JSON pointer. Each unknown field adds a warning.
Result<Profile> parseProfile(std::string_view text, Diagnostics* warnings = nullptr);
Result<Profile> loadProfile(const std::filesystem::path& path, Diagnostics* warnings = nullptr);

/// Stable key order and shortest numbers: parsing the text and formatting it again changes no byte.
std::string formatProfile(const Profile& profile);

/// Atomic. Refuses a profile that could not be loaded again.
Result<> saveProfile(const Profile& profile, const std::filesystem::path& path);

} // namespace ragsmith
