#pragma once

#include "core/base/result.h"

#include <nlohmann/json.hpp>

#include <string_view>

namespace ragsmith::json {

using Json = nlohmann::ordered_json;

/// Takes a BOM. Refuses a repeated key and nesting beyond `capacity::jsonDepth`. The error's place is a line.
Result<Json> parseText(std::string_view text);

/// Indented, with each run of plain values on one line, so that one edit is a small diff.
std::string formatText(const Json& value);

/// A key as one step of a JSON pointer, with its slash.
std::string pointerStep(const std::string& key);

} // namespace ragsmith::json
