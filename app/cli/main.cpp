#include "app/cli/commands.h"
#include "app/cli/export.h"
#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/model/words.h"
#include "core/simulation/scenario_io.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <filesystem>

namespace {

using namespace ragsmith;
using namespace ragsmith::cli;

template <class Enum, size_t Count>
Enum toEnum(const std::string& option, const std::string& word, const std::array<const char*, Count>& names) {
    const bool bareAxis = std::is_same_v<Enum, Axis> && word.size() == 1;
    const auto found = std::ranges::find(names, CLI::detail::to_lower(bareAxis ? "+" + word : word));
    if (found == names.end()) {
        throw CLI::ValidationError(option, "\"" + word + "\" is not one of " + CLI::detail::join(names, ", "));
    }
    return Enum(found - names.begin());
}

CLI::Option* addChoice(CLI::App& command, const std::string& option, auto& value, auto example, const auto& names,
                       const std::string& help) {
    const auto set = [option, &value, &names](const std::string& word) {
        value = toEnum<decltype(example)>(option, word, names);
    };
    return command.add_option_function<std::string>(option, set, help)->type_name(CLI::detail::join(names, "|"));
}

/// CLI11's own range check lets NaN through.
CLI::Option* addNumber(CLI::App& command, const std::string& option, const std::string& unit, float least, float most,
                       const std::function<void(float)>& set, const std::string& help) {
    const auto checked = [=](float number) {
        if (std::isnan(number) || number < least || number > most) {
            throw CLI::ValidationError(option, "give a number from " + CLI::detail::to_string(least) + " to " +
                                                   CLI::detail::to_string(most));
        }
        set(number);
    };
    return command.add_option_function<float>(option, checked, help)->type_name(unit);
}

/// An option that may be repeated, each time with one KEY=VALUE.
void addPairs(CLI::App& command, const std::string& option, const std::string& form,
              const std::function<void(const std::string&, const std::string&)>& add, const std::string& help) {
    const auto split = [=](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const size_t sign = pair.find('=');
            if (sign == std::string::npos) {
                throw CLI::ValidationError(option, fmt::format("\"{}\" is not of the form {}", pair, form));
            }
            add(pair.substr(0, sign), pair.substr(sign + 1));
        }
    };
    command.add_option_function<std::vector<std::string>>(option, split, help)
        ->type_name(form)
        ->allow_extra_args(false);
}

void addList(CLI::App& command, const std::string& option, const std::string& item, std::vector<std::string>& list,
             const std::string& help) {
    command.add_option(option, list, help)->type_name(item)->allow_extra_args(false);
}

/// The extension must name the format that is written, so that a slip of the hand cannot replace a model.
CLI::Option* addOutput(CLI::App& command, const std::string& option, std::string& file, const std::string& extension,
                       const std::string& help) {
    return command.add_option(option, file, help)->check([extension](const std::string& name) {
        const bool fits = lowerCase(std::filesystem::path(name).extension().string()) == extension;
        return fits ? std::string() : fmt::format("\"{}\" does not end in {}", name, extension);
    });
}

void addImportOptions(CLI::App& command, ModelOptions& options) {
    Source& source = options.source;
    addChoice(command, "--up", source.placement.up, Axis(), axisNames, "The file's up axis; otherwise guessed");
    addChoice(command, "--forward", source.placement.forward, Axis(), axisNames,
              "The way that the character faces in the file");
    addNumber(
        command, "--height", "METRES", 0.01F, 100, [&](float metres) { source.placement.height = metres; },
        "Scale the character to this height");
    addNumber(
        command, "--floor", "METRES", -1000, 1000, [&](float metres) { source.placement.floor = metres; },
        "The floor's height above the lowest point of the skin");
    auto* pose = command
                     .add_option_function<std::string>(
                         "--pose", [&](const std::string& clip) { source.referencePose = ClipFrame{clip}; },
                         "Take the reference pose from this clip, not from the bind pose")
                     ->type_name("CLIP");
    addNumber(
        command, "--pose-at", "SECONDS", 0, 1e6F,
        [&](float time) {
            if (source.referencePose) {
                source.referencePose->time = time;
            }
        },
        "The time in that clip")
        ->needs(pose);
    addList(command, "--exclude", "MESH", source.excludedMeshes, "Leave a mesh out of the fit");
    addList(command, "--clips", "FILE", source.clipFiles, "Add the clips of another file of the same rig");
    addPairs(
        command, "--prop-file", "BONE=FILE",
        [&](const std::string& bone, const std::string& file) { source.propFiles.push_back({file, bone}); },
        "Hang the meshes of a file from a bone, as a prop");
    addPairs(
        command, "--role", "ROLE=BONE",
        [&](const std::string& role, const std::string& bone) { options.choices.roles[role] = bone; },
        "Correct a humanoid role or a creature's head; with no bone, the rig lacks it");
}

