#include "core/export/bake.h"

#include "core/base/failure.h"
#include "core/export/gltf_character.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// One bone's keys, relative to its parent. Rotations are x, y, z, w.
struct Keys {
    std::vector<Vec3> positions;
    std::vector<Vec4> rotations;
};

std::vector<Keys> localKeys(const Skeleton& skeleton, const Take& take) {
    std::vector<Keys> keys(skeleton.size());
    Pose local(skeleton.size());
    for (const Frame& frame : take.frames) {
        toLocalPose(skeleton, frame.pose, local);
        for (size_t bone = 0; bone < keys.size(); ++bone) {
            const Quat q = glm::normalize(local[bone].rotation);
            const Vec4 rotation(q.x, q.y, q.z, q.w);
            // Not every reader takes the short way between keys.
            const bool flipped = !keys[bone].rotations.empty() && glm::dot(keys[bone].rotations.back(), rotation) < 0;
            keys[bone].rotations.push_back(flipped ? -rotation : rotation);
            keys[bone].positions.push_back(local[bone].position);
        }
    }
    return keys;
}

int addTimes(GltfFile& file, const std::vector<float>& times) {
    const int accessor = file.addAccessor(times, TINYGLTF_TYPE_SCALAR);
    file.model.accessors[accessor].minValues = {times.front()};
    file.model.accessors[accessor].maxValues = {times.back()};
    return accessor;
}

void addClip(GltfFile& file, const std::string& name, const Skeleton& skeleton, int firstBone, const Take& take) {
    std::vector<float> times(take.frames.size());
    for (size_t frame = 0; frame < times.size(); ++frame) {
        times[frame] = float(frame) / framesPerSecond;
    }
    const int everyFrame = addTimes(file, times);
    const int bothEnds = times.size() > 2 ? addTimes(file, {0, times.back()}) : everyFrame;

    tinygltf::Animation clip;
    clip.name = name;
    const auto addChannel = [&](int node, const char* path, auto values, int type) {
        const bool steady =
            std::ranges::all_of(values, [&](auto key) { return glm::distance(key, values[0]) < 1e-5F; });
        if (steady && values.size() > 2) {
            values.resize(2);
            values[1] = values[0];
        }
        tinygltf::AnimationChannel& channel = clip.channels.emplace_back();
        channel.sampler = int(clip.samplers.size());
        channel.target_node = node;
        channel.target_path = path;
        tinygltf::AnimationSampler& sampler = clip.samplers.emplace_back();
        sampler.input = steady ? bothEnds : everyFrame;
        sampler.output = file.addAccessor(values, type);
    };
    int node = firstBone;
    for (const Keys& keys : localKeys(skeleton, take)) {
        addChannel(node, "translation", keys.positions, TINYGLTF_TYPE_VEC3);
        addChannel(node++, "rotation", keys.rotations, TINYGLTF_TYPE_VEC4);
    }
    file.model.animations.push_back(clip);
}

} // namespace

Result<std::string> bakeGlb(const Character& character, std::span<const std::string> excludedMeshes, const Take& take) {
    const auto fits = [&](const Frame& frame) { return frame.pose.size() == character.skeleton.size(); };
    if (character.skeleton.empty() || take.frames.empty() || !std::ranges::all_of(take.frames, fits)) {
        return fail({.cause = "the take holds no poses of this character", .remedy = "Simulate it again."});
    }
    GltfFile file;
    const int firstBone = addCharacter(file, character, excludedMeshes);
    addClip(file, "death", character.skeleton, firstBone, take);
    return file.toGlb();
}

} // namespace ragsmith
