#pragma once

#include "core/character/character.h"
#include "core/model/assembly.h"

namespace ragsmith::test {

struct Figure {
    Character character;
    Assembly ragdoll;

    int bone(std::string_view name) const;

    /// Builds a creature: a bone at `start` with a capsule to `end`, which is also the X of its joint.
    void addLink(int parent, const Vec3& start, const Vec3& end, float mass, const JointLimit& limit);
};

/// A 75 kg humanoid of 16 capsules in a perfectly straight T-pose, with no skin. Each body has the name of its bone
/// and role. The bones "root", "neck", and per side "clavicle", "forearm_twist" and "finger" have no body. Its clip
/// "run" lasts a second and goes along +Z at 4 m/s.
Figure humanoidFigure(float height = 1.8F);

} // namespace ragsmith::test
