#include "core/base/failure.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// Edits that turn `wanted` into some part of `name` (Sellers 1980), so that "walk" is near "Armature|Walk_Loop".
size_t distanceInto(const std::string& wanted, const std::string& name) {
    std::vector<size_t> row(name.size() + 1, 0);
    for (const char letter : wanted) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t replaced = diagonal + (name[i - 1] == letter ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return std::ranges::min(row);
}

} // namespace

std::string suggestNames(const std::string& wanted, const std::vector<std::string>& known) {
    constexpr size_t most = 5;
    if (known.empty()) {
        return "There are none to choose from.";
    }
    std::vector<std::pair<size_t, size_t>> ranked;
    ranked.reserve(known.size());
    for (size_t i = 0; i < known.size(); ++i) {
        ranked.emplace_back(distanceInto(lowerCase(wanted), lowerCase(known[i])), i);
    }
    std::ranges::sort(ranked);
    std::string list;
    for (size_t i = 0; i < std::min(most, ranked.size()); ++i) {
        list += fmt::format("{}\"{}\"", i == 0 ? "" : ", ", known[ranked[i].second]);
    }
    return fmt::format("{} {}.", known.size() > most ? "The nearest are" : "Choose from", list);
}

} // namespace ragsmith
