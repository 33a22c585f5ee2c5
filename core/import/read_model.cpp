#include "core/import/read_model.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/import/reader/blender.h"
#include "core/import/reader/formats.h"
#include "core/import/reader/refusal.h"
#include "core/import/reader/transfer.h"
#include "core/platform/disk/files.h"
#include "core/platform/process/child.h"

#include <fmt/format.h>

#include <sstream>

namespace ragsmith {
namespace {

/// Far more than a sound file needs on a slow machine, also where its data lies in other files.
ChildLimits limitsFor(const std::filesystem::path& path) {
    std::error_code error;
    const uintmax_t size = std::filesystem::file_size(path, error);
    const size_t megabytes = error ? 0 : size >> 20;
    if (isBlendFile(path)) {
        // Blender plays every action through the rig's constraints, and maps far more memory than it uses.
        return {std::chrono::seconds(120 + 10 * megabytes), (16384 + 32 * megabytes) << 20};
    }
    return {std::chrono::seconds(20 + 2 * megabytes), (4096 + 32 * megabytes) << 20};
}

Diagnostic explain(ChildFailure failure, const ChildLimits& limits) {
    switch (failure) {
    case ChildFailure::NotStarted:
        return coded(
            "no-process",
            {.cause = "the system would not start a process to read the file",
             .remedy = "Close other programs, check that the folder for temporary files has room, and try again."});
    case ChildFailure::Stopped:
        return coded("cancelled", {.cause = "reading was cancelled"});
    case ChildFailure::TimedOut:
        return coded("damaged-model",
                     {.cause = fmt::format("the reader gave no answer in {} seconds, so the file is probably damaged",
                                           limits.time.count() / 1000),
                      .remedy = reader::exportAgain});
    case ChildFailure::Crashed:
        break;
    }
    return coded("damaged-model",
                 {.cause = "the reader crashed on the file, which is probably damaged", .remedy = reader::exportAgain});
}

/// The request is the path and then the skins, each ended by a zero byte.
std::string serveModel(const std::string& request) {
    std::istringstream words(request);
    std::string path;
    std::getline(words, path, '\0');
    std::vector<std::string> skins;
    for (std::string skin; std::getline(words, skin, '\0');) {
        skins.push_back(skin);
    }
    return reader::pack(reader::readInThisProcess(path, skins));
}

} // namespace

const Worker modelReader{"model", serveModel};

Result<Character> readModel(const std::filesystem::path& path, Diagnostics& warnings, const std::stop_token& stop,
                            const std::vector<std::string>& skins) {
    const ChildLimits limits = limitsFor(path);
    std::string request = path.string() + '\0';
    for (const std::string& skin : skins) {
        request += skin + '\0';
    }
    const auto bytes = ask(modelReader, request, limits, stop);
    reader::Reply reply = bytes ? reader::unpack(*bytes) : reader::Reply{.error = explain(bytes.error(), limits)};
    if (!reply.error.code.empty()) {
        reply.error.file = path.string();
        if (reply.error.code == "damaged-model" && isSpineFile(path)) {
            reply.error.remedy = "Export it from Spine again.";
        }
        return fail(std::move(reply.error));
    }
    for (Diagnostic& warning : reply.warnings) {
        warning.file = path.string();
        warnings.push_back(std::move(warning));
    }
    return std::move(reply.character);
}

bool isSpineFile(const std::filesystem::path& path) {
    if (lowerCase(path.extension().string()) != ".json") {
        return false;
    }
    const std::string text = readFile(path).value_or("");
    const auto holds = [&](std::string_view word) { return text.find(word) != std::string::npos; };
    return !holds("\"ragsmith-") && holds("\"skeleton\"") && (holds("\"spine\"") || holds("\"bones\""));
}

bool isBlendFile(const std::filesystem::path& path) {
    return lowerCase(path.extension().string()) == ".blend";
}

std::vector<std::string> modelExtensions() {
    std::vector<std::string> endings{".3ds",  ".ase",     ".b3d",     ".bvh", ".dae",  ".fbx",      ".glb",
                                     ".gltf", ".md5anim", ".md5mesh", ".mdl", ".mesh", ".mesh.xml", ".ms3d",
                                     ".obj",  ".ogex",    ".pmx",     ".smd", ".vrm",  ".x",        ".zae"};
    if (reader::hasBlender()) {
        endings.emplace_back(".blend");
    }
    return endings;
}

} // namespace ragsmith