void addFitOptions(CLI::App& command, FitChoices& choices) {
    addChoice(command, "--detail", choices.detail, Detail(), detailNames,
              "How many bodies: for a humanoid 11, 16 or 21");
    addNumber(
        command, "--mass", "KG", 0.001F, 1e7F, [&](float mass) { choices.mass = mass; }, "The total mass, props aside");
    command.add_flag("--hulls", choices.hulls, "Fit convex hulls, not capsules and boxes");
    addPairs(
        command, "--prop", "BONE=fixed|swing|drop",
        [&](const std::string& bone, const std::string& mode) {
            choices.props[bone] = toEnum<PropMode>("--prop", mode, propModeNames);
        },
        "What a prop does at death; otherwise it is fixed");
    addList(command, "--add-body", "BONE", choices.addedBones, "Give a bone a body");
    addList(command, "--remove-body", "BONE", choices.removedBones, "Give a bone none");
}

void addBakeOptions(CLI::App& command, SimulateOptions& options) {
    BakeOptions& baking = options.baking;
    auto* bake = addOutput(command, "--bake", options.bake, ".glb",
                           "Write the character with a clip for each take; a single one is called \"death\"")
                     ->type_name("OUT.glb");
    command
        .add_flag("--animation-only", baking.animationOnly,
                  "Bake no meshes, and keep the model file's bone names, frames, units and axes")
        ->needs(bake);
    addChoice(command, "--root-motion", baking.rootMotion, RootMotion(), rootMotionNames,
              "What carries the travel: the pelvis, the root bone above it, or nothing")
        ->needs(bake);
    addNumber(
        command, "--fps", "N", 1, mostBakedFps, [&](float fps) { baking.fps = fps; }, "Keys a second; otherwise 60")
        ->needs(bake);
    addNumber(
        command, "--trim-start", "SECONDS", 0, longestRun, [&](float time) { baking.from = time; },
        "Bake each take from this time on")
        ->needs(bake);
    addNumber(
        command, "--trim-end", "SECONDS", 0, longestRun, [&](float time) { baking.to = time; },
        "Bake each take up to this time")
        ->needs(bake);
    command.callback([&baking] {
        if (baking.from >= baking.to) {
            throw CLI::ValidationError("--trim-end", "give a time after that of --trim-start");
        }
    });
}

void addSimulateOptions(CLI::App& command, SimulateOptions& options) {
    command.add_option("PROFILE", options.profile, "The profile")->required()->type_name("");
    addList(command, "--scenario", "NAME|FILE", options.scenarios,
            "What happens; repeat it for several takes. Built in: " + CLI::detail::join(scenarioNames, ", "));
    command.add_option("--takes", options.takes, "Run each scenario with this many consecutive seeds")
        ->check(CLI::Range(1, mostBakedTakes).description(""))
        ->type_name("N");
    command.add_option("--seed", options.seed, "Picks one of many falls; the same seed gives the same bytes")
        ->type_name("N");
    command.add_option("--clip", options.clip, "Start in this clip")->type_name("NAME");
    addNumber(
        command, "--at", "SECONDS", 0, 1e6F, [&](float time) { options.clipTime = time; }, "The time in that clip");
    addNumber(
        command, "--speed", "M/S", -100, 100, [&](float speed) { options.speed = speed; },
        "Move forward at this speed, not at the clip's");
    command.add_option("--stage", options.stage, "floor, stairs, slope, ledge, wall, crates, or a model to fall on")
        ->type_name("NAME|MODEL");
    addNumber(
        command, "--seconds", "S", 0.01F, longestRun, [&](float seconds) { options.seconds = seconds; },
        "Run for this long, not until the body rests");
    addBakeOptions(command, options);
    addOutput(command, "--picture", options.picture, ".png", "Write a strip of frames of the first take")
        ->type_name("OUT.png");
    addOutput(command, "--save-scenario", options.savedScenario, ".json",
              "Write a scenario that replays the first take")
        ->type_name("OUT.json");
}

