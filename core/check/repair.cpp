#include "core/check/repair.h"

#include "core/authoring/merge.h"
#include "core/base/failure.h"
#include "core/model/validate.h"

#include <algorithm>

namespace ragsmith {
namespace {

using Problems = std::vector<Problem>;
using enum Attempt::Outcome;

bool isOfTrial(const Problem& problem) {
    return problem.moment && !problem.moment->trial.empty();
}

bool isAmong(const Problem& problem, const Problems& problems) {
    return std::ranges::any_of(problems, [&](const Problem& other) { return isSameProblem(problem, other); });
}

/// A ragdoll that fails its trials fails them in another way after any change, so those are only counted.
bool confirms(const Problem& problem, const Problems& before, const Problems& after) {
    if (isAmong(problem, after)) {
        return false;
    }
    if (problem.rule == Rule::MissingBone || problem.rule == Rule::MovedBone) {
        return true; // The other rules could not judge it until now.
    }
    const auto failed = std::ranges::count_if(before, isOfTrial);
    const auto fails = std::ranges::count_if(after, isOfTrial);
    // Sides are fixed one at a time, so an asymmetry may be on its way out.
    const bool harms = std::ranges::any_of(after, [&](const Problem& found) {
        return !isOfTrial(found) && found.rule != Rule::Asymmetry && (found.error || !problem.error) &&
               !isAmong(found, before);
    });
    return !harms && (isOfTrial(problem) ? fails < failed : fails == 0 || failed > 0);
}

/// The hand edits, made again over the fixed ragdoll, must then change nothing.
bool sparesHandEdits(const Profile& tuned, const Assembly& fixed) {
    const Assembly same = keepEdits(fixed, fixed, fixed);
    return keepEdits(tuned.automatic.value_or(Assembly()), tuned, fixed) == same;
}

class Repairer {
public:
    Repairer(const Project& project, Problems problems, const RepairOptions& options, const std::stop_token& stop)
        : repair_{project, std::move(problems)}, tuned_(project.profile), options_(options), stop_(stop) {}

    Repair run() {
        // Causes first: a shape that is too large overlaps others, and a trial mostly fails for a static finding.
        // A lopsided value is not worth mirroring.
        const auto turn = [](const Problem& problem) {
            return problem.rule == Rule::Asymmetry ? 2 : problem.rule == Rule::PoorFit ? -1 : int(isOfTrial(problem));
        };
        for (Problems open = untried(); !open.empty() && !stop_.stop_requested(); open = untried()) {
            attempt(std::ranges::min(open, {}, turn));
        }
        std::erase_if(repair_.attempts, [&](const Attempt& one) {
            return one.outcome != Kept && !isAmong(one.problem, repair_.problems);
        });
        return std::move(repair_);
    }

private:
    Problems untried() const {
        Problems open = repair_.problems;
        std::erase_if(open, [&](const Problem& problem) {
            return problem.fixes.empty() || (options_.only && !isSameProblem(problem, *options_.only)) ||
                   std::ranges::any_of(repair_.attempts,
                                       [&](const Attempt& one) { return isSameProblem(one.problem, problem); });
        });
        return open;
    }

    void attempt(const Problem& problem) {
        Attempt& record = repair_.attempts.emplace_back(problem, problem.fixes[0].text, Unconfirmed);
        for (const Fix& fix : problem.fixes) {
            Result<Project> fixed = fix.apply(repair_.project);
            if (!fixed || !validateProfile(fixed->profile)) {
                continue;
            }
            const bool allowed = options_.changeHandSet || fix.isUpdate || sparesHandEdits(tuned_, fixed->profile);
            if (!allowed && record.outcome == HandSet) {
                continue;
            }
            Result<Problems> after = checkRagdoll(*fixed, options_.check, stop_);
            if (!after || !confirms(problem, repair_.problems, *after)) {
                continue;
            }
            record.fix = fix.text;
            record.outcome = allowed ? Kept : HandSet;
            if (allowed) {
                tuned_ = fix.isUpdate ? fixed->profile : tuned_;
                repair_.project = std::move(*fixed);
                repair_.problems = std::move(*after);
                return;
            }
        }
    }

    Repair repair_;
    Profile tuned_; ///< Before any fix, which would itself count as a hand edit.
    const RepairOptions& options_;
    const std::stop_token& stop_;
};

} // namespace

Result<Repair> repairRagdoll(const Project& project, const RepairOptions& options, const std::stop_token& stop) {
    return checkRagdoll(project, options.check, stop).map([&](Problems problems) {
        return Repairer(project, std::move(problems), options, stop).run();
    });
}

bool isSameProblem(const Problem& first, const Problem& second) {
    const auto sorted = [](std::vector<int> bones) {
        std::ranges::sort(bones);
        return bones;
    };
    if (first.rule != second.rule || isOfTrial(first)) {
        return first.rule == second.rule && first.moment->trial == second.moment->trial;
    }
    return first.bones.empty() ? first.body == second.body : sorted(first.bones) == sorted(second.bones);
}

} // namespace ragsmith
