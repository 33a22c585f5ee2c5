#pragma once

#include "core/check/problems.h"

namespace ragsmith {

/// A fix that was tried, or passed over.
struct Attempt {
    enum class Outcome {
        Kept,
        HandSet,     ///< It would change a value that was set by hand.
        Unconfirmed, ///< A rerun still found the problem, or a new one.
    };

    Problem problem;
    std::string fix;
    Outcome outcome = Outcome::Kept;
};

struct Repair {
    Project project;
    std::vector<Problem> problems; ///< That are left.
    std::vector<Attempt> attempts; ///< One for each problem that was fixed, or is left and has a fix.
};

struct RepairOptions {
    CheckOptions check;
    bool changeHandSet = false;
    std::optional<Problem> only; ///< From an earlier check. Otherwise all.
};

/// Tries the fixes one at a time, and keeps each only if another check confirms it.
Result<Repair> repairRagdoll(const Project& project, const RepairOptions& options, const std::stop_token& stop = {});

/// Whether two checks have found the same thing. In a trial it may show at another body or frame.
bool isSameProblem(const Problem& first, const Problem& second);

} // namespace ragsmith
