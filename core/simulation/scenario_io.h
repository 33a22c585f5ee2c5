#pragma once

#include "core/base/result.h"
#include "core/model/profile.h"
#include "core/simulation/scenario.h"

#include <filesystem>

namespace ragsmith {

inline constexpr int scenarioVersion = 1;

/// Those of `resources/scenarios` and `resources/weapons`.
inline constexpr std::array scenarioNames{"collapse", "headshot", "shotgun", "burst",   "explosion", "sprint-trip",
                                          "stairs",   "ledge",    "shove",   "stagger", "high-fall", "wounded"};
inline constexpr std::array weaponNames{"pistol", "rifle", "burst", "shotgun", "grenade"};

/// Those of `resources/trials`, which a check plays. As a scenario, each is called "trial-NAME".
inline constexpr std::array trialNames{"zero-gravity", "drop", "stairs", "blast"};
inline constexpr std::string_view trialPrefix = "trial-";

bool isBuiltInScenario(const std::string& name);

/// An error's place is a line or a JSON pointer. Each unknown field adds a warning.
Result<Scenario> parseScenario(std::string_view text, Diagnostics* warnings = nullptr);
std::string formatScenario(const Scenario& scenario);

/// A built-in one by its name, or else a file. The error for an unknown name lists the near matches.
Result<Scenario> loadScenario(const std::string& nameOrFile, Diagnostics* warnings = nullptr);

/// The text of a valid scenario's file at `path`, which names its stage's file relative to that.
Result<std::string> formatScenarioFor(const Scenario& scenario, const std::filesystem::path& path);

/// Reads `Profile::takes`. An error's place is a JSON pointer into the profile. Each unknown field adds a warning.
Result<std::vector<SavedTake>> takesOf(const Profile& profile, Diagnostics* warnings = nullptr);

/// The text for `Profile::takes`. Fails for a value out of range, and for a name that is empty or repeated.
Result<std::string> formatTakes(std::vector<SavedTake> takes);

/// A generic scenario whose events are the weapon's shots. The name is one of `weaponNames`.
Scenario weaponNamed(std::string_view name);

/// Flips a planar character's scenario or flips it back, along with the events that are in model space.
void flipScenario(Scenario& scenario);

} // namespace ragsmith
