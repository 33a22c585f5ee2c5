#include "core/base/failure.h"
#include "core/character/character.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

Vec3 blend(const Vec3& a, const Vec3& b, float t) {
    return glm::mix(a, b, t);
}

Quat blend(const Quat& a, const Quat& b, float t) {
    return glm::normalize(glm::slerp(a, b, t));
}

template <class Value>
void sampleKeys(const std::vector<Key<Value>>& keys, float time, Value& value) {
    if (keys.empty()) {
        return;
    }
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key<Value>::time);
    if (next == keys.begin()) {
        value = next->value;
        return;
    }
    const Key<Value>& last = *(next - 1);
    value =
        next == keys.end() ? last.value : blend(last.value, next->value, (time - last.time) / (next->time - last.time));
}

} // namespace

Mat4 nodeMatrix(const NodeTransform& node) {
    Mat4 matrix = toMatrix(Transform{node.position, node.rotation});
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= node.scale[axis];
    }
    return matrix;
}

Result<const Clip*> findClip(const Character& character, const std::string& name) {
    std::vector<std::string> names;
    for (const Clip& clip : character.clips) {
        if (clip.name == name) {
            return &clip;
        }
        names.push_back(clip.name);
    }
    return fail({.cause = fmt::format("the character has no clip \"{}\"", name), .remedy = suggestNames(name, names)});
}

Pose samplePose(const Character& character, const Clip& clip, float time) {
    time = std::clamp(time, 0.0F, clip.duration);
    std::vector<NodeTransform> nodes = character.restNodes;
    for (const Track& track : clip.tracks) {
        sampleKeys(track.positions, time, nodes[track.bone].position);
        sampleKeys(track.rotations, time, nodes[track.bone].rotation);
        sampleKeys(track.scales, time, nodes[track.bone].scale);
    }
    std::vector<Mat4> modelFromNode(nodes.size());
    Pose pose(nodes.size());
    for (size_t bone = 0; bone < nodes.size(); ++bone) {
        const int parent = character.skeleton[bone].parent;
        modelFromNode[bone] =
            (parent == none ? character.modelFromFile : modelFromNode[parent]) * nodeMatrix(nodes[bone]);
        pose[bone] = rigidPart(modelFromNode[bone]);
    }
    return pose;
}

} // namespace ragsmith
