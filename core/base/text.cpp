#include "core/base/text.h"

namespace ragsmith {

std::vector<std::string> splitWords(const std::string& name) {
    const auto at = [&](size_t i) { return i < name.size() ? static_cast<unsigned char>(name[i]) : 0; };
    const auto upper = [&](size_t i) { return at(i) >= 'A' && at(i) <= 'Z'; };
    const auto lower = [&](size_t i) { return at(i) >= 'a' && at(i) <= 'z'; };
    std::vector<std::string> words;
    bool inWord = false;
    for (size_t i = 0; i < name.size(); ++i) {
        const bool letter = upper(i) || lower(i) || at(i) >= 128;
        if (letter && (!inWord || (upper(i) && (lower(i - 1) || lower(i + 1))))) {
            words.emplace_back();
        }
        if (letter) {
            words.back() += lowerCase(name.substr(i, 1));
        }
        inWord = letter;
    }
    return words;
}

} // namespace ragsmith
