#include "core/import/reader/names.h"

#include "core/base/text.h"
#include "core/import/reader/refusal.h"
#include "core/platform/disk/system.h"

#include <charconv>
#include <set>
#include <utility>

namespace ragsmith::reader {
namespace {

namespace fs = std::filesystem;

/// The length of the well-formed sequence that starts the text with a byte beyond ASCII, or 0 (Unicode, table 3-7).
size_t sequenceLength(std::string_view text) {
    const auto lead = uint8_t(text[0]);
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    const int low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const int high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    const auto continues = [](char c) { return (uint8_t(c) & 0xC0) == 0x80; };
    const bool sound = uint8_t(text[1]) >= low && uint8_t(text[1]) <= high;
    return sound && std::ranges::all_of(text.substr(1, length - 1), continues) ? length : 0;
}

fs::path entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) {
        return folder / name;
    }
    const std::string wanted = lowerCase(name.string());
    fs::path found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (lowerCase(entry.path().filename().string()) == wanted && (found.empty() || entry.path() < found)) {
            found = entry.path();
        }
    }
    return found;
}

fs::path fileInAnyCase(fs::path place, const fs::path& relative) {
    for (const fs::path& step : relative) {
        place = entryInAnyCase(place, step);
        if (place.empty()) {
            return {};
        }
    }
    std::error_code error;
    return fs::is_regular_file(place, error) ? place : fs::path();
}

std::set<std::string>& foundSideFiles() {
    thread_local std::set<std::string> found;
    return found;
}

} // namespace

std::string asUtf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        size_t length = std::ranges::find_if(text, [](char c) { return uint8_t(c) >= 0x80; }) - text.begin();
        length = length > 0 ? length : sequenceLength(text);
        if (length > 0) {
            valid += text.substr(0, length);
        } else {
            valid += {char(0xC0 | (uint8_t(text[0]) >> 6)), char(0x80 | (text[0] & 0x3F))};
        }
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return valid;
}

std::string lastPathPart(std::string_view reference) {
    return std::string(reference.substr(reference.find_last_of("/\\") + 1));
}

std::string percentDecoded(std::string_view reference) {
    std::string decoded;
    for (size_t i = 0; i < reference.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = reference.data() + i + 1;
        const bool escaped = reference[i] == '%' && i + 2 < reference.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escaped ? char(byte) : reference[i];
        i += escaped ? 2 : 0;
    }
    return decoded;
}

fs::path findSideFile(const fs::path& folder, std::string_view reference) {
    // Windows has no name for bytes that are not UTF-8.
    const std::string literal = std::is_same_v<fs::path::value_type, char> ? std::string(reference) : asUtf8(reference);
    for (std::string written : {literal, asUtf8(percentDecoded(reference))}) {
        std::ranges::replace(written, '\\', '/');
        const fs::path path = written;
        const fs::path name = path.filename();
        for (const fs::path& candidate :
             {path, name, path.parent_path().filename() / name, "textures" / name, "../textures" / name}) {
            if (fs::path found = fileInAnyCase(folder, candidate); !found.empty()) {
                foundSideFiles().insert(pathFrom({}, found).string());
                return found;
            }
        }
    }
    return {};
}

std::vector<std::string> takeFoundSideFiles() {
    const std::set<std::string> found = std::exchange(foundSideFiles(), {});
    return {found.begin(), found.end()};
}

void refuseLfsPointer(std::string_view bytes, std::string_view what) {
    if (bytes.starts_with("version ") && bytes.substr(0, 64).find("git-lfs") != std::string_view::npos) {
        refuse("lfs-pointer", std::string(what) + " is a Git LFS pointer, not the data itself",
               "Run \"git lfs pull\" in its folder.");
    }
}

} // namespace ragsmith::reader
