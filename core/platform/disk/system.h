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
/// `target`, which is in the same folder. A failure leaves no file behind, and is `text_file_busy` if another program
/// holds the target.
std::error_code writeAndRename(const std::filesystem::path& temporary, const std::filesystem::path& target,
                               std::string_view bytes);

/// Runs `work`, which may try to remove the folder's temporary files, only if it cannot remove one that is in use.
void withLeftovers(const std::filesystem::path& folder, const std::function<void()>& work);

/// Absolute, with its links resolved and, on Windows, in the letter case that the disk has. It need not exist. A
/// drive letter that stands for a share or a folder is kept.
std::filesystem::path realPath(const std::filesystem::path& path);

/// In the real path of its folder, under its name on the disk. A file that is a link is not followed.
std::filesystem::path inRealFolder(const std::filesystem::path& file);

/// Two paths that give the same key would be one file, were they made: Windows ignores letter case.
std::filesystem::path keyOf(const std::filesystem::path& path);

/// Whether no file can have that path: on Windows, one with a device's name or with a forbidden letter.
bool isImpossible(const std::filesystem::path& path);

/// By a dot before its name or, on Windows, also by its attribute.
bool isHidden(const std::filesystem::path& path);

/// On Windows, also a junction.
bool isLink(const std::filesystem::path& path);

/// Where `reference` leads from `folder`, with no "." and "..". Unlike `std::filesystem`, it keeps a network share.
std::filesystem::path pathFrom(const std::filesystem::path& folder, const std::filesystem::path& reference);

/// The reverse, with forward slashes. It is absolute where the two are on different drives or shares.
std::string referenceTo(const std::filesystem::path& file, const std::filesystem::path& folder);

/// With `*` and `?` as wildcards, in any letter case; `*` also matches a slash. A folder's pattern matches all in it.
bool matchesPattern(const std::string& pattern, const std::string& path);

} // namespace ragsmith
