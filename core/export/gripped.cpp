#include "core/export/gripped.h"

#include "core/model/bones.h"
#include "core/model/physical.h"

namespace ragsmith {

Character withGrips(Character character, const Assembly& profile, size_t firstBone) {
    const Assembly held = physicalOf(profile);
    Pose pose = character.referencePose;
    for (size_t body = 0; body < held.bodies.size(); ++body) {
        const Body& prop = profile.bodies[body];
        const int top = findBone(character.skeleton, prop.bone);
        if (prop.grip == Transform() || top < int(firstBone)) {
            continue;
        }
        for (int bone = top; bone < std::ssize(pose); ++bone) {
            if (isAtOrBelow(character.skeleton, bone, top)) {
                pose[bone] = held.bodies[body].bind * inverse(prop.bind) * character.referencePose[bone];
            }
        }
    }
    if (pose != character.referencePose) {
        rebind(character, pose);
    }
    return character;
}

} // namespace ragsmith
