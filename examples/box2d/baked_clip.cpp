#include "baked_clip.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace ragsmith;

namespace {

/// Each node in its parent. A part that holds still has a single key.
std::vector<Transform> localFrames(const tinygltf::Model& model, size_t frame) {
    std::vector<Transform> locals;
    for (const tinygltf::Node& node : model.nodes) {
        const std::vector<double>& t = node.translation;
        const std::vector<double>& r = node.rotation;
        locals.push_back({t.empty() ? Vec3(0) : Vec3(t[0], t[1], t[2]),
                          r.empty() ? noRotation : Quat(glm::dquat(r[3], r[0], r[1], r[2]))});
    }
    const tinygltf::Animation& clip = model.animations[0];
    for (const tinygltf::AnimationChannel& channel : clip.channels) {
        const tinygltf::Accessor& keys = model.accessors[clip.samplers[channel.sampler].output];
        const tinygltf::BufferView& view = model.bufferViews[keys.bufferView];
        const size_t size = keys.ByteStride(view);
        Vec4 value(0);
        std::memcpy(&value.x,
                    &model.buffers[view.buffer].data[view.byteOffset + std::min(frame, keys.count - 1) * size], size);
        if (channel.target_path == "rotation") {
            locals[channel.target_node].rotation = Quat(value.w, value.x, value.y, value.z);
        } else {
            locals[channel.target_node].position = value;
        }
    }
    return locals;
}

} // namespace

std::vector<FlatPose> readBakedClip(const std::string& file, const Assembly& profile) {
    tinygltf::Model model;
    if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model, nullptr, nullptr, file) || model.animations.empty()) {
        return {};
    }
    size_t count = 0;
    for (const tinygltf::AnimationSampler& sampler : model.animations[0].samplers) {
        count = std::max(count, model.accessors[sampler.input].count);
    }
    std::vector<FlatPose> frames;
    while (frames.size() < count) {
        std::vector<Transform> nodes = localFrames(model, frames.size());
        for (size_t parent = 0; parent < nodes.size(); ++parent) { // A bake lists parents first.
            std::ranges::for_each(model.nodes[parent].children,
                                  [&](int child) { nodes[child] = nodes[parent] * nodes[child]; });
        }
        FlatPose& pose = frames.emplace_back();
        for (const Body& body : profile.bodies) {
            const auto node = std::ranges::find(model.nodes, body.bone.name, &tinygltf::Node::name);
            if (node == model.nodes.end()) {
                return {};
            }
            const Transform& bone = nodes[node - model.nodes.begin()];
            const Vec3 x = bone.rotation * axisX;
            pose.emplace_back(b2Vec2(bone.position.x, bone.position.y), b2Rot(std::atan2(x.y, x.x)));
        }
    }
    return frames;
}
