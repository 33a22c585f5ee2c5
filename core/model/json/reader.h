#pragma once

#include "core/base/failure.h"
#include "core/model/json/fields.h"
#include "core/model/json/text.h"
#include "core/model/validate.h"
#include "core/platform/disk/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

// Reads any object that has `fields`.
namespace ragsmith::json {

/// A value of the file and where it stands. Reading throws a Diagnostic, which `parse` returns.
struct Node {
    const Json& value;
    std::string pointer;
    UnknownFields& strays; ///< Unknown fields that no object has taken yet, with their whole pointers.
    Diagnostics& warnings;

    Node child(const Json& item, const std::string& key) const {
        return {item, pointer + pointerStep(key), strays, warnings};
    }
    Node operator[](size_t index) const {
        return {value[index], fmt::format("{}/{}", pointer, index), strays, warnings};
    }

    void expect(bool holds, std::string_view what) const {
        if (!holds) {
            const std::string found = value.is_array()    ? fmt::format("a list of {}", value.size())
                                      : value.is_object() ? "an object"
                                                          : value.dump();
            throw coded("wrong-type",
                        {"", pointer, fmt::format("expected {}, found {}", what, found), "Correct the value."});
        }
    }
};

template <class Object>
    requires std::is_class_v<Object>
void read(const Node& node, Object& object);

inline void read(const Node& node, bool& flag) {
    node.expect(node.value.is_boolean(), "true or false");
    flag = node.value.get<bool>();
}

inline void read(const Node& node, float& number) {
    node.expect(node.value.is_number(), "a number");
    node.expect(std::abs(node.value.get<double>()) <= largestNumber, "a number from -1e9 to 1e9");
    number = node.value.get<float>();
}

template <std::integral Whole>
void read(const Node& node, Whole& number) {
    constexpr Whole most = std::numeric_limits<Whole>::max();
    const double value = node.value.is_number() ? node.value.get<double>() : -1;
    node.expect(value >= 0 && value <= most && value == std::floor(value),
                fmt::format("a whole number from 0 to {}", most));
    number = Whole(value);
}

inline void read(const Node& node, std::string& text) {
    node.expect(node.value.is_string(), "text in quotes");
    text = node.value.get<std::string>();
}

template <class Item>
void readTuple(const Node& node, const std::vector<Item*>& items) {
    node.expect(node.value.is_array() && node.value.size() == items.size(), fmt::format("a list of {}", items.size()));
    for (size_t i = 0; i < items.size(); ++i) {
        read(node[i], *items[i]);
    }
}

inline void read(const Node& node, Vec2& v) {
    readTuple<float>(node, {&v.x, &v.y});
}
inline void read(const Node& node, Vec3& v) {
    readTuple<float>(node, {&v.x, &v.y, &v.z});
}
inline void read(const Node& node, Quat& q) {
    readTuple<float>(node, {&q.x, &q.y, &q.z, &q.w});
}
inline void read(const Node& node, AngleRange& range) {
    readTuple<float>(node, {&range.low, &range.high});
}
inline void read(const Node& node, BodyPair& pair) {
    readTuple<std::string>(node, {&pair.front(), &pair.back()});
}

inline void read(const Node& node, Mat4& matrix) {
    std::vector<float*> cells(16);
    for (int i = 0; i < 16; ++i) {
        cells[i] = &matrix[i / 4][i % 4];
    }
    readTuple(node, cells);
}

inline size_t readChoice(const Node& node, std::span<const char* const> names) {
    const auto found = std::ranges::find_if(names, [&](const char* name) { return node.value == name; });
    node.expect(found != names.end(), fmt::format("one of \"{}\"", fmt::join(names, "\", \"")));
    return found - names.begin();
}

template <class Enum>
    requires std::is_enum_v<Enum>
void read(const Node& node, Enum& choice) {
    choice = Enum(readChoice(node, namesOf(choice)));
}

template <class Item>
void read(const Node& node, std::optional<Item>& item) {
    read(node, item.emplace());
}

template <class Item>
void read(const Node& node, std::vector<Item>& items) {
    node.expect(node.value.is_array(), "a list");
    items.resize(node.value.size());
    for (size_t i = 0; i < items.size(); ++i) {
        read(node[i], items[i]);
    }
}

template <class Item>
void read(const Node& node, std::map<std::string, Item>& items) {
    node.expect(node.value.is_object(), "an object");
    for (const auto& [key, item] : node.value.items()) {
        read(node.child(item, key), items[key]);
    }
}

class ObjectReader {
public:
    explicit ObjectReader(const Node& node) : node_(node) { node.expect(node.value.is_object(), "an object"); }

