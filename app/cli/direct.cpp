#include "app/cli/direct.h"

#include "app/cli/commands.h"
#include "core/export/outputs.h"
#include "core/simulation/directed/search.h"
#include "core/simulation/scenario_io.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ragsmith::cli {
namespace {

Result<> checkOutputs(const DirectCommand& command, const Project& project, const Scenario& scenario) {
    WriteGuard guard;
    guard.spare(project);
    guard.spare(command.profile);
    guard.spare(command.scenario);
    guard.spareModel(scenario.stageFile);
    return guard.admit(command.bake).and_then([&] { return guard.admit(command.savedScenario, scenarioFormat); });
}

/// Says when each further quarter of the most that a search may try has been tried.
Progress sayQuarters() {
    return [said = 0](float share) mutable {
        if (const int quarters = int(share * 4); quarters > said && quarters < 4) {
            said = quarters;
            say(fmt::format("Searching: {}%", quarters * 25));
        }
        return true;
    };
}

Json toJson(const Profile& profile, const Take& take, const Goal& goal) {
    const Ending ending = endingOf(profile, take.frames.back());
    const Miss miss = missOf(profile, ending, goal);
    const std::optional<Face> face = ending.face();
    return {{"reached", miss.reaches()},
            {"distance", rounded(miss.metres, 3)},
            {"heading_error_deg", goal.headingDeg ? Json(rounded(miss.degrees, 1)) : Json()},
            {"end_at", {rounded(ending.place.x, 3), rounded(ending.place.y, 3)}},
            {"heading_deg", rounded(ending.headingDeg, 1)},
            {"face", face ? faceNames[size_t(*face)] : "side"},
            {"seed", take.scenario.seed},
            {"seconds", rounded(take.seconds(), 3)}};
}

ExitCode deliver(const Console& console, const DirectCommand& command, Project project, const Take& best) {
    std::vector<Output> outputs;
    if (!command.bake.empty()) {
        const std::array named{NamedTake{soleClipName, best}};
        outputs.push_back({command.bake, bakeFor(command.bake, *project.character, project.profile, named)});
        if (!outputs[0].bytes) {
            return console.fail(ExitCode::BadInput, inFile(outputs[0].bytes.error(), command.profile));
        }
    }
    if (!command.savedScenario.empty()) {
        outputs.push_back({command.savedScenario, formatScenarioFor(replayOf(best), command.savedScenario)});
    }
    if (const auto written = WriteGuard().write(outputs); !written) {
        return console.fail(ExitCode::CannotWrite, written.error());
    }

    const Ending ending = endingOf(project.profile, best.frames.back());
    const bool reached = missOf(project.profile, ending, command.goal).reaches();
    const std::string miss = describeMiss(project.profile, ending, command.goal);
    if (!reached) {
        project.notices.push_back(
            coded("out-of-reach", {command.profile, "", "the goal is out of reach: the nearest take ends " + miss,
                                   "Move the goal nearer, leave out its face or heading, or change the blow."}));
    }
    Json result{{"profile", command.profile}};
    result.update(toJson(project.profile, best, command.goal));
    std::string text = fmt::format("The {} take ends at {:.2f},{:.2f}: {}.\n", reached ? "best" : "nearest",
                                   ending.place.x, ending.place.y, miss);
    for (const auto& [key, file] : {std::pair("bake", command.bake), {"saved_scenario", command.savedScenario}}) {
        if (!file.empty()) {
            result[key] = file;
            text += fmt::format("Wrote {}\n", file);
        }
    }
    console.succeed(result, text, project.notices);
    return reached ? ExitCode::Done : ExitCode::Failed;
}

} // namespace

ExitCode direct(const Console& console, const DirectCommand& command) {
    Diagnostics warnings;
    const std::string name = spellScenario(command.scenario);
    const Result<Scenario> scenario = loadScenario(name, &warnings);
    Result<Project> project = scenario.and_then([&](const auto&) { return openProfile(command.profile); });
    if (!project) {
        return console.fail(ExitCode::BadInput, project.error());
    }
    project->notices.insert(project->notices.end(), warnings.begin(), warnings.end());
    if (const Result<> usable = checkOutputs(command, *project, *scenario); !usable) {
        return console.fail(ExitCode::WrongUsage, usable.error());
    }
    const auto takes = directDeath(*project->character, project->profile, *scenario, command.goal, sayQuarters());
    return takes ? deliver(console, command, *project, takes->front())
                 : console.fail(ExitCode::BadInput,
                                inFile(takes.error(), isBuiltInScenario(name) ? command.profile : name));
}

} // namespace ragsmith::cli
