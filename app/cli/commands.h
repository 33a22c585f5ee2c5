#pragma once

#include "app/cli/console.h"
#include "core/model/profile.h"
#include "core/simulation/simulation.h"

namespace ragsmith::cli {

struct ModelOptions {
    Source source;
    FitChoices choices;
};

struct SimulateOptions {
    std::string profile;
    Scenario scenario;
    std::string bake;
    std::string picture;
};

ExitCode inspect(const Console& console, const ModelOptions& options);
ExitCode fit(const Console& console, const ModelOptions& options, const std::string& output);
ExitCode simulate(const Console& console, const SimulateOptions& options);

} // namespace ragsmith::cli
