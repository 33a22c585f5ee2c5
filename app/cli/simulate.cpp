#include "app/cli/commands.h"
#include "core/authoring/body_edits.h"
#include "core/authoring/project.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/outputs.h"
#include "core/platform/disk/system.h"
#include "core/simulation/aptitude.h"
#include "core/simulation/scenario_io.h"
#include "viewport/render/picture.h"
#include "viewport/render/video.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

/// In the order of `Mark::Kind`.
constexpr std::array markNames{"shot", "death", "landing", "break", "rest", "other"};

/// A take that has been asked for.
struct Run {
    std::string name;
    std::string file; ///< Empty for a built-in scenario or a saved take.
    Scenario scenario;
    bool saved = false;
};

Result<> setStage(Scenario& scenario, const std::string& nameOrFile) {
    std::vector<std::string> names(stageNames.begin(), stageNames.end());
    names.erase(names.begin() + int(StageKind::Mesh));
    const bool named = std::ranges::count(names, lowerCase(nameOrFile)) > 0;
    if (!named && !std::filesystem::path(nameOrFile).has_extension()) {
        return fail("no-such-stage", {.cause = fmt::format("there is no stage \"{}\"", nameOrFile),
                                      .remedy = suggestNames(nameOrFile, names)});
    }
    scenario.stage =
        named ? StageKind(std::ranges::find(stageNames, lowerCase(nameOrFile)) - stageNames.begin()) : StageKind::Mesh;
    scenario.stageFile = named ? "" : pathFrom(realPath("."), nameOrFile).string();
    return {};
}

Result<> applyOptions(Scenario& scenario, const SimulateOptions& options) {
    scenario.clip = options.clip.value_or(scenario.clip);
    scenario.seed = options.seed.value_or(scenario.seed);
    scenario.clipTime = options.clipTime ? options.clipTime : scenario.clipTime;
    if (options.flipped && !scenario.flipped) {
        flipScenario(scenario);
    }

    return options.stage ? setStage(scenario, *options.stage) : Result<>();
}

/// Those that are named, in that order, and then the others that are wanted.
Result<std::vector<Run>> savedRuns(const Profile& profile, const TakeChoice& choice, Diagnostics& notices) {
    const auto takes = choice.any() ? takesOf(profile, &notices) : std::vector<SavedTake>();
    if (!takes) {
        return fail(takes.error());
    }
    std::vector<std::string> names(takes->size());
    std::ranges::transform(*takes, names.begin(), &SavedTake::name);
    std::vector<Run> runs;
    for (const std::string& name : choice.names) {
        const auto found = std::ranges::find(*takes, name, &SavedTake::name);
        if (found == takes->end()) {
            return fail("no-such-take", {.cause = fmt::format("there is no take \"{}\"", name),
                                         .remedy = names.empty() ? "Make it in the editor's Simulate step."
                                                                 : suggestNames(name, names)});
        }
        runs.push_back({name, "", found->scenario, true});
    }
    for (const SavedTake& take : *takes) {
        if ((choice.all || (choice.ticked && take.ticked)) && std::ranges::count(choice.names, take.name) == 0) {
            runs.push_back({take.name, "", take.scenario, true});
        }
    }
    return runs;
}

/// The scenarios that are built in or in files.
Result<std::vector<Run>> scenarioRuns(const SimulateOptions& options, Diagnostics& notices) {
    std::vector<Run> runs;
    const bool usual = options.scenarios.empty() && !options.saved.any();
    for (const std::string& typed : usual ? std::vector<std::string>{"collapse"} : options.scenarios) {
        const std::string given = spellScenario(typed);
        const Result<Scenario> scenario = loadScenario(given, &notices);
        if (!scenario) {
            return fail(scenario.error());
        }
        const std::string fileName = std::filesystem::path(given).filename().string();
        runs.push_back({fileName.substr(0, fileName.find('.', 1)), isBuiltInScenario(given) ? "" : given, *scenario});
    }
    return runs;
}

