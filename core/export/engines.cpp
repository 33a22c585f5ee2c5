#include "core/export/engines.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/export/engines/writers.h"
#include "core/runtime/ragdoll_def.h"
#include "resources/resources.h"

#include <fmt/format.h>

#include <cassert>

namespace ragsmith {
namespace {

struct Entry {
    EngineFormat format;
    Result<std::string> (*write)(const engines::Job&, engines::Losses&);
    const char* companion = nullptr; ///< A file of resources/engines that goes beside the export.
};

constexpr std::array entries{
    Entry{{"bullet", "Bullet", ".bullet"}, engines::writeBullet},
    Entry{{"mjcf", "MuJoCo", ".mjcf.xml"}, engines::writeMjcf},
    Entry{{"gltf", "glTF with rigid bodies", ".physics.glb"}, engines::writeGltf},
    Entry{{"godot4", "Godot 4", ".godot4.tscn", true}, engines::writeGodot4},
    Entry{{"godot3", "Godot 3", ".godot3.tscn", true}, engines::writeGodot3},
    Entry{{"unity", "Unity", ".unity.json"}, engines::writeUnity, "RagsmithRagdoll.cs"},
    Entry{{"jolt", "Jolt", ".jolt.tof"}, engines::writeJolt},
    Entry{{"unreal", "Unreal", ".unreal.py"}, engines::writeUnreal},
};

constexpr auto formats = [] {
    std::array<EngineFormat, entries.size()> all{};
    std::ranges::transform(entries, all.begin(), &Entry::format);
    return all;
}();

size_t indexOf(std::string_view name) {
    return std::ranges::find(formats, name, &EngineFormat::name) - formats.begin();
}

} // namespace

std::span<const EngineFormat> engineFormats() {
    return formats;
}

const EngineFormat* findEngineFormat(std::string_view name) {
    const size_t index = indexOf(name);
    return index < formats.size() ? &formats[index] : nullptr;
}

std::string lastSuffix(const EngineFormat& format) {
    const std::string extension = format.extension;
    return extension.substr(extension.rfind('.'));
}

Result<> checkExportFile(const EngineFormat& format, const std::filesystem::path& file) {
    if (!lowerCase(file.filename().string()).ends_with(lastSuffix(format))) {
        return fail("wrong-extension", {file.string(), "", "its name does not end in " + lastSuffix(format),
                                        fmt::format("Choose a name such as NAME{}.", format.extension)});
    }
    return {};
}

Result<Exported> exportProfile(const Character& character, const Profile& profile, const EngineFormat& format,
                               const std::filesystem::path& file, const ExportOptions& options) {
    assert(findEngineFormat(format.name) != nullptr);
    const Entry& entry = entries[indexOf(format.name)];
    const auto def = bindRagdoll(profile, character.skeleton);
    if (!def) {
        return fail(def.error());
    }
    engines::Losses losses(profile);
    Result<std::string> bytes = entry.write({character, profile, profile.source, **def, options}, losses);
    if (!bytes) {
        return fail(bytes.error());
    }
    losses.noteRuntimeFeatures();
    Exported exported{.losses = losses.sentences()};
    exported.outputs.push_back({file.string(), std::move(bytes)});
    if (entry.companion != nullptr) {
        exported.outputs.push_back({(file.parent_path() / entry.companion).string(),
                                    std::string(embeddedResource(std::string("engines/") + entry.companion)), true});
    }
    return exported;
}

} // namespace ragsmith
