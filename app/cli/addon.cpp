#include "app/cli/commands.h"
#include "core/base/text.h"
#include "core/export/addons.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {

ExitCode addon(const Console& console, const std::string& engine, const std::string& folder) {
    const std::string name = lowerCase(engine);
    if (std::ranges::count(addonEngines, name) == 0) {
        return console.fail(
            ExitCode::WrongUsage,
            coded("no-such-format", {.cause = fmt::format("there is no add-on for \"{}\"", engine),
                                     .remedy = fmt::format("Choose {}.", fmt::join(addonEngines, " or "))}));
    }
    const Result<std::vector<Output>> outputs = addonOutputs(name, folder);
    if (!outputs) {
        return console.fail(ExitCode::BadInput, outputs.error());
    }
    const Result<Diagnostics> notices = WriteGuard().write(*outputs);
    if (!notices) {
        return console.fail(ExitCode::CannotWrite, notices.error());
    }
    Json result{{"engine", name}, {"folder", folder}};
    for (const Output& output : *outputs) {
        result["files"].push_back(output.file);
    }
    return console.succeed(result, fmt::format("Wrote {} files to {}\n", outputs->size(), folder), *notices);
}

} // namespace ragsmith::cli
