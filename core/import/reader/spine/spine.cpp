#include "core/import/reader/formats.h"
#include "core/import/reader/refusal.h"
#include "core/import/reader/spine/attachments.h"
#include "core/import/reader/spine/baking.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith::reader {
namespace {

using namespace spine;

/// With no art, all count.
std::vector<bool> bonesWithArt(const Character& character) {
    std::vector<bool> drawn(character.skeleton.size(), character.meshes.empty());
    for (const Mesh& mesh : character.meshes) {
        std::ranges::for_each(mesh.vertices, [&](const Vertex& vertex) { drawn[vertex.bones[0]] = true; });
    }
    return drawn;
}

void addArt(Character& character, const Rig& rig, std::span<const Frame> setup, std::span<const Attachment> attachments,
            const std::filesystem::path& path, Diagnostics& warnings) {
    std::set<std::string> images;
    for (const Attachment& attachment : attachments) {
        if (!attachment.isBox()) {
            images.insert(attachment.image);
        }
    }
    Atlas atlas = loadAtlas(path, images, warnings);
    addAttachments(character, rig, setup, attachments, atlas);
    character.textures = std::move(atlas.textures);
    character.cutout->coverages = std::move(atlas.coverages);
}

Character readSkeleton(const ModelFile& source, const std::string& skinName, Diagnostics& warnings) {
    const auto document = parseJson(source.bytes);
    const Json file(document.get());
    if (!file["skeleton"] && !file["bones"]) {
        refuse("the JSON is no Spine skeleton", "Open the .json file that Spine exports, or a model such as a .glb.");
    }
    const Json skin = chooseSkin(file, skinName);
    const Rig rig = readRig(file, skin);
    const std::vector<Frame> setup = poseRig(rig, rig.setup);
    Character character{.skeleton = rig.skeleton, .referencePose = rigidPose(setup)};
    character.restNodes = nodesOf(rig.skeleton, character.referencePose);
    character.hints.metresPerUnit = 1 / file["skeleton"]["referenceScale"].number(100);
    character.cutout = {.skins = skinNames(file), .skin = std::string(skin["name"].text())};

    Omissions omissions;
    addArt(character, rig, setup, findAttachments(file, skin, omissions), source.path, warnings);
    const std::vector<bool> drawn = bonesWithArt(character);
    for (const Json entry : file["animations"].items()) {
        character.clips.push_back(bakeClip(rig, readAnimation(entry, rig, omissions), setup, drawn, omissions));
        character.clips.back().name = entry.key().empty() ? "unnamed" : entry.key();
    }
    for (const char* kind : {"path", "physics"}) {
        if (file[kind].size() > 0) {
            omissions.insert(fmt::format("{} constraints", kind));
        }
    }
    if (!omissions.empty()) {
        warnings.push_back(
            {.cause = fmt::format("these are not supported, and are left out: {}", fmt::join(omissions, "; ")),
             .remedy = "They still play in the game. Where they move limbs, check the limits."});
    }
    return character;
}

} // namespace

Character readSpine(const ModelFile& file, const std::string& skin, Diagnostics& warnings) {
    try {
        return readSkeleton(file, skin, warnings);
    } catch (Refusal& refusal) {
        // The usual remedy names the 3D formats.
        refusal.why.remedy = refusal.why.remedy == exportAgain ? "Export it from Spine again." : refusal.why.remedy;
        throw;
    }
}

} // namespace ragsmith::reader
