#pragma once

#include "app/cli/console.h"
#include "core/check/problems.h"
#include "core/export/bake.h"

namespace ragsmith::cli {

struct ModelOptions {
    Source source;
    FitChoices choices;
    std::string donor;                                          ///< A profile whose tuning a fit takes over.
    std::vector<std::pair<std::string, const Strand*>> strands; ///< Bones that are to swing, with their presets.
};

/// Which of the takes that a profile has saved.
struct TakeChoice {
    std::vector<std::string> names;
    bool ticked = false;
    bool all = false;

    bool any() const { return !names.empty() || ticked || all; }
};

struct SimulateOptions {
    std::string profile;
    std::vector<std::string> scenarios; ///< Names or files. With none and no saved takes, the collapse.
    TakeChoice saved;
    int takes = 1; ///< Of each, with consecutive seeds.

    // Each that is given replaces the scenarios' own.
    std::optional<std::string> clip;
    std::optional<float> clipTime;
    std::optional<uint32_t> seed;
    std::optional<float> seconds;
    std::optional<float> speed;
    std::optional<std::string> stage; ///< A name or a model file.
    bool flipped = false;
    bool realForces = false;

    std::string bake;
    BakeOptions baking;
    std::string picture;
    std::string video;
    std::string savedScenario;
};

struct CheckCommand {
    std::vector<std::string> profiles;
    CheckOptions options;
    bool fix = false;
    bool fixHandSet = false;
    bool confirm = false;
    std::string junit;
};

struct UpdateCommand {
    std::string profile;
    std::string model; ///< Empty: the one that it names.
    bool dryRun = false;
};

/// A built-in scenario's name in lower case. Anything else as it is.
std::string spellScenario(const std::string& nameOrFile);

/// Empty if only saved takes are asked for, and there are none.
Result<std::vector<NamedTake>> playScenarios(const Project& project, const SimulateOptions& options);

/// What the character left out of the takes' behaviours. Each is said once, of `file`.
void addBehaviourNotices(Diagnostics& notices, const Project& project, const std::vector<NamedTake>& takes,
                         const std::string& file);

ExitCode inspect(const Console& console, const ModelOptions& options);
ExitCode fit(const Console& console, const ModelOptions& options, const std::string& output);
ExitCode simulate(const Console& console, const SimulateOptions& options);
ExitCode check(const Console& console, CheckCommand command);
ExitCode addon(const Console& console, const std::string& engine, const std::string& folder);
ExitCode update(const Console& console, const UpdateCommand& command);

} // namespace ragsmith::cli
