#include "core/export/engines/jolt_stream.h"

#include "core/export/engines/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>

namespace ragsmith::engines {

JoltStream::Value JoltStream::of(bool value) {
    return {"bool", value ? "true" : "false"};
}

JoltStream::Value JoltStream::of(uint8_t value) {
    return {"uint8", std::to_string(value)};
}

JoltStream::Value JoltStream::of(int value) {
    return {"uint32", std::to_string(value)};
}

JoltStream::Value JoltStream::of(float value) {
    return {"float", numbers({value}, "")};
}

JoltStream::Value JoltStream::of(const Vec3& value) {
    return {"vec3", numbers({value.x, value.y, value.z}, " ")};
}

JoltStream::Value JoltStream::of(const Quat& value) {
    const Quat q = glm::normalize(value);
    return {"quat", numbers({q.x, q.y, q.z, q.w}, " ")};
}

JoltStream::Value JoltStream::of(const Mat3& value) {
    return {"mat44", fmt::format("{} 0 {} 0 {} 0 0 0 0 1", of(value[0]).text, of(value[1]).text, of(value[2]).text)};
}

JoltStream::Value JoltStream::of(const std::string& printableText) {
    std::ostringstream text;
    text << std::quoted(printableText);
    return {"string", text.str()};
}

JoltStream::Value JoltStream::array(const std::string& itemType, const std::vector<Value>& items) {
    Value value{"array " + itemType, std::to_string(items.size())};
    for (const Value& item : items) {
        value.text += "\n  " + item.text;
    }
    return value;
}

JoltStream::Value JoltStream::null(const std::string& base) {
    return {"instance " + base, "00000000"};
}

JoltStream::Value JoltStream::member(const std::string& type, const Fields& fields) {
    std::string declaration = fmt::format("\ndeclare {} {}\n", type, fields.size());
    std::vector<std::string> texts;
    for (const auto& [name, value] : fields) {
        declaration += fmt::format("  {} {}\n", name, value.type);
        texts.push_back(value.text);
    }
    declarations_[type] = declaration;
    return {"instance " + type, fmt::to_string(fmt::join(texts, "\n  "))};
}

JoltStream::Value JoltStream::object(const std::string& type, const std::string& base, const Fields& fields) {
    const std::string identifier = fmt::format("{:08X}", objects_.size() + 1);
    objects_.push_back(fmt::format("\nobject {} {}\n  {}\n", type, identifier, member(type, fields).text));
    return {null(base).type, identifier};
}

std::string JoltStream::text() const {
    std::string text = "TOS 1.00\n";
    for (const auto& [type, declaration] : declarations_) {
        text += declaration;
    }
    // Jolt takes the first object for the main one, and follows references once it has read them all.
    return text + fmt::to_string(fmt::join(objects_.rbegin(), objects_.rend(), ""));
}

} // namespace ragsmith::engines
