#include "app/cli/console.h"

#include "core/base/failure.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace ragsmith::cli {

Json toJson(const Diagnostic& diagnostic) {
    return {{"file", diagnostic.file},
            {"place", diagnostic.place},
            {"cause", diagnostic.cause},
            {"remedy", diagnostic.remedy}};
}

std::string formatJson(const Json& document) {
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

ExitCode Console::succeed(Json result, const std::string& text, const Diagnostics& notices) const {
    result["notices"] = Json::array();
    for (const Diagnostic& notice : notices) {
        fmt::print(stderr, "notice: {}\n", describe(notice));
        result["notices"].push_back(toJson(notice));
    }
    if (json) {
        fmt::print("{}", formatJson(result));
    } else {
        fmt::print("{}", text);
    }
    return ExitCode::Done;
}

ExitCode Console::fail(ExitCode code, const Diagnostic& error) const {
    fmt::print(stderr, "error: {}\n", describe(error));
    if (json) {
        fmt::print("{}", formatJson({{"error", toJson(error)}}));
    }
    return code;
}

double rounded(float value, int decimals) {
    const double perUnit = std::pow(10.0, decimals);
    return std::round(double(value) * perUnit) / perUnit;
}

} // namespace ragsmith::cli
