#include "core/model/field_table.h"
#include "core/platform/disk/files.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace ragsmith {
namespace {

using Json = nlohmann::json;

/// With what it refers to filled in. Of a vector, that of its numbers.
Json resolved(const Json& schema, Json property) {
    if (property.contains("$ref")) {
        property.update(schema.at(Json::json_pointer(property["$ref"].get<std::string>().substr(1))));
    }
    return property.value("maxItems", 0) == 3 ? resolved(schema, property["items"]) : property;
}

template <class Item>
void expectAsInSchema(const char* name, std::set<std::string> structure) {
    const Json schema = Json::parse(readFile(test::sourceFile("schemas/profile.schema.json")).value());
    const Json& properties = schema["$defs"][name]["properties"];
    const Item usual;
    forEachField<Item>([&](const auto& field) {
        SCOPED_TRACE(field.key);
        structure.insert(field.key);
        const Json property = resolved(schema, properties.value(field.key, Json::object()));
        if (property.value("type", "") == "number") {
            EXPECT_EQ(property.value(field.range.excludesLow ? "exclusiveMinimum" : "minimum", NAN), field.range.low);
            EXPECT_EQ(property.value("maximum", NAN), field.range.high);
        }
        if constexpr (std::is_same_v<decltype(field.member), float Item::*>) {
            EXPECT_TRUE(!field.optional || property.value("default", NAN) == usual.*field.member);
        }
    });
    std::set<std::string> listed;
    for (const auto& property : properties.items()) {
        listed.insert(property.key());
    }
    EXPECT_EQ(listed, structure);
}

TEST(FieldTable, TheSchemaHasItsFieldsWithTheirRangesAndDefaults) {
    expectAsInSchema<Body>("body", {"name", "bone", "bone_path", "bind"});
    expectAsInSchema<Joint>("joint", {"name", "type", "parent", "child", "parent_frame", "child_frame"});
    expectAsInSchema<Strand>("strand", {"name", "links"});
}

} // namespace
} // namespace ragsmith
