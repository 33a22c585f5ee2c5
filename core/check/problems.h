#pragma once

#include "core/authoring/project.h"
#include "core/check/overlaps.h"

namespace ragsmith {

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
