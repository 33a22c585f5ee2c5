#include "core/import/reader/formats.h"
#include "core/import/reader/refusal.h"

#include <algorithm>
#include <charconv>

namespace ragsmith::reader {
namespace {

constexpr size_t nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != nowhere;
}

/// Whether every brace is closed, and no further block has been started. Quotes and line comments are skipped.
bool bracesClose(std::string_view text, std::string_view commentMarks) {
    int depth = 0;
    char last = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"' || (c <= ';' && contains(commentMarks, {&c, 1}))) {
            i = std::min(text.find_first_of(c == '"' ? "\"\n" : "\r\n", i + 1), text.size());
        } else if (c > ' ') {
            depth += int(c == '{') - int(c == '}');
            last = c == ';' ? last : c;
        }
    }
    return depth <= 0 && last == '}';
}

/// Text in UTF-16 is left to the XML parser.
bool xmlCloses(std::string_view text, std::string_view closingTag) {
    return contains(text.substr(0, 4), {"\0", 1}) || text.rfind(closingTag) != nowhere;
}

size_t numberAfter(std::string_view text, size_t position) {
    size_t number = 0;
    text.remove_prefix(std::min(text.find_first_not_of(blanks, position), text.size()));
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

bool bvhHasAllFrames(std::string_view text) {
    const size_t frames = text.find("Frames:");
    const size_t frameTime = text.find("Time:", frames);
    if (frameTime == nowhere) {
        return !text.starts_with("HIERARCHY");
    }
    const std::string_view header = text.substr(0, frames);
    size_t channels = 0;
    for (size_t at = header.find("CHANNELS"); at != nowhere; at = header.find("CHANNELS", at + 1)) {
        channels += numberAfter(header, at + 8);
    }
    size_t words = 0;
    for (size_t i = frameTime + 5; i < text.size(); ++i) {
        words += size_t(text[i] > ' ' && text[i - 1] <= ' ');
    }
    return words >= channels * numberAfter(text, frames + 7);
}

bool isComplete(Format format, std::string_view bytes) {
    switch (format) {
    case Format::Collada:
        return !contains(bytes.substr(0, 4096), "<COLLADA") || xmlCloses(bytes, "</COLLADA");
    case Format::OgreXml:
        return xmlCloses(bytes, "</mesh>");
    case Format::Fbx:
        return !contains(bytes.substr(0, 4096), "FBXHeaderExtension:") ||
               (bracesClose(bytes, ";") && bytes.rfind("Connections:") != nowhere);
    case Format::DirectX:
        return !contains(bytes.substr(0, 12), "txt") || bracesClose(bytes, "#/");
    case Format::Md5:
        return bracesClose(bytes, "/");
    case Format::Bvh:
        return bvhHasAllFrames(bytes);
    case Format::Smd:
        return bytes.substr(0, bytes.find_last_not_of(blanks) + 1).ends_with("end");
    case Format::B3d:
        return !bytes.starts_with("BB3D") || numberAt<uint32_t>(bytes, 4) <= bytes.size() - 8;
    case Format::Max3ds:
        return !bytes.starts_with("MM") || numberAt<uint32_t>(bytes, 2) <= bytes.size();
    default:
        return true;
    }
}

} // namespace

void checkComplete(const ModelFile& file) {
    if (!isComplete(file.format, file.bytes)) {
        refuseCutShort();
    }
}

} // namespace ragsmith::reader