/// The saved takes and then the scenarios, each with the options and for each seed.
Result<std::vector<Run>> planRuns(const Profile& profile, const std::vector<Run>& scenarios,
                                  const SimulateOptions& options, Diagnostics& notices) {
    Result<std::vector<Run>> asked = savedRuns(profile, options.saved, notices);
    if (!asked) {
        return fail(inFile(asked.error(), options.profile));
    }
    asked->insert(asked->end(), scenarios.begin(), scenarios.end());
    std::vector<Run> runs;
    for (Run& run : *asked) {
        if (const Result<> ready = applyOptions(run.scenario, options); !ready) {
            return fail(ready.error());
        }
        for (int take = 0; take < options.takes; ++take, ++run.scenario.seed) {
            const std::string name = options.takes > 1 ? fmt::format("{}_{}", run.name, run.scenario.seed) : run.name;
            runs.push_back({unusedName(runs, name), run.file, run.scenario, run.saved});
        }
    }
    if (runs.size() == 1 && !runs[0].saved) {
        runs[0].name = soleClipName;
    }
    return runs;
}

Result<> checkUsage(const SimulateOptions& options, const std::vector<Run>& runs, const Project& project) {
    WriteGuard guard;
    guard.spare(project);
    guard.spare(options.profile);
    for (const auto& [name, file, scenario, saved] : runs) {
        if (options.clipTime && scenario.clip.empty() && !scenario.gait) {
            return fail("wrong-usage",
                        {file, "", "--at is a time in a clip, and no clip plays", "Name one with --clip."});
        }
        guard.spare(file);
        guard.spareModel(scenario.stageFile);
    }
    return guard.admit(options.bake)
        .and_then([&] { return guard.admit(options.picture); })
        .and_then([&] { return guard.admit(options.video); })
        .and_then([&] { return guard.admit(options.savedScenario, scenarioFormat); });
}

/// An option's seconds and speed are the user's own, and are not scaled to the character.
Result<Take> play(const Project& project, const Scenario& planned, const SimulateOptions& options) {
    const auto scale = [&](const Scenario& scenario) {
        return scaleScenario(*project.character, project.profile, scenario);
    };
    return setForces(*project.character, project.profile, planned, planned.realForces || options.realForces)
        .and_then(scale)
        .and_then([&](Scenario scenario) {
            scenario.seconds = options.seconds ? options.seconds : scenario.seconds;
            scenario.speed = options.speed ? options.speed : scenario.speed;
            return ragsmith::simulate(*project.character, project.profile, scenario);
        });
}

Result<std::vector<NamedTake>> playAll(const Project& project, const std::vector<Run>& runs,
                                       const SimulateOptions& options) {
    std::vector<NamedTake> takes;
    for (const auto& [name, file, scenario, saved] : runs) {
        auto take = play(project, scenario, options);
        if (!take) {
            return fail(
                inFile(saved ? inTake(take.error(), name) : take.error(), file.empty() ? options.profile : file));
        }
        takes.push_back({name, std::move(*take)});
    }
    return takes;
}

Json measuresOf(const Take& take) {
    const Measures& measures = take.measures;
    Json result{{"seed", take.scenario.seed},
                {"seconds", rounded(take.seconds(), 3)},
                {"rest_time", measures.restTime ? Json(rounded(*measures.restTime, 3)) : Json()},
                {"peak_joint_gap", rounded(measures.jointGap, 5)},
                {"peak_past_limit_deg", rounded(measures.pastLimitDeg, 2)},
                {"peak_ground_depth", rounded(measures.groundDepth, 5)}};
    if (!take.scenario.behaviours.empty()) {
        result["peak_assist_force"] = rounded(measures.assistForce, 2);
        result["assist_impulse"] = rounded(measures.assistImpulse, 2);
    }
    return result;
}

Json toJson(const NamedTake& named) {
    Json result{{"name", named.name}};
    result.update(measuresOf(named.take));
    result["marks"] = Json::array();
    for (const Mark& mark : named.take.marks) {
        result["marks"].push_back(
            {{"time", rounded(mark.time, 3)}, {"kind", markNames[size_t(mark.kind)]}, {"label", mark.label}});
    }
    return result;
}

std::string toText(const Take& take) {
    const Measures& measures = take.measures;
    return (measures.restTime ? fmt::format("At rest after {:.2f} s.", *measures.restTime)
                              : fmt::format("Ended after {:.2f} s, not at rest.", take.seconds())) +
           fmt::format(" At worst a joint opened {:.1f} mm, a limit gave {:.1f}°, and a shape sank {:.1f} mm.\n",
                       measures.jointGap * 1000, measures.pastLimitDeg, measures.groundDepth * 1000);
}

