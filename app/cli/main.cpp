#include "app/cli/batch/batch.h"
#include "app/cli/batch/worker.h"
#include "app/cli/commands.h"
#include "app/cli/direct.h"
#include "app/cli/export.h"
#include "app/cli/options.h"
#include "core/anatomy/plans.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/base/failure.h"
#include "core/import/read_model.h"
#include "core/model/words.h"
#include "core/simulation/scenario_io.h"
#include "viewport/render/video.h"

#include <fmt/ranges.h>

namespace {

using namespace ragsmith;
using namespace ragsmith::cli;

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
    addList(command, "--exclude", "MESH", source.excludedMeshes, "Leave a mesh or a Spine slot out of the fit");
    addList(command, "--include", "SLOT", source.includedMeshes,
            "Fit a Spine slot that seems to be a wing, cloth or an effect");
    addList(command, "--skin", "NAME", source.skins, "Wear a Spine skin; otherwise enough to fill the slots");
    addList(command, "--clips", "FILE", source.clipFiles, "Add the clips of another file of the same rig");
    addPairs(
        command, "--prop-file", "BONE=FILE",
        [&](const std::string& bone, const std::string& file) { source.propFiles.push_back({file, bone}); },
        "Hang the meshes of a file from a bone, as a prop");
    addPairs(
        command, "--role", "ROLE=BONE",
        [&](const std::string& role, const std::string& bone) { options.choices.roles[lowerCase(role)] = bone; },
        "Correct a humanoid role or a creature's head; with no bone, the rig lacks it");
    std::vector<std::string> plans;
    std::ranges::transform(bodyPlans(), std::back_inserter(plans), &PlanTemplate::name);
    command.add_option("--plan", options.choices.plan, "The body plan: " + CLI::detail::join(plans, ", "))
        ->transform(CLI::IsMember(plans, CLI::ignore_case).description(""))
        ->type_name("PLAN");
    addPairs(
        command, "--chain", "BONE=KIND",
        [&](const std::string& bone, const std::string& kind) {
            options.choices.chains[bone] = toEnum<ChainKind>("--chain", kind, chainKindNames);
        },
        "Say what the branch at a bone is: " + CLI::detail::join(chainKindNames, ", "));
}

void addFitOptions(CLI::App& command, FitChoices& choices) {
    addChoice(command, "--detail", choices.detail, Detail(), detailNames,
              "How many bodies: for a humanoid 11, 16 or 21");
    addNumber(
        command, "--mass", "KG", 0.001F, 1e7F, [&](float mass) { choices.mass = mass; }, "The total mass, props aside");
    command.add_flag("--confirm", choices.confirmed, "You have looked at how the rig is read, and it is right");
    command.add_flag("--hulls", choices.hulls, "Fit convex hulls, not capsules and boxes");
    command.add_flag("--capsules", choices.capsules, "For a 2D character: fit capsules, not polygons");
    addPairs(
        command, "--prop", "BONE=fixed|swing|drop",
        [&](const std::string& bone, const std::string& mode) {
            choices.props[bone] = toEnum<PropMode>("--prop", mode, propModeNames);
        },
        "What a prop does at death; otherwise one in a hand drops, and others are fixed");
    addList(command, "--add-body", "BONE", choices.addedBones, "Give a bone a body");
    addList(command, "--remove-body", "BONE", choices.removedBones, "Give a bone none");
    command.add_option("--root", choices.rootBone, "The bone of the central body, which all others hang from")
        ->type_name("BONE");
}

void addBakeOptions(CLI::App& command, SimulateOptions& options) {
    BakeOptions& baking = options.baking;
    auto* bake = addOutput(command, "--bake", options.bake, {bakeExtensions.begin(), bakeExtensions.end()},
                           "Write the character with a clip for each take; a single scenario's is called \"death\"")
                     ->type_name("OUT.glb|fbx");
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
    command
        .add_flag("--keep-place", baking.keepPlace,
                  "Let a trimmed take start where it was by then, not over the origin")
        ->needs(bake);
    command.callback([&baking] {
        if (baking.from >= baking.to) {
            throw CLI::ValidationError("--trim-end", "give a time after that of --trim-start");
        }
    });
}

void addTakeOptions(CLI::App& command, TakeChoice& choice, const std::string& verb) {
    addList(command, "--take", "NAME", choice.names, verb + " this take of the profile's; repeat it for several");
    auto* ticked = command.add_flag("--ticked-takes", choice.ticked, verb + " the takes that are ticked in the editor");
    command.add_flag("--all-takes", choice.all, verb + " all of the profile's takes")->excludes(ticked);
}

