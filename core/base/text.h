#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace ragsmith {

/// ASCII letters in lower case; other bytes are kept, so UTF-8 stays whole.
inline std::string lowerCase(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 32) : c; });
    return lower;
}

/// "mixamorig:LeftUpLeg" and "CC_Base_LThigh01" give their words in lower case.
std::vector<std::string> splitWords(const std::string& name);

} // namespace ragsmith