ExitCode deliver(const Console& console, const SimulateOptions& options, const Project& project,
                 const std::vector<NamedTake>& takes) {
    const Take& first = takes[0].take;
    std::vector<Output> outputs;
    if (!options.bake.empty()) {
        outputs.push_back(
            {options.bake, bakeFor(options.bake, *project.character, project.profile, takes, options.baking)});
        if (!outputs[0].bytes) {
            return console.fail(ExitCode::BadInput, inFile(outputs[0].bytes.error(), options.profile));
        }
    }
    if (!options.picture.empty()) {
        outputs.push_back({options.picture, renderStrip(*project.character, project.profile, takes)});
    }
    if (!options.video.empty()) {
        outputs.push_back({options.video, renderVideo(options.video, *project.character, project.profile, takes)});
    }
    if (!options.savedScenario.empty()) {
        outputs.push_back({options.savedScenario, formatScenarioFor(replayOf(first), options.savedScenario)});
    }
    if (const auto written = WriteGuard().write(outputs); !written) {
        return console.fail(ExitCode::CannotWrite, written.error());
    }

    Json result{{"profile", options.profile}};
    result.update(measuresOf(first));
    std::string text;
    for (const NamedTake& each : takes) {
        result["takes"].push_back(toJson(each));
        text += (takes.size() > 1 ? each.name + ": " : "") + toText(each.take);
    }
    for (const auto& [key, file] :
         {std::pair("bake", options.bake), std::pair("picture", options.picture), std::pair("video", options.video),
          std::pair("saved_scenario", options.savedScenario)}) {
        if (!file.empty()) {
            result[key] = file;
            text += fmt::format("Wrote {}\n", file);
        }
    }
    return console.succeed(result, text, project.notices);
}

} // namespace

std::string spellScenario(const std::string& nameOrFile) {
    std::error_code ignored;
    const bool builtIn =
        isBuiltInScenario(lowerCase(nameOrFile)) && !std::filesystem::is_regular_file(nameOrFile, ignored);
    return builtIn ? lowerCase(nameOrFile) : nameOrFile;
}

Result<std::vector<NamedTake>> playScenarios(const Project& project, const SimulateOptions& options) {
    Diagnostics ignored;
    return scenarioRuns(options, ignored)
        .and_then([&](const auto& given) { return planRuns(project.profile, given, options, ignored); })
        .and_then([&](const auto& runs) { return playAll(project, runs, options); });
}

void addBehaviourNotices(Diagnostics& notices, const Project& project, const std::vector<NamedTake>& takes,
                         const std::string& file) {
    const Aptitude aptitude(*project.character, project.profile);
    for (const NamedTake& each : takes) {
        for (const Diagnostic& found : aptitude.noticesFor(each.take.scenario)) {
            if (const Diagnostic notice = inFile(found, file); std::ranges::count(notices, notice) == 0) {
                notices.push_back(notice);
            }
        }
    }
}

ExitCode simulate(const Console& console, const SimulateOptions& options) {
    Diagnostics warnings;
    const auto given = scenarioRuns(options, warnings);
    auto project = given.and_then([&](const auto&) { return openProfile(options.profile); });
    const auto runs =
        project.and_then([&](const Project& opened) { return planRuns(opened.profile, *given, options, warnings); });
    if (!runs) {
        return console.fail(ExitCode::BadInput, runs.error());
    }
    if (runs->empty()) {
        return console.fail(ExitCode::BadInput,
                            coded("no-such-take", {options.profile, "",
                                                   options.saved.all ? "it has no takes" : "it has no ticked takes",
                                                   "Make or tick some in the editor's Simulate step."}));
    }
    for (const Diagnostic& warning : warnings) {
        project->notices.push_back(inFile(warning, options.profile));
    }
    if (const Result<> able = options.video.empty() ? Result<>() : canMakeVideos(); !able) {
        return console.fail(ExitCode::CannotWrite, inFile(able.error(), options.video));
    }
    if (const Result<> usable = checkUsage(options, *runs, *project); !usable) {
        return console.fail(ExitCode::WrongUsage, usable.error());
    }
    const auto takes = playAll(*project, *runs, options);
    if (!takes) {
        return console.fail(ExitCode::BadInput, takes.error());
    }
    addBehaviourNotices(project->notices, *project, *takes, options.profile);
    return deliver(console, options, *project, *takes);
}

} // namespace ragsmith::cli
