#pragma once

#include "core/model/json/fields.h"
#include "core/model/json/text.h"

#include <charconv>

// Writes any object that has `fields`.
namespace ragsmith::json {

template <class Object>
    requires std::is_class_v<Object>
Json write(Object& object);

Json write(std::integral auto number) {
    return number;
}
inline Json write(std::string& text) {
    return text;
}

/// The double that prints as the float does: 0.1, not 0.10000000149.
inline Json write(float number) {
    std::array<char, 32> digits{};
    double widened = 0;
    std::from_chars(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr, widened);
    return widened;
}

inline Json write(Vec2& v) {
    return {write(v.x), write(v.y)};
}
inline Json write(Vec3& v) {
    return {write(v.x), write(v.y), write(v.z)};
}
inline Json write(Quat& q) {
    return {write(q.x), write(q.y), write(q.z), write(q.w)};
}
inline Json write(AngleRange& range) {
    return {write(range.low), write(range.high)};
}
inline Json write(BodyPair& pair) {
    return Json::array({pair[0], pair[1]});
}

inline Json write(Mat4& matrix) {
    Json cells;
    for (int i = 0; i < 16; ++i) {
        cells.push_back(write(matrix[i / 4][i % 4]));
    }
    return cells;
}

template <class Enum>
    requires std::is_enum_v<Enum>
Json write(Enum choice) {
    return namesOf(choice)[size_t(choice)];
}

template <class Item>
Json write(std::optional<Item>& item) {
    return write(*item);
}

template <class Item>
Json write(std::vector<Item>& items) {
    Json list = Json::array();
    for (Item& item : items) {
        list.push_back(write(item));
    }
    return list;
}

template <class Item>
Json write(std::map<std::string, Item>& items) {
    Json object = Json::object();
    for (auto& [key, item] : items) {
        object[key] = write(item);
    }
    return object;
}

struct ObjectWriter {
    Json object = Json::object();

    void required(const char* key, auto& value) { object[key] = write(value); }
    void expected(const char* key, auto& value) { required(key, value); }

    template <class Value>
    void optional(const char* key, Value& value, const Value& fallback = {}) {
        if (value != fallback) {
            required(key, value);
        }
    }

    void kind(const char* key, const auto& value, std::span<const char* const> names) {
        object[key] = names[value.index()];
    }

    void verbatim(const char* key, const std::string& text) {
        if (!text.empty()) {
            object[key] = Json::parse(text);
        }
    }

    void header(const Format& own) {
        object["format"] = own.name;
        object["version"] = own.version;
        for (const auto& [feature, used] : own.features) {
            if (used) {
                object["requires"].push_back(feature);
            }
        }
    }
};

template <class Object>
    requires std::is_class_v<Object>
Json write(Object& object) {
    ObjectWriter writer;
    fields(writer, object);
    if (const UnknownFields* unknown = unknownFieldsOf(object)) {
        for (const UnknownField& field : *unknown) {
            // An edit can give the key a meaning, as when a hinge with a stray "twist_deg" becomes a swing-twist.
            const Json::json_pointer pointer(field.pointer);
            if (!writer.object.contains(pointer)) {
                writer.object[pointer] = Json::parse(field.json);
            }
        }
    }
    return writer.object;
}

} // namespace ragsmith::json
