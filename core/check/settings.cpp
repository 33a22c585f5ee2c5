#include "core/check/settings.h"

#include "core/base/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

struct Named {
    const char* name;
    float Thresholds::* value;
};

constexpr std::array table{Named{"mass_ratio", &Thresholds::massRatio},
                           Named{"rest_pose_deg", &Thresholds::restPoseDeg},
                           Named{"backward_deg", &Thresholds::backwardDeg},
                           Named{"fit_mm", &Thresholds::fitMm},
                           Named{"asymmetry_percent", &Thresholds::asymmetryPercent},
                           Named{"asymmetry_deg", &Thresholds::asymmetryDeg},
                           Named{"clip_deg", &Thresholds::clipDeg},
                           Named{"energy_percent", &Thresholds::energyPercent},
                           Named{"drift_mm_per_s", &Thresholds::driftMmPerS},
                           Named{"stretch_mm", &Thresholds::stretchMm},
                           Named{"past_limit_deg", &Thresholds::pastLimitDeg},
                           Named{"jitter_mm_per_s", &Thresholds::jitterMmPerS},
                           Named{"depth_mm", &Thresholds::depthMm},
                           Named{"rest_seconds", &Thresholds::restSeconds}};

Result<> adopt(CheckSettings& settings, const CheckChoices& choices) {
    for (const auto& [name, value] : choices.thresholds) {
        const auto* found = std::ranges::find(table, name, &Named::name);
        if (found == table.end()) {
            return fail({"", "/check/thresholds", fmt::format("there is no threshold \"{}\"", name),
                         suggestNames(name, thresholdNames())});
        }
        if (!std::isfinite(value) || value <= 0) {
            return fail({"", "/check/thresholds", fmt::format("the threshold {} is {:g}", name, value),
                         "Give a number above 0."});
        }
        settings.thresholds.*found->value = value;
    }
    for (const std::string& entry : choices.ignored) {
        if (const std::string rule = entry.substr(0, entry.find(':')); std::ranges::count(ruleNames, rule) == 0) {
            return fail({"", "/check/ignore", fmt::format("there is no rule \"{}\"", rule),
                         suggestNames(rule, {ruleNames.begin(), ruleNames.end()})});
        }
        settings.ignored.push_back(entry);
    }
    return {};
}

} // namespace

bool CheckSettings::ignores(Rule rule, const std::string& body, const std::string& joint) const {
    const std::string name = ruleNames[size_t(rule)];
    return std::ranges::any_of(ignored, [&](const std::string& entry) {
        return entry == name || (!body.empty() && entry == name + ":" + body) ||
               (!joint.empty() && entry == name + ":" + joint);
    });
}

Result<CheckSettings> checkSettings(const std::vector<CheckChoices>& choices) {
    CheckSettings settings;
    for (const CheckChoices& each : choices) {
        if (const Result<> adopted = adopt(settings, each); !adopted) {
            return fail(adopted.error());
        }
    }
    return settings;
}

std::vector<std::string> thresholdNames() {
    std::vector<std::string> names(table.size());
    std::ranges::transform(table, names.begin(), &Named::name);
    return names;
}

} // namespace ragsmith