void addSimulateOptions(CLI::App& command, SimulateOptions& options) {
    command.add_option("PROFILE", options.profile, "The profile")->required()->type_name("");
    addList(command, "--scenario", "NAME|FILE", options.scenarios,
            "What happens; repeat it for several takes. Built in: " + CLI::detail::join(scenarioNames, ", "));
    addTakeOptions(command, options.saved, "Play");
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
    command.add_flag("--flipped", options.flipped, "Mirror a 2D character, as a negative scale does");
    command.add_flag("--real-forces", options.realForces, "Strike as hard as a person is struck, whatever its size");
    addBakeOptions(command, options);
    addOutput(command, "--picture", options.picture, {".png"}, "Write frames of each take's fall")
        ->type_name("OUT.png");
    addOutput(command, "--video", options.video, {videoExtensions.begin(), videoExtensions.end()},
              "Write the takes as a video; needs ffmpeg")
        ->type_name("OUT.mp4|webm|gif");
    addOutput(command, "--save-scenario", options.savedScenario, {".json"},
              "Write a scenario that replays the first take")
        ->type_name("OUT.json");
}

void addDirectOptions(CLI::App& command, DirectCommand& direct) {
    command.add_option("PROFILE", direct.profile, "The profile")->required()->type_name("");
    command.add_option("--scenario", direct.scenario, "What happens; otherwise collapse")->type_name("NAME|FILE");
    addPlace(command, "--end-at", farthestGoal, direct.goal.place, "Where the root body's bone is to rest, in metres")
        ->required();
    addChoice(command, "--face", direct.goal.face, Face(), faceNames, "Whether it lies on its back or on its belly");
    addNumber(
        command, "--heading", "DEGREES", -360, 360, [&](float degrees) { direct.goal.headingDeg = degrees; },
        "The way from pelvis to head as it lies: 0 is +Z, and 90 is +X");
    addOutput(command, "--bake", direct.bake, {bakeExtensions.begin(), bakeExtensions.end()},
              "Write the character with the best take as the clip \"death\"")
        ->type_name("OUT.glb|fbx");
    addOutput(command, "--save-scenario", direct.savedScenario, {".json"}, "Write a scenario that replays that take")
        ->type_name("OUT.json");
}

void addCheckChoices(CLI::App& command, CheckOptions& options) {
    command.add_flag_callback("--no-trials", [&] { options.depth = Depth::Static; }, "Apply the static rules alone");
    addPairs(
        command, "--threshold", "NAME=VALUE",
        [&](const std::string& name, const std::string& value) {
            if (!CLI::detail::lexical_cast(value, options.choices.thresholds[lowerCase(name)])) {
                throw CLI::ValidationError("--threshold", fmt::format("\"{}\" is not a number", value));
            }
        },
        "Change a threshold: " + CLI::detail::join(thresholdNames(), ", "));
    addList(command, "--ignore", "RULE[:BODY]", options.choices.ignored,
            "Leave out a rule's findings, or those at one body or joint: " + CLI::detail::join(ruleNames, ", "));
}

void addCheckOptions(CLI::App& command, CheckCommand& check) {
    command.add_option("PROFILE", check.profiles, "The profiles")->required()->type_name("");
    command.add_flag("--fix", check.fix, "Save each fix that a rerun confirms, unless it changes a hand-set value");
    command.add_flag("--fix-hand-set", check.fixHandSet, "As --fix, and let fixes change hand-set values too");
    command.add_flag("--confirm", check.confirm,
                     "Save that you have looked at how each doubtful rig is read, and it is right");
    addCheckChoices(command, check.options);
    addOutput(command, "--junit", check.junit, {".xml"}, "Write the findings as JUnit XML")->type_name("OUT.xml");
}

void addUpdateOptions(CLI::App& command, UpdateCommand& update) {
    command.add_option("PROFILE", update.profile, "The profile")->required()->type_name("");
    command.add_option("--model", update.model, "Take this model in place of the one that the profile names")
        ->type_name("NEW_MODEL");
    command.add_flag("--dry-run", update.dryRun, "List the changes, and write nothing");
}

std::string formatNames() {
    return CLI::detail::join(engineFormats(), [](const EngineFormat& format) { return format.name; }, ", ");
}

