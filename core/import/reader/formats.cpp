#include "core/import/reader/formats.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/import/reader/blender.h"
#include "core/import/reader/names.h"
#include "core/import/reader/refusal.h"
#include "core/platform/disk/files.h"
#include "core/platform/disk/system.h"

namespace ragsmith::reader {
namespace {

constexpr std::pair<std::string_view, Format> formatsByEnding[] = {
    {".glb", Format::Gltf},    {".gltf", Format::Gltf},  {".vrm", Format::Gltf},         {".fbx", Format::Fbx},
    {".dae", Format::Collada}, {".mesh", Format::Ogre},  {".mesh.xml", Format::OgreXml}, {".x", Format::DirectX},
    {".bvh", Format::Bvh},     {".b3d", Format::B3d},    {".smd", Format::Smd},          {".md5mesh", Format::Md5},
    {".md5anim", Format::Md5}, {".3ds", Format::Max3ds}, {".json", Format::Spine},       {".blend", Format::Blend}};

Format formatOf(const std::string& name, std::string_view bytes) {
    if (bytes.starts_with("glTF")) {
        return Format::Gltf;
    }
    if (bytes.starts_with("Kaydara FBX Binary")) {
        return Format::Fbx;
    }
    for (const auto& [ending, format] : formatsByEnding) {
        if (name.ends_with(ending)) {
            return format;
        }
    }
    return Format::Other;
}

/// Files that would load with their rig missing, or not at all.
void refuseUnusableKind(const std::string& name, std::string_view bytes) {
    if (bytes.starts_with("INTERQUAKEMODEL")) {
        refuse("unsupported-format", "the skeleton of an IQM file cannot be read", exportAgain);
    }
    if (name.ends_with(".skeleton") || name.ends_with(".skeleton.xml")) {
        refuse("wrong-kind-of-file", "an Ogre skeleton is read through its mesh", "Open the .mesh file that uses it.");
    }
    if (name.ends_with(".skel") || name.ends_with(".skel.bytes") || name.ends_with(".spine")) {
        refuse("unsupported-format", "Spine's binary skeletons and project files cannot be read",
               "Export the skeleton from Spine as JSON, with its atlas.");
    }
    if (name.ends_with(".blend") && hasBlender()) {
        return;
    }
    for (const char* ending : {".blend", ".max", ".ma", ".mb", ".c4d", ".uasset"}) {
        if (name.ends_with(ending)) {
            refuse("unsupported-format", "this is a program's own working file, whose rig cannot be read",
                   "Export the character from that program as glTF 2.0 or FBX 7.x.");
        }
    }
}

ModelFile openModel(const std::filesystem::path& path) {
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        throw Refusal{bytes.error()};
    }
    if (bytes->starts_with("\xEF\xBB\xBF")) {
        bytes->erase(0, 3);
    }
    if (bytes->find_first_not_of(" \t\r\n") == std::string::npos) {
        refuse("empty-file", "the file is empty", "Copy, download or export it again.");
    }
    refuseLfsPointer(*bytes, "the file");
    const std::string name = lowerCase(path.filename().string());
    refuseUnusableKind(name, *bytes);
    return {inRealFolder(path), formatOf(name, *bytes), std::move(*bytes)};
}

} // namespace

Reply readInThisProcess(const std::filesystem::path& path, const std::vector<std::string>& skins) {
    Reply reply;
    takeFoundSideFiles();
    try {
        ModelFile file = openModel(path);
        if (file.format == Format::Blend) {
            file = exportFromBlender(file.path, reply.warnings);
        }
        checkComplete(file);
        if (file.format == Format::Spine) {
            reply.character = readSpine(file, skins, reply.warnings);
        } else if (!skins.empty()) {
            refuse("only-for-2d", "only a Spine skeleton has skins to choose from", "Choose none.");
        } else {
            const auto read = file.format == Format::Gltf ? readGltf : readWithAssimp;
            Scene scene = read(std::move(file), reply.warnings);
            reply.character = toCharacter(std::move(scene), reply.warnings);
        }
        reply.character.hints.sideFiles = takeFoundSideFiles();
    } catch (const Refusal& refusal) {
        reply.error = refusal.why;
        reply.error.cause = asUtf8(reply.error.cause);
    } catch (const std::bad_alloc&) {
        reply.error = coded("damaged-model",
                            {.cause = "reading the file needs more memory than is allowed, so it is probably damaged",
                             .remedy = exportAgain});
    }
    return reply;
}

} // namespace ragsmith::reader
