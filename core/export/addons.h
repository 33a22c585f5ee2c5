#pragma once

#include "core/export/outputs.h"

#include <array>

namespace ragsmith {

/// The engines in which the runtime itself runs, as `addon` takes them.
inline constexpr std::array addonEngines{"godot4", "unity"};

/// The files of an engine's add-on, from the installation, as outputs in `folder`.
Result<std::vector<Output>> addonOutputs(const std::string& engine, const std::filesystem::path& folder);

} // namespace ragsmith