void addExportOptions(CLI::App& command, ExportCommand& exported) {
    command.add_option("PROFILE", exported.profile, "The profile")->required()->type_name("");
    command.add_option("--to", exported.format, formatNames())->required()->type_name("FORMAT");
    command.add_option("-o,--output", exported.output, "The file to write")->required()->type_name("FILE");
    command.add_option("--skeleton-path", exported.options.skeletonPath, "For Godot: the model's skeleton node")
        ->type_name("NODE_PATH");
}

void addBatchOptions(CLI::App& command, BatchOptions& batch) {
    command.add_option("FOLDER", batch.folder, "The models, and any tuned profiles")->required()->type_name("");
    command.add_option("-o,--output", batch.output, "Where profiles, exports and reports go")
        ->required()
        ->type_name("OUT_FOLDER");
    command.add_option("-j,--jobs", batch.jobs, "Work on this many files at once; otherwise one for each core")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
    addList(command, "--to", "FORMAT", batch.formats, "Export each: " + formatNames());
    addList(command, "--scenario", "NAME|FILE", batch.scenarios, "Bake it for each, into NAME.deaths.glb");
    addTakeOptions(command, batch.saved, "Bake");
    command.add_flag("--fbx", batch.fbx, "Bake into NAME.deaths.fbx instead");
    auto* from =
        command.add_option("--from", batch.donor, "Give new profiles the tuning of this one")->type_name("PROFILE");
    command.add_flag("--export-only", batch.exportOnly, "Check, export and bake the profiles there are; change none")
        ->excludes(from);
    addList(command, "--include", "PATTERN", batch.included, "Take only the models whose path matches, as in 'orc*'");
    addList(command, "--exclude", "PATTERN", batch.excluded, "Leave out the models whose path matches");
    addNumber(
        command, "--timeout", "SECONDS", 0.001F, 1e6F, [&](float seconds) { batch.timeout = seconds; },
        "Give up on a file after this long; otherwise 600");
    command.add_flag("--force", batch.force, "Also redo the files that have not changed");
    addCheckChoices(command, batch.check);
}

Diagnostic usageError(CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining();
    if (!app.get_subcommands().empty() || unknown.empty() || unknown[0].starts_with('-')) {
        return coded("wrong-usage", {.cause = error.what(), .remedy = "Run with --help for the usage."});
    }
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        commands.push_back(command->get_name());
    }
    return coded("no-such-command", {.cause = fmt::format("there is no command \"{}\"", unknown[0]),
                                     .remedy = suggestNames(unknown[0], commands)});
}

/// What the options of all commands are read into.
struct Arguments {
    Console console;
    ModelOptions model;
    std::string output;
    std::string engine;
    SimulateOptions simulation;
    DirectCommand directed;
    CheckCommand check;
    UpdateCommand update;
    ExportCommand exported;
    BatchOptions batch;
};

using Actions = std::map<const CLI::App*, std::function<ExitCode()>>;

