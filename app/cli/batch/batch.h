#pragma once

#include "app/cli/console.h"
#include "core/check/problems.h"

namespace ragsmith::cli {

/// What follows a profile's name, less ".ragdoll.json", in that of its baked scenarios.
inline constexpr const char* bakeExtension = ".deaths.glb";

struct BatchOptions {
    std::string folder;
    std::string output;
    int jobs = 0; ///< 0: one for each core.
    std::vector<std::string> formats;
    std::vector<std::string> scenarios; ///< Names or files.
    std::string donor;
    bool exportOnly = false;
    std::vector<std::string> included; ///< Patterns. Empty: all.
    std::vector<std::string> excluded;
    float timeout = 600; ///< Seconds for one file.
    bool force = false;
    CheckOptions check;
};

ExitCode batch(const Console& console, BatchOptions options);

} // namespace ragsmith::cli
