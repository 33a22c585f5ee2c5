#pragma once

#include "app/cli/batch/cast.h"

#include <nlohmann/json.hpp>

namespace ragsmith::cli {

/// What is the same for every file of a batch.
struct Recipe {
    const BatchOptions& options;
    Folders folders;
    std::optional<Profile> donor;
};

/// What a worker gives back. It writes nothing itself, so ending it at any moment is safe.
struct Product {
    Json entry;                                 ///< Of the report.
    std::map<std::string, std::string> outputs; ///< Bytes by path.
    std::map<std::string, std::string> inputs;  ///< Digests by path, of the files that it was made from.
    std::string picture;                        ///< JPEG, or empty.
    bool copied = false;                        ///< The profile is made from the member's origin.
};

/// `targetIsCopy`: the target is just as a batch made it from the origin, so nothing is lost by making it again.
Product runJob(const CastMember& member, const Recipe& recipe, bool targetIsCopy);

/// Relative to the folder that it is in, if it is in one of the two.
std::string shownPath(const std::filesystem::path& file, const Folders& folders);

} // namespace ragsmith::cli
