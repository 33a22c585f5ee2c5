#pragma once

#include <string>
#include <vector>

namespace ragsmith {

/// A field of a file that this release does not know. It is written back on save.
struct UnknownField {
    std::string pointer; ///< JSON pointer from the object that holds this value.
    std::string json;

    bool operator==(const UnknownField&) const = default;
};

using UnknownFields = std::vector<UnknownField>;

} // namespace ragsmith
