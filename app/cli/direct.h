#pragma once

#include "app/cli/console.h"
#include "core/simulation/directed/goal.h"

namespace ragsmith::cli {

struct DirectCommand {
    std::string profile;
    std::string scenario = "collapse"; ///< A name or a file.
    Goal goal;
    std::string bake;
    std::string savedScenario;
};

ExitCode direct(const Console& console, const DirectCommand& command);

} // namespace ragsmith::cli
