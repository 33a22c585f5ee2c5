#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace ragsmith {

/// Null, with `errno` set, if it cannot be opened.
std::FILE* openToRead(const std::filesystem::path& path);

/// Writes the new file `temporary`, waits until its bytes would survive a power cut, and puts it in the place of
/// `target`, which is in the same folder. A failure leaves no file behind.
std::error_code writeAndRename(const std::filesystem::path& temporary, const std::filesystem::path& target,
                               std::string_view bytes);

/// Runs `work`, which may try to remove the folder's temporary files, only if it cannot remove one that is in use.
void withLeftovers(const std::filesystem::path& folder, const std::function<void()>& work);

/// Absolute, with its links resolved and, on Windows, in the letter case that the disk has. It need not exist.
std::filesystem::path realPath(const std::filesystem::path& path);

/// Where `reference` leads from `folder`, with no "." and "..". Unlike `std::filesystem`, it keeps a network share.
std::filesystem::path pathFrom(const std::filesystem::path& folder, const std::filesystem::path& reference);

/// The reverse, with forward slashes. It is absolute where the two are on different drives or shares.
std::string referenceTo(const std::filesystem::path& file, const std::filesystem::path& folder);

/// With `*` and `?` as wildcards, in any letter case; `*` also matches a slash. A folder's pattern matches all in it.
bool matchesPattern(const std::string& pattern, const std::string& path);

} // namespace ragsmith
