#pragma once

#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "tests/core/c/host.h"

namespace ragsmith::test {

/// The sample with a braid of four links, and its rifle in a grip and in both hands.
inline const Project& equippedSample() {
    static const Project equipped = [] {
        Character character = sampleRig();
        addLimb(character, "braid", "head",
                {{0, 1.7F, -0.13F},
                 {0.01F, 1.6F, -0.18F},
                 {0.03F, 1.5F, -0.2F},
                 {0.05F, 1.4F, -0.21F},
                 {0.07F, 1.3F, -0.21F}},
                0.02F);
        const Project fitted = fitRig(character);
        Project project = withStrands(fitted, {boneNamed(*fitted.character, "braid1")}, strandPresets()[0]).value();
        Profile& profile = project.profile;
        const int rifle = findBody(profile, "prop_r");
        profile.bodies[rifle].grip = {{0.02F, 0, 0.05F}, glm::angleAxis(0.3F, axisY)};
        addExtraJoint(profile, rifle, findBody(profile, "hand_l"), ExtraJointType::Ball);
        return project;
    }();
    return equipped;
}

} // namespace ragsmith::test
