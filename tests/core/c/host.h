#pragma once

#include "core/c/values.h"
#include "core/model/profile_io.h"
#include "tests/support/rigs.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace ragsmith::test {

using c::fromC;
using c::toC;

inline constexpr float tick = 1.0F / 60;

inline void ok(RagsmithStatus status) {
    if (status != RagsmithOk) {
        throw std::runtime_error(ragsmithError());
    }
}

template <class Value>
const Value* at(Value&& value) {
    return &value;
}

inline std::vector<RagsmithFrame> framesOf(const Pose& pose) {
    std::vector<RagsmithFrame> frames(pose.size());
    std::ranges::transform(pose, frames.begin(), [](const Transform& frame) { return toC(frame); });
    return frames;
}

inline const Project& fittedSample() {
    static const Project project = fitRig(sampleRig());
    return project;
}

/// A game that knows the C interface alone. It destroys all that it has made.
class Host {
public:
    explicit Host(float unitsPerMetre = 1) {
        ok(ragsmithCreateWorld(at(RagsmithWorldDef{sizeof(RagsmithWorldDef), unitsPerMetre}), &world));
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() {
        ragsmithDestroy(world);
        std::ranges::for_each(made_, ragsmithDestroy);
    }

    RagsmithShape shape(RagsmithShapeDef def) {
        def.size = sizeof def;
        ok(ragsmithCreateShape(&def, &made_.emplace_back()));
        return made_.back();
    }

    RagsmithCollider collider(const RagsmithShapeDef& solid, const Transform& frame = {},
                              RagsmithColliderDef def = {}) {
        const RagsmithPart part{shape(solid)};
        def.size = sizeof def;
        def.partCount = 1;
        def.parts = &part;
        def.motion.frame = toC(frame);
        ok(ragsmithCreateCollider(world, &def, &made_.emplace_back()));
        return made_.back();
    }

    RagsmithStatus tryRig(const std::string& profile, const Skeleton& skeleton, const Pose& bindPose = {},
                          bool mirrored = false) {
        std::vector<const char*> names;
        std::vector<int32_t> parents;
        for (const Bone& bone : skeleton) {
            names.push_back(bone.name.c_str());
            parents.push_back(bone.parent);
        }
        const auto frames = framesOf(bindPose);
        bones = int(skeleton.size());
        const RagsmithRigDef def{sizeof def,   bones,          profile.c_str(),
                                 names.data(), parents.data(), frames.empty() ? nullptr : frames.data(),
                                 mirrored};
        const RagsmithStatus status = ragsmithCreateRig(&def, &rig);
        made_.push_back(rig);
        return status;
    }

    /// In that pose, of the rig that was made last or else of the sample.
    RagsmithRagdoll spawn(const Pose& pose = fittedSample().character->referencePose, const Transform& place = {},
                          uint32_t mask = 0) {
        if (rig == 0) {
            ok(tryRig(formatProfile(fittedSample().profile), fittedSample().character->skeleton));
        }
        const auto frames = framesOf(pose);
        const RagsmithRagdollDef def{.size = sizeof def, .mask = mask, .boneCount = bones, .pose = frames.data()};
        ok(ragsmithCreateRagdoll(world, rig, &def, &made_.emplace_back()));
        animate(made_.back(), pose, place, 0);
        return made_.back();
    }

    void animate(RagsmithRagdoll ragdoll, const Pose& pose, const Transform& place = {}, float seconds = tick) const {
        ok(ragsmithAnimate(ragdoll, framesOf(pose).data(), bones, at(toC(place)), seconds));
    }

    void run(float seconds) const {
        for (int step = 0; step < int(std::lround(seconds / tick)); ++step) {
            ok(ragsmithStep(world, tick));
        }
    }

    Pose drawn(RagsmithRagdoll ragdoll) const {
        std::vector<RagsmithFrame> frames(bones);
        ok(ragsmithReadPose(ragdoll, frames.data(), bones));
        Pose pose(bones);
        std::ranges::transform(frames, pose.begin(), [](const RagsmithFrame& frame) { return fromC(frame); });
        return pose;
    }

    RagsmithWorld world = 0;
    RagsmithRig rig = 0;
    int32_t bones = 0;

private:
    std::vector<RagsmithHandle> made_;
};

inline RagsmithState stateOf(RagsmithRagdoll ragdoll) {
    RagsmithState state{sizeof state};
    ok(ragsmithGetState(ragdoll, &state));
    return state;
}

inline Vec3 centerOf(RagsmithRagdoll ragdoll, int body = 0) {
    RagsmithBodyState state{sizeof state};
    ok(ragsmithGetBodyState(ragdoll, body, &state));
    return fromC(state.motion.frame.position);
}

inline Pose reflected(Pose pose) {
    for (auto& [position, rotation] : pose) {
        position.x = -position.x;
        rotation = {rotation.w, rotation.x, -rotation.y, -rotation.z};
    }
    return pose;
}

inline float farthestApart(const Pose& first, const Pose& second) {
    float most = 0;
    for (size_t bone = 0; bone < first.size(); ++bone) {
        most = std::max(most, glm::distance(first[bone].position, second[bone].position));
    }
    return most;
}

} // namespace ragsmith::test
