#include "app/cli/commands.h"
#include "app/cli/report/report.h"
#include "app/cli/summary.h"
#include "core/base/failure.h"
#include "core/export/outputs.h"
#include "core/model/profile_io.h"

#include <fmt/format.h>
#include <future>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {

ExitCode fit(const Console& console, const ModelOptions& options, const std::string& output) {
    if (const auto distinct = checkNotAmong(output, filesOf(options.source)); !distinct) {
        return console.fail(ExitCode::WrongUsage, distinct.error());
    }
    if (const auto distinct = checkNotAmong(output, {options.donor}); !distinct) {
        return console.fail(ExitCode::WrongUsage, distinct.error());
    }
    auto fitted =
        options.donor.empty()
            ? fitModel(options.source, options.choices).map([](Project plain) { return Update{std::move(plain)}; })
            : loadProfile(options.donor).and_then([&](const Profile& donor) {
                  return fitLike(donor, options.source, options.choices);
              });
    if (!fitted) {
        return console.fail(ExitCode::BadInput, fitted.error());
    }
    Project& project = fitted->project;
    // Measured while the save waits for the disk.
    auto errors = std::async(std::launch::async, fitErrors, project);
    if (const auto saved = saveProject(project.profile, output); !saved) {
        return console.fail(ExitCode::CannotWrite, saved.error());
    }
    Json result{{"model", options.source.file}, {"profile", output}};
    std::string text;
    summariseRig(project, result, text);
    summariseBodies(project.profile, errors.get(), result, text);
    if (!options.donor.empty()) {
        result["differences"] = toJson(fitted->differences);
        text += describeDifferences(result["differences"]);
    }
    return console.succeed(result, text + fmt::format("Wrote {}\n", output), project.notices);
}

} // namespace ragsmith::cli
