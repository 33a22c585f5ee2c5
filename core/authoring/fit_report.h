#pragma once

#include "core/authoring/project.h"

namespace ragsmith {

struct BodyPlan;
struct PlanTemplate;

/// What each bone is to the ragdoll. A correction that no longer applies is left out.
BodyPlan planOf(const Project& project);

/// Keeps the skin of the strands from counting as any body's.
void loosenStrands(BodyPlan& plan, const Assembly& assembly, const Skeleton& skeleton);

struct RoleReport {
    std::string role;
    int bone = none;
    float confidence = 0; ///< 0 to 1. Under `doubtfulConfidence` the user should look. A correction has 1.

    /// With the chance that the whole reading is right.
    float confidenceIn(float ofReading) const { return confidence < 1 ? confidence * ofReading : 1; }
};

inline constexpr float doubtfulConfidence = 0.6F;

/// How the character was understood. To correct a role, set `FitChoices::roles[role]` to `boneKey(...)` and refit.
struct RigReport {
    bool humanoid = false;
    std::vector<RoleReport> roles; ///< Every humanoid role, found or not. For a creature, its major bones.
    std::vector<int> props;        ///< The bones that carry props.
    Axis up = Axis::PlusY;         ///< The file's axes that are nearest to up and forward.
    Axis forward = Axis::PlusZ;
    float scale = 1;                    ///< Metres per unit of the file.
    float height = 0;                   ///< Metres.
    const PlanTemplate* plan = nullptr; ///< Null for a cut-out.
};

RigReport reportRig(const Project& project);

/// Per body: the mean distance in metres between its shapes and its part of the skin. Empty where it has no skin.
std::vector<std::optional<float>> fitErrors(const Project& project);

} // namespace ragsmith
