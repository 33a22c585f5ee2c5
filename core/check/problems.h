#pragma once

#include "core/authoring/project.h"
#include "core/check/overlaps.h"
#include "core/check/settings.h"

#include <functional>

namespace ragsmith {

struct Fix {
    std::string text; ///< A command with no full stop: "Let them pass through each other".
    std::function<Result<Project>(const Project&)> apply; ///< To the project that the problem was found in.
    bool isUpdate = false;                                ///< It moves hand-set values, but only with their bones.

    bool operator==(const Fix& other) const { return text == other.text; }
};

/// A frame of a trial or of a clip.
struct Moment {
    std::string trial; ///< One of `trialNames`; empty for a clip.
    std::string clip;
    int frame = 0;  ///< At 60 a second.
    float time = 0; ///< Seconds.

    bool operator==(const Moment&) const = default;
};

/// Something about a ragdoll that an artist should look at.
struct Problem {
    enum class Topic { Roles, Shapes, Limits, Collisions };

    Topic topic = Topic::Shapes;
    std::vector<int> bones; ///< Where it is.
    std::string text;       ///< A sentence or two.
    Rule rule = Rule::Overlap;
    bool error = false; ///< It would look broken in a game. Otherwise a warning.
    std::string body;   ///< Either may be empty.
    std::string joint;
    std::optional<Moment> moment;
    std::vector<Fix> fixes; ///< The likeliest first.

    bool operator==(const Problem&) const = default;
};

enum class Depth {
    Quick,  ///< The rules that are `isQuick`.
    Static, ///< Also those that go through the skin and the clips.
    Trials,
};

struct CheckOptions {
    Depth depth = Depth::Trials;
    CheckChoices choices; ///< Over the profile's own.
};

/// Errors first. While a body lacks its bone nothing else is looked at. Fails for a setting that does not exist.
Result<std::vector<Problem>> checkRagdoll(const Project& project, const CheckOptions& options = {},
                                          const std::stop_token& stop = {});

void sortProblems(std::vector<Problem>& problems);

/// The quick rules alone, with the usual settings if the profile's are wrong.
std::vector<Problem> findProblems(const Project& project);

/// As `openProfile`, but a missing or moved bone is left for the check to find.
Result<Project> openForCheck(const std::filesystem::path& path);

} // namespace ragsmith
