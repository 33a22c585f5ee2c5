#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

/// Two bodies, the earlier one first.
using IndexPair = std::array<int, 2>;

/// The pairs whose shapes overlap in the reference pose, whether they collide or not.
std::vector<IndexPair> findOverlaps(const Assembly& assembly);

/// Something about a ragdoll that an artist should look at.
struct Problem {
    enum class Topic { Roles, Shapes, Limits, Collisions };

    Topic topic = Topic::Shapes;
    std::vector<int> bones; ///< Where it is.
    std::string text;       ///< A sentence, with what to do about it.

    bool operator==(const Problem&) const = default;
};

std::vector<Problem> findProblems(const Project& project);

} // namespace ragsmith
