#pragma once

#include "app/cli/console.h"
#include "core/export/bake.h"

namespace ragsmith::cli {

struct ModelOptions {
    Source source;
    FitChoices choices;
};

struct SimulateOptions {
    std::string profile;
    std::vector<std::string> scenarios{"collapse"}; ///< Names or files.
    int takes = 1;                                  ///< Of each, with consecutive seeds.

    // Each that is given replaces the scenarios' own.
    std::optional<std::string> clip;
    std::optional<float> clipTime;
    std::optional<uint32_t> seed;
    std::optional<float> seconds;
    std::optional<float> speed;
    std::optional<std::string> stage; ///< A name or a model file.

    std::string bake;
    BakeOptions baking;
    std::string picture;
    std::string savedScenario;
};

ExitCode inspect(const Console& console, const ModelOptions& options);
ExitCode fit(const Console& console, const ModelOptions& options, const std::string& output);
ExitCode simulate(const Console& console, const SimulateOptions& options);

} // namespace ragsmith::cli