Diagnostic usageError(CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining();
    if (!app.get_subcommands().empty() || unknown.empty() || unknown[0].starts_with('-')) {
        return {.cause = error.what(), .remedy = "Run with --help for the usage."};
    }
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.push_back(command->get_name());
    }
    return {.cause = fmt::format("there is no command \"{}\"", unknown[0]),
            .remedy = suggestNames(unknown[0], commands)};
}

} // namespace

int main(int argc, char** argv) {
    Console console;
    ModelOptions model;
    SimulateOptions simulation;
    std::string output;

    CLI::App app("Ragsmith fits ragdolls to rigged characters.", "ragsmith");
    app.set_version_flag("--version", "ragsmith " RAGSMITH_VERSION);
    app.require_subcommand(1);
    app.footer("Exit codes: 0 done, 2 wrong usage, 3 an input cannot be used, 4 an output cannot be written.");
    const auto addCommand = [&](const char* name, const char* help, const std::string& example) {
        CLI::App* command = app.add_subcommand(name, help)->footer("Example:\n  ragsmith " + example);
        command->add_flag("--json", console.json, "Print the result as one JSON document");
        return command;
    };
    CLI::App* inspecting = addCommand("inspect", "Show a model's bones, roles, meshes and clips, or a profile's bodies",
                                      "inspect hero.fbx");
    inspecting->add_option("MODEL", model.source.file, "A model or a profile")->required()->type_name("");
    addImportOptions(*inspecting, model);

    CLI::App* fitting = addCommand("fit", "Fit a ragdoll to a model and write its profile",
                                   "fit hero.fbx -o hero.ragdoll.json --mass 90 --exclude Cape");
    fitting->add_option("MODEL", model.source.file, "The rigged character")->required()->type_name("");
    addOutput(*fitting, "-o,--output", output, ".json", "The profile to write")->required()->type_name("PROFILE.json");
    addImportOptions(*fitting, model);
    addFitOptions(*fitting, model.choices);

    addSimulateOptions(
        *addCommand("simulate", "Play scenarios on a profile's character, and bake the takes",
                    "simulate hero.ragdoll.json --scenario shotgun --takes 3 --bake death.glb --picture death.png"),
        simulation);

    ExportCommand exported;
    CLI::App* exporting = addCommand("export", "Write a profile's ragdoll in an engine's format",
                                     "export hero.ragdoll.json --to godot4 -o hero.tscn");
    exporting->add_option("PROFILE", exported.profile, "The profile")->required()->type_name("");
    exporting->add_option("--to", exported.format, "bullet, mjcf, gltf, godot4, godot3 or unity")->required();
    exporting->add_option("-o,--output", exported.output, "The file to write")->required();
    exporting->add_option("--skeleton-path", exported.options.skeletonPath, "Godot: the model's skeleton node");

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& asked) {
        return app.exit(asked);
    } catch (const CLI::ParseError& error) {
        console.json = std::count(argv, argv + argc, std::string_view("--json")) > 0;
        return int(console.fail(ExitCode::WrongUsage, usageError(app, error)));
    }
    return int(*inspecting  ? inspect(console, model)
               : *fitting   ? fit(console, model, output)
               : *exporting ? exportTo(console, exported)
                            : simulate(console, simulation));
}