    void required(const char* key, auto& value) { read(need(key), value); }

    void expected(const char* key, auto& value) {
        if (const auto field = find(key)) {
            read(*field, value);
        }
    }

    void optional(const char* key, auto& value, const auto&... /*fallback*/) { expected(key, value); }

    template <class... Kinds>
    void kind(const char* key, std::variant<Kinds...>& value, std::span<const char* const> names) {
        value = std::array<std::variant<Kinds...>, sizeof...(Kinds)>{Kinds()...}[readChoice(need(key), names)];
    }

    void verbatim(const char* key, std::string& text) {
        if (const auto field = find(key)) {
            text = field->value.dump();
        }
    }

    void header(const Format& own) {
        const auto format = find("format");
        if (!format || format->value != own.name) {
            throw coded("wrong-kind-of-file", {"", "/format", fmt::format("this is not a Ragsmith {}", own.noun),
                                               fmt::format(R"(A {} starts with "format": "{}".)", own.noun, own.name)});
        }
        const Node version = need("version");
        if (version.value.is_number() && version.value > own.version) {
            throw coded("newer-release", {"", version.pointer,
                                          fmt::format("the {} has version {}, and this release reads up to {}",
                                                      own.noun, version.value.dump(), own.version),
                                          "Update Ragsmith."});
        }
        version.expect(version.value == own.version, std::to_string(own.version));
        std::vector<std::string> features;
        expected("requires", features);
        const auto unknown = std::ranges::find_if(features, [&](const std::string& name) {
            return std::ranges::none_of(own.features, [&](const auto& known) { return known.first == name; });
        });
        if (unknown != features.end()) {
            throw coded("newer-release",
                        {"", fmt::format("/requires/{}", unknown - features.begin()),
                         fmt::format("the {} needs \"{}\", which this release does not know", own.noun, *unknown),
                         "Update Ragsmith."});
        }
    }

    void keepUnknownFields() const {
        for (const auto& [key, item] : node_.value.items()) {
            if (std::ranges::count(known_, key) == 0) {
                const std::string pointer = node_.pointer + pointerStep(key);
                node_.strays.push_back({pointer, item.dump()});
                node_.warnings.push_back(coded(
                    "unknown-field", {"", pointer, fmt::format("the field \"{}\" is unknown and has no effect", key),
                                      suggestNames(key, {known_.begin(), known_.end()})}));
            }
        }
    }

private:
    std::optional<Node> find(const char* key) {
        known_.push_back(key);
        const auto found = node_.value.find(key);
        return found == node_.value.end() ? std::nullopt : std::optional(node_.child(*found, key));
    }

    Node need(const char* key) {
        if (const auto field = find(key)) {
            return *field;
        }
        throw coded("missing-field",
                    {"", node_.pointer + pointerStep(key), fmt::format("the field \"{}\" is missing", key), "Add it."});
    }

    const Node& node_;
    std::vector<const char*> known_;
};

template <class Object>
    requires std::is_class_v<Object>
void read(const Node& node, Object& object) {
    const size_t straysBefore = node.strays.size();
    ObjectReader reader(node);
    fields(reader, object);
    reader.keepUnknownFields();
    if (UnknownFields* unknown = unknownFieldsOf(object)) {
        for (size_t i = straysBefore; i < node.strays.size(); ++i) {
            unknown->push_back({node.strays[i].pointer.substr(node.pointer.size()), node.strays[i].json});
        }
        node.strays.resize(straysBefore);
    }
}

/// Each unknown field adds a warning.
template <class Object>
Result<Object> parse(std::string_view text, Diagnostics& warnings) {
    return parseText(text).and_then([&](const Json& root) -> Result<Object> {
        Object object;
        UnknownFields strays;
        try {
            read({root, "", strays, warnings}, object);
        } catch (const Diagnostic& error) {
            return fail(error);
        }
        return object;
    });
}

/// Gives a file's text to `parser`, and names the file in its error and its warnings.
auto load(const std::filesystem::path& path, Diagnostics* warnings, const auto& parser) {
    Diagnostics found;
    auto object = readFile(path).and_then([&](const std::string& text) { return parser(text, &found); });
    if (!object) {
        object.error().file = path.string();
    } else if (warnings != nullptr) {
        for (const Diagnostic& warning : found) {
            warnings->push_back(inFile(warning, path.string()));
        }
    }
    return object;
}

} // namespace ragsmith::json
