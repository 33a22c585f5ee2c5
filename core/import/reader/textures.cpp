#include "core/import/reader/textures.h"

#include "core/base/failure.h"
#include "core/import/reader/names.h"
#include "core/platform/disk/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <memory>

namespace ragsmith::reader {
namespace {

/// PNG and JPEG pass as they are, with only their header read. Empty if the image cannot be used.
std::string asPngOrJpeg(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    int width = 0;
    int height = 0;
    int channels = 0;
    if (bytes.starts_with("RIFF")) {
        const std::unique_ptr<uint8_t, void (*)(void*)> pixels(WebPDecodeRGBA(data, bytes.size(), &width, &height),
                                                               WebPFree);
        return pixels ? encodePng(pixels.get(), width, height) : std::string();
    }
    if (bytes.empty() || stbi_info_from_memory(data, int(bytes.size()), &width, &height, &channels) == 0) {
        return {};
    }
    if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) {
        return std::string(bytes);
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, int(bytes.size()), &width, &height, &channels, 4), stbi_image_free);
    return pixels ? encodePng(pixels.get(), width, height) : std::string();
}

/// "the texture "a" is", or "the textures "a", "b" are".
std::string subject(const std::vector<std::string>& names) {
    constexpr size_t most = 5;
    const std::string list =
        fmt::format("\"{}\"", fmt::join(std::span(names).first(std::min(most, names.size())), "\", \""));
    if (names.size() == 1) {
        return fmt::format("the texture {} is", list);
    }
    return fmt::format("the textures {}{} are", list,
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

} // namespace

int TextureShelf::addFile(const std::string& reference) {
    const auto [entry, isNew] = known_.try_emplace(reference, none);
    if (!isNew) {
        return entry->second;
    }
    std::filesystem::path file = findSideFile(folder_, reference);
    // Models often still name the artist's working file, which was converted on its way to the game.
    for (const char* extension : {".png", ".jpg", ".tga", ".webp"}) {
        if (file.empty()) {
            file =
                findSideFile(folder_, std::filesystem::path(asUtf8(reference)).replace_extension(extension).string());
        }
    }
    const std::string name = asUtf8(lastPathPart(reference));
    if (file.empty()) {
        missing_.push_back(name);
    } else {
        entry->second = add(name, readFile(file).value_or(""));
    }
    return entry->second;
}

int TextureShelf::addEncoded(const std::string& name, std::string_view bytes) {
    const std::string key = fmt::format("{}\n{}", name, std::hash<std::string_view>()(bytes));
    const auto [entry, isNew] = known_.try_emplace(key, none);
    if (isNew) {
        entry->second = add(asUtf8(name), bytes);
    }
    return entry->second;
}

int TextureShelf::add(const std::string& name, std::string_view bytes) {
    std::string encoded = asPngOrJpeg(bytes);
    if (encoded.empty()) {
        unreadable_.push_back(name);
        return none;
    }
    textures_.push_back({name, std::move(encoded)});
    return int(textures_.size()) - 1;
}

std::vector<Texture> TextureShelf::finish(Diagnostics& warnings) {
    if (!missing_.empty()) {
        warnings.push_back(
            coded("missing-images", {.cause = subject(missing_) + " missing, so plain colour is shown",
                                     .remedy = "Put textures beside the model, or in a \"textures\" folder there."}));
    }
    if (!unreadable_.empty()) {
        warnings.push_back(
            coded("unreadable-images", {.cause = subject(unreadable_) + " not readable, so plain colour is shown",
                                        .remedy = "Save textures as PNG or JPEG."}));
    }
    return std::move(textures_);
}

std::string encodePng(const uint8_t* rgba, int width, int height) {
    std::string png;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, width, height, 4, rgba, width * 4);
    return png;
}

} // namespace ragsmith::reader
