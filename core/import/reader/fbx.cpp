#include "core/import/reader/fbx.h"

#include "core/import/reader/refusal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace ragsmith::reader {
namespace {

constexpr size_t nowhere = std::string_view::npos;

void checkVersion(uint32_t version) {
    if (version < 7100) {
        refuse(fmt::format("FBX {}.{} is too old to be read", version / 1000, version % 1000 / 100),
               "Export it as FBX 7.x (2011 or later), or convert it with Autodesk's FBX Converter.");
    }
}

/// A record of a binary file is its end, the count and length of its values, its name, the values, and its children.
struct Record {
    std::string_view name;
    size_t values = 0;
    size_t children = 0;
    size_t end = 0;
};

std::vector<Record> recordsBetween(std::string_view bytes, size_t at, size_t end, size_t fieldSize) {
    const auto field = [&](size_t index) -> size_t {
        const size_t offset = at + index * fieldSize;
        return fieldSize == 8 ? numberAt<uint64_t>(bytes, offset) : numberAt<uint32_t>(bytes, offset);
    };
    std::vector<Record> records;
    for (; at < end && field(0) != 0; at = records.back().end) {
        const size_t name = at + 3 * fieldSize + 1;
        const size_t values = name + numberAt<uint8_t>(bytes, name - 1);
        if (field(0) > bytes.size()) {
            refuseCutShort();
        }
        if (field(0) < values) {
            refuseDamaged("a record ends before it starts");
        }
        records.push_back({bytes.substr(name, values - name), values, values + field(2), field(0)});
    }
    return records;
}

std::vector<std::string_view> binaryNodeNames(std::string_view bytes) {
    constexpr size_t versionOffset = 23;
    const auto version = numberAt<uint32_t>(bytes, versionOffset);
    checkVersion(version);
    const size_t fieldSize = version >= 7500 ? 8 : 4;
    std::vector<std::string_view> names;
    for (const Record& section : recordsBetween(bytes, versionOffset + 4, nowhere, fieldSize)) {
        if (section.name != "Objects") {
            continue;
        }
        for (const Record& object : recordsBetween(bytes, section.children, section.end, fieldSize)) {
            // A model's values are 'L' and an id of 8 bytes, then 'S', a length and "name\0\1Model".
            if (object.name == "Model" && numberAt<char>(bytes, object.values + 9) == 'S') {
                const size_t length = numberAt<uint32_t>(bytes, object.values + 10);
                const std::string_view text = bytes.substr(object.values + 14, length);
                names.push_back(text.substr(0, text.find('\0')));
            }
        }
    }
    return names;
}

std::vector<std::string_view> textNodeNames(std::string_view text) {
    constexpr std::string_view versionKey = "FBXVersion:";
    if (const size_t key = text.find(versionKey); key != nowhere) {
        const size_t digits = std::min(text.find_first_not_of(" \t", key + versionKey.size()), text.size());
        uint32_t version = 0;
        std::from_chars(text.data() + digits, text.data() + text.size(), version);
        checkVersion(version);
    }
    constexpr std::string_view prefix = "\"Model::";
    std::vector<std::string_view> names;
    for (size_t at = text.find(prefix); at != nowhere; at = text.find(prefix, at)) {
        at += prefix.size();
        names.push_back(text.substr(at, text.find('"', at) - at));
    }
    return names;
}

} // namespace

std::map<std::string, std::string> prepareFbx(std::string& bytes) {
    const std::vector<std::string_view> names =
        bytes.starts_with("Kaydara FBX") ? binaryNodeNames(bytes) : textNodeNames(bytes);
    std::set<std::string> taken(names.begin(), names.end());
    std::set<std::string_view> seen;
    std::map<std::string, std::string> trueNames;
    size_t serial = 0;
    for (const std::string_view name : names) {
        // A stand-in is a number as long as the name, so that no offset in the file changes.
        std::string standIn(name);
        while (!seen.insert(name).second && taken.contains(standIn) && standIn.size() == name.size()) {
            standIn = fmt::format("{:#>{}}", serial++, name.size());
        }
        if (standIn != name && standIn.size() == name.size()) {
            taken.insert(standIn);
            trueNames.emplace(standIn, name);
            std::ranges::copy(standIn, bytes.begin() + (name.data() - bytes.data()));
        }
    }
    return trueNames;
}

} // namespace ragsmith::reader
