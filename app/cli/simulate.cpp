#include "app/cli/commands.h"
#include "core/authoring/project.h"
#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/export/bake.h"
#include "viewport/picture.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

void summariseTake(const Take& take, Json& result, std::string& text) {
    const Measures& measures = take.measures;
    const float seconds = float(take.frames.size() - 1) / framesPerSecond;
    result["seconds"] = rounded(seconds, 3);
    result["rest_time"] = measures.restTime ? Json(rounded(*measures.restTime, 3)) : Json();
    result["peak_joint_gap"] = rounded(measures.jointGap, 5);
    result["peak_past_limit_deg"] = rounded(measures.pastLimitDeg, 2);
    result["peak_ground_depth"] = rounded(measures.groundDepth, 5);
    text += measures.restTime ? fmt::format("At rest after {:.2f} s.", *measures.restTime)
                              : fmt::format("Still moving after {:.2f} s.", seconds);
    text += fmt::format(" At worst a joint opened {:.1f} mm, a limit gave {:.1f}°, and a shape sank {:.1f} mm.\n",
                        measures.jointGap * 1000, measures.pastLimitDeg, measures.groundDepth * 1000);
}

} // namespace

ExitCode simulate(const Console& console, const SimulateOptions& options) {
    const auto project = openProfile(options.profile);
    if (!project) {
        return console.fail(ExitCode::BadInput, project.error());
    }
    const auto& [character, profile, notices, structure] = *project;
    std::vector<std::string> files = filesOf(profile.source);
    files.push_back(options.profile);
    for (const std::string& output : {options.bake, options.picture}) {
        if (const auto distinct = checkNotAmong(output, files); !distinct) {
            return console.fail(ExitCode::WrongUsage, distinct.error());
        }
        files.push_back(output);
    }
    const auto take = ragsmith::simulate(*character, profile, options.scenario);
    if (!take) {
        return console.fail(ExitCode::BadInput, inFile(take.error(), options.profile));
    }
    Json result{{"profile", options.profile}, {"seed", options.scenario.seed}};
    std::string text;
    summariseTake(*take, result, text);

    // Both are made before either is written, so that a machine with no OpenGL changes no file.
    struct Output {
        const char* key;
        std::string file;
        Result<std::string> bytes;
    };
    std::vector<Output> outputs;
    if (!options.bake.empty()) {
        outputs.push_back({"bake", options.bake, bakeGlb(*character, profile.source.excludedMeshes, *take)});
    }
    if (!options.picture.empty()) {
        outputs.push_back({"picture", options.picture, renderStrip(*character, profile, *take)});
    }
    std::ranges::stable_partition(outputs, [](const Output& output) { return !output.bytes; });
    for (const auto& [key, file, bytes] : outputs) {
        if (const auto written = bytes ? writeFileAtomically(file, *bytes) : fail(bytes.error()); !written) {
            return console.fail(ExitCode::CannotWrite, inFile(written.error(), file));
        }
        result[key] = file;
        text += fmt::format("Wrote {}\n", file);
    }
    return console.succeed(result, text, notices);
}

} // namespace ragsmith::cli
