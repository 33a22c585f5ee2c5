#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace ragsmith {

/// ASCII letters in lower case; other bytes are kept, so UTF-8 stays whole.
inline std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 32) : c; });
    return lower;
}

} // namespace ragsmith
