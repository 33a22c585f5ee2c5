#pragma once

#include "core/base/insist.h"
#include "tests/core/runtime/scene.h"

namespace ragsmith::test {

inline float degreesBetween(const Quat& a, const Quat& b) {
    return glm::degrees(glm::length(toRotationVector(a * glm::conjugate(b))));
}

/// The farthest that a bone of one pose lies from its place in the other, counting its turn at 10 cm.
inline float farthestApart(const Pose& a, const Pose& b) {
    float most = 0;
    for (size_t bone = 0; bone < a.size(); ++bone) {
        for (const Vec3& point : {Vec3(0), axisX * 0.1F, axisY * 0.1F}) {
            most = std::max(most, glm::distance(a[bone] * point, b[bone] * point));
        }
    }
    return most;
}

/// A ragdoll that a game animates.
struct Living : Scene {
    using Animation = std::function<Pose(float seconds)>;

    Living(const Assembly& assembly, const Skeleton& skeleton, Animation played, Control control,
           World kind = World::Tuned)
        : Scene(assembly, skeleton, kind), animation(std::move(played)), wanted(animation(0)) {
        const Pose next = animation(1 / hertz);
        const HandOver handOver{.pose = wanted, .earlierPose = next, .secondsEarlier = -1 / hertz, .control = control};
        insist(ragdoll.activate(*world, handOver));
    }

    /// Plays the figure's run, and then holds its last pose.
    static Living running(const Figure& figure, Control control, World kind = World::Tuned) {
        const Character& character = figure.character;
        return {figure.ragdoll, character.skeleton,
                [&](float seconds) { return samplePose(character, character.clips[0], seconds); }, control, kind};
    }

    static Living standing(const Figure& figure, Control control, World kind = World::Tuned) {
        return {figure.ragdoll, figure.character.skeleton,
                [&](float /*seconds*/) { return figure.character.referencePose; }, control, kind};
    }

    /// The most that `measure` gives after any frame.
    float play(float seconds, const std::function<float()>& measure = [] { return 0.0F; }) {
        float most = std::numeric_limits<float>::lowest();
        for (long frame = std::lround(seconds * hertz); frame > 0; --frame) {
            time += 1 / hertz;
            wanted = animation(time);
            insist(ragdoll.animate(wanted, {}, 1 / hertz));
            most = std::max(most, run(1 / hertz, measure));
        }
        return most;
    }

    /// Degrees between a bone as it is drawn and as it is animated.
    float lag(int bone) { return degreesBetween(pose()[bone].rotation, wanted[bone].rotation); }

    Animation animation;
    Pose wanted;
    float time = 0;
};

} // namespace ragsmith::test
