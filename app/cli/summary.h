#pragma once

#include "app/cli/console.h"
#include "core/authoring/fit_report.h"
#include "core/base/result.h"

namespace ragsmith::cli {

/// Adds how the character was understood to a command's result and text. Doubtful roles add a notice.
void summariseRig(Project& project, Json& result, std::string& text);

/// Adds the bodies with their joints. `errors` are per body.
void summariseBodies(const Profile& profile, std::span<const std::optional<float>> errors, Json& result,
                     std::string& text);

} // namespace ragsmith::cli