Actions addCommands(CLI::App& app, Arguments& given) {
    Actions actions;
    const Console& console = given.console;
    const auto add = [&](const char* name, const char* help, const std::vector<std::string>& examples,
                         std::function<ExitCode()> action) -> CLI::App& {
        CLI::App* command = app.add_subcommand(name, help)
                                ->footer(fmt::format("Examples:\n  ragsmith {}", fmt::join(examples, "\n  ragsmith ")));
        command->add_flag("--json", given.console.json, "Print the result as one JSON document");
        actions[command] = std::move(action);
        return *command;
    };
    CLI::App& inspecting =
        add("inspect", "Show a model's bones, roles, meshes and clips, or a profile's bodies",
            {"inspect hero.fbx", "inspect hero.ragdoll.json --json"}, [&] { return inspect(console, given.model); });
    inspecting.add_option("MODEL", given.model.source.file, "A model or a profile")->required()->type_name("");
    addImportOptions(inspecting, given.model);

    CLI::App& fitting = add("fit", "Fit a ragdoll to a model and write its profile",
                            {"fit hero.fbx -o hero.ragdoll.json --mass 90 --exclude Cape",
                             "fit goblin.glb -o goblin.ragdoll.json --from hero.ragdoll.json"},
                            [&] { return fit(console, given.model, given.output); });
    fitting.add_option("MODEL", given.model.source.file, "The rigged character")->required()->type_name("");
    addOutput(fitting, "-o,--output", given.output, {".json"}, "The profile to write")
        ->required()
        ->type_name("PROFILE.json");
    fitting.add_option("--from", given.model.donor, "Take over this profile's tuning, by role")
        ->type_name("OTHER_PROFILE");
    addImportOptions(fitting, given.model);
    addFitOptions(fitting, given.model.choices);
    addPairs(
        fitting, "--swing", "BONE=hair|cape|skirt|tail|pouch",
        [&](const std::string& bone, const std::string& name) {
            std::array<const char*, 5> names{};
            std::ranges::transform(strandPresets(), names.begin(), [](const Strand& one) { return one.name.c_str(); });
            given.model.strands.emplace_back(bone, &strandPresets()[toEnum<size_t>("--swing", name, names)]);
        },
        "Let a bone swing, with all below it");

    addSimulateOptions(add("simulate", "Play scenarios on a profile's character, and bake the takes",
                           {"simulate hero.ragdoll.json --scenario shotgun --takes 3 --bake death.glb",
                            "simulate hero.ragdoll.json --ticked-takes --bake deaths.fbx --video deaths.mp4",
                            "simulate hero.ragdoll.json --scenario trial-stairs --picture stairs.png"},
                           [&] { return simulate(console, given.simulation); }),
                       given.simulation);
    addDirectOptions(add("direct", "Search for a death that ends at a given place; exits with 1 if none does",
                         {"direct hero.ragdoll.json --end-at -0.5,-0.5 --face up --bake death.glb",
                          "direct hero.ragdoll.json --scenario shotgun --end-at 0,-2 --save-scenario shot.json"},
                         [&] { return direct(console, given.directed); }),
                     given.directed);
    addCheckOptions(add("check", "Test ragdolls by rules and by trials; exits with 1 if one would look broken",
                        {"check cast/*.ragdoll.json --junit ragdolls.xml",
                         "check hero.ragdoll.json --fix --threshold stretch_mm=15"},
                        [&] { return check(console, given.check); }),
                    given.check);
    addUpdateOptions(add("update", "Refit a profile to its changed model, and keep every hand edit",
                         {"update hero.ragdoll.json", "update hero.ragdoll.json --model hero_v2.fbx --dry-run"},
                         [&] { return update(console, given.update); }),
                     given.update);
    addExportOptions(
        add("export", "Write a profile's ragdoll in an engine's format",
            {"export hero.ragdoll.json --to godot4 -o hero.tscn", "export hero.ragdoll.json --to mjcf -o hero.xml"},
            [&] { return exportTo(console, given.exported); }),
        given.exported);
    CLI::App& adding = add("addon", "Write the plug-in that runs Ragsmith's own runtime in an engine",
                           {"addon godot4 -o game/addons/ragsmith", "addon unity -o Game/Packages/ragsmith"},
                           [&] { return addon(console, given.engine, given.output); });
    adding.add_option("ENGINE", given.engine, "godot4 or unity")->required()->type_name("");
    adding.add_option("-o,--output", given.output, "The folder to fill")->required()->type_name("FOLDER");
    addBatchOptions(add("batch", "Fit or update, check, export and bake every model in a folder, and write reports",
                        {"batch cast -o ragdolls --to gltf --scenario shotgun --exclude 'wip/*'",
                         "batch cast -o ragdolls --from hero.ragdoll.json --jobs 4"},
                        [&] { return batch(console, given.batch); }),
                    given.batch);
    return actions;
}

} // namespace

int main(int argc, char** argv) {
    startProgram(argc, argv, {modelReader, batchWorker});
    CLI::App app("Ragsmith fits ragdolls to rigged characters, tests them, and exports them.", "ragsmith");
    app.set_version_flag("--version", "ragsmith " RAGSMITH_VERSION);
    app.require_subcommand(1);
    app.allow_windows_style_options(false); // A path may start with a slash there too.
    app.formatter(std::make_shared<HelpFormatter>());
    Arguments given;
    const Actions actions = addCommands(app, given);
    app.footer("Examples:\n  ragsmith fit hero.fbx -o hero.ragdoll.json\n  ragsmith check hero.ragdoll.json\n"
               "  ragsmith batch cast -o ragdolls --to godot4\n\n"
               "Exit codes: 0 done, 1 a check failed, some files of a batch did or a goal is out of reach, 2 wrong "
               "usage, 3 an input cannot be used, 4 an output cannot be written.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& asked) {
        return app.exit(asked);
    } catch (const CLI::ParseError& error) {
        given.console.json = std::count(argv, argv + argc, std::string_view("--json")) > 0;
        return int(given.console.fail(ExitCode::WrongUsage, usageError(app, error)));
    }
    return int(actions.at(app.get_subcommands()[0])());
}
