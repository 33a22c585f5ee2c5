#pragma once

#include "core/character/character.h"
#include "core/export/outputs.h"
#include "core/model/profile.h"

#include <filesystem>
#include <span>

namespace ragsmith {

struct ExportOptions {
    /// Godot: the path from the scene's root to its skeleton node. Empty: the exporter's own guess.
    std::string skeletonPath;
};

struct Exported {
    std::vector<Output> outputs;     ///< The file that was asked for, then any that go beside it.
    std::vector<std::string> losses; ///< What the format could not hold, a sentence each.
};

struct EngineFormat {
    const char* name;      ///< As `--to` takes it.
    const char* label;     ///< As a menu shows it.
    const char* extension; ///< With its dot. No two formats share one, so a batch can write them all side by side.
};

std::span<const EngineFormat> engineFormats();

/// Null if there is none of that name.
const EngineFormat* findEngineFormat(std::string_view name);

/// Makes the bytes and writes nothing: pass the outputs to `writeOutputs`.
Result<Exported> exportProfile(const Character& character, const Profile& profile, const EngineFormat& format,
                               const std::filesystem::path& file, const ExportOptions& options = {});

} // namespace ragsmith
