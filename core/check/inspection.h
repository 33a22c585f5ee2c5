#pragma once

#include "core/check/problems.h"

namespace ragsmith {

/// What the rules look at, and where they put what they find.
struct Inspection {
    Inspection(const Project& checked, const CheckSettings& chosen);

    const Project& project;
    const Profile& profile;
    const CheckSettings& settings;
    const Thresholds& limits;
    float scale = 1; ///< The size of the jointed bodies over a 1.8 m human's.
    std::vector<Problem> problems;

    int boneOf(int body) const { return findBone(project.character->skeleton, profile.bodies[body].bone); }
    float metres(float millimetres) const { return millimetres / 1000 * scale; }

    /// Unless it is ignored. Fills in the names and bones: of the body, after those that the problem has.
    void report(Problem problem, int body);
    void reportJoint(Problem problem, int joint);
};

Fix editing(std::string text, const std::function<void(Profile&)>& edit);

/// Adds the fix only if it would change something.
void offer(std::vector<Fix>& fixes, const Profile& profile, std::string text,
           const std::function<void(Profile&)>& edit);

// The rules, by what they need.
void checkBones(Inspection& inspection);
void checkBuild(Inspection& inspection);
void checkAnatomy(Inspection& inspection);
void checkClips(Inspection& inspection, const std::stop_token& stop);
Result<> runTrials(Inspection& inspection, const std::stop_token& stop);

} // namespace ragsmith
