#pragma once

#include "core/base/result.h"
#include "core/character/character.h"

#include <filesystem>
#include <stop_token>

namespace ragsmith {

struct Worker;
/// What `readModel` asks. A program that reads models gives it to `startProgram`.
extern const Worker modelReader;

/// Reads a model file in a child process, so that a crash or a hang of the reader is an error like any other.
/// The character is in its true bind pose and still in the file's scene space. A file with no rig is read too.
/// `skins` are as in `Source`.
Result<Character> readModel(const std::filesystem::path& path, Diagnostics& warnings, const std::stop_token& stop = {},
                            const std::vector<std::string>& skins = {});

/// Whether a ".json" file holds a Spine skeleton, by its words. The ending alone does not tell it from a profile.
bool isSpineFile(const std::filesystem::path& path);

bool isBlendFile(const std::filesystem::path& path);

/// The endings of model files, in lower case with their dot; ".mesh.xml" has two. ".blend" is among them only where
/// Blender is installed. `readModel` tries other files too.
std::vector<std::string> modelExtensions();

} // namespace ragsmith
