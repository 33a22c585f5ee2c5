#pragma once

#include "core/base/result.h"
#include "core/character/character.h"

#include <filesystem>

namespace ragsmith::reader {

/// Gathers a model's textures, each once. Whatever adds one returns its index, or `none` if it cannot be used.
class TextureShelf {
public:
    explicit TextureShelf(std::filesystem::path folder) : folder_(std::move(folder)) {}

    int addFile(const std::string& reference);
    int addEncoded(const std::string& name, std::string_view bytes);

    /// Hands the textures over, with one warning for all that are missing and one for all that are unreadable.
    std::vector<Texture> finish(Diagnostics& warnings);

private:
    int add(const std::string& name, std::string_view bytes);

    std::filesystem::path folder_;
    std::vector<Texture> textures_;
    std::map<std::string, int> known_;
    std::vector<std::string> missing_;
    std::vector<std::string> unreadable_;
};

std::string encodePng(const uint8_t* rgba, int width, int height);

} // namespace ragsmith::reader
