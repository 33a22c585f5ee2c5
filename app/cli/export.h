#pragma once

#include "app/cli/console.h"
#include "core/export/engines.h"

namespace ragsmith::cli {

struct ExportCommand {
    std::string profile;
    std::string format; ///< The name of one of `engineFormats`.
    std::string output;
    ExportOptions options;
};

ExitCode exportTo(const Console& console, const ExportCommand& command);

} // namespace ragsmith::cli
