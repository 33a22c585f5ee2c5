#include "core/base/failure.h"
#include "core/import/reader/formats.h"
#include "core/import/reader/names.h"
#include "core/import/reader/refusal.h"
#include "core/import/reader/skin.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace ragsmith::reader {
namespace {

bool isNearIdentity(const Mat4& matrix) {
    const Mat4 gap = matrix - Mat4(1);
    return glm::length(gap[0]) + glm::length(gap[1]) + glm::length(gap[2]) + glm::length(gap[3]) < 1e-6F;
}

bool isAnimated(const Scene& scene, int node) {
    return std::ranges::any_of(
        scene.clips, [&](const Clip& clip) { return std::ranges::count(clip.tracks, node, &Track::bone) > 0; });
}

/// Per node, its index in the skeleton or `none`.
std::vector<int> numberBones(const Scene& scene) {
    std::vector<bool> needed(scene.nodes.size());
    std::vector<bool> holdsSkin(scene.nodes.size());
    for (const Part& part : scene.parts) {
        (part.skin == none ? needed : holdsSkin)[part.node] = true;
    }
    for (const std::vector<Joint>& skin : scene.skins) {
        for (const Joint& joint : skin) {
            needed[joint.node] = true;
        }
    }
    const bool dropRoot =
        scene.hasSyntheticRoot && !needed[0] && isNearIdentity(scene.nodes[0].parentFromNode) && !isAnimated(scene, 0);
    for (int node = int(scene.nodes.size()) - 1; node >= 0; --node) {
        needed[node] = needed[node] || !(holdsSkin[node] || scene.nodes[node].isGear);
        if (needed[node] && scene.nodes[node].parent != none) {
            needed[scene.nodes[node].parent] = true;
        }
    }
    std::vector<int> boneOfNode(needed.size(), none);
    int bones = 0;
    for (size_t node = dropRoot ? 1 : 0; node < needed.size(); ++node) {
        boneOfNode[node] = needed[node] ? bones++ : none;
    }
    checkBoneCount(bones);
    return boneOfNode;
}

/// Leaves finite keys in ascending order, and returns how many were not finite.
template <class Value>
size_t cleanKeys(std::vector<Key<Value>>& keys) {
    const size_t dropped = std::erase_if(
        keys, [](const Key<Value>& key) { return !std::isfinite(key.time + glm::dot(key.value, key.value)); });
    const auto earlier = [](const Key<Value>& a, const Key<Value>& b) { return a.time < b.time; };
    if (!std::is_sorted(keys.begin(), keys.end(), earlier)) {
        std::stable_sort(keys.begin(), keys.end(), earlier);
    }
    if constexpr (std::is_same_v<Value, Quat>) {
        for (Key<Quat>& key : keys) {
            key.value = glm::normalize(key.value);
        }
    }
    return dropped;
}

std::vector<Clip> cleanClips(std::vector<Clip> clips, const std::vector<int>& boneOfNode, Diagnostics& warnings) {
    size_t dropped = 0;
    for (Clip& clip : clips) {
        for (Track& track : clip.tracks) {
            track.bone = boneOfNode[track.bone];
            dropped += cleanKeys(track.positions) + cleanKeys(track.rotations) + cleanKeys(track.scales);
        }
        std::erase_if(clip.tracks, [](const Track& track) { return track.bone == none; });
        clip.name = asUtf8(clip.name);
    }
    if (dropped > 0) {
        warnings.push_back(coded(
            "keys-ignored", {.cause = fmt::format("animation keys that are not numbers were left out ({})", dropped),
                             .remedy = "Bake the clips and export again."}));
    }
    std::erase_if(clips, [](const Clip& clip) { return clip.tracks.empty(); });

    // The first clip of each name keeps it, whatever the others are renamed to.
    std::set<std::string> taken{""};
    std::vector<Clip*> unnamed;
    for (Clip& clip : clips) {
        if (!taken.insert(clip.name).second) {
            unnamed.push_back(&clip);
        }
    }
    for (Clip* clip : unnamed) {
        const std::string stem = clip->name.empty() ? "clip" : clip->name;
        clip->name = stem;
        for (int number = 2; !taken.insert(clip->name).second; ++number) {
            clip->name = fmt::format("{} {}", stem, number);
        }
    }
    return clips;
}

/// Whether the file does not draw the part at rest.
bool isHidden(const Part& part, const Scene& scene) {
    for (int node = part.node; node != none; node = scene.nodes[node].parent) {
        if (scene.nodes[node].hidden || (part.skin == none && scene.nodes[node].rest.scale == Vec3(0))) {
            return true;
        }
    }
    return false;
}

/// The scale that a node has in its parent in the bind pose.
Vec3 boundScale(const Node& node, const Mat4& sceneFromNode, const BindPose& bind) {
    const Mat3 parent(node.parent == none ? Mat4(1) : bind.sceneFromNode[node.parent]);
    const Mat3 axes = glm::inverse(parent) * Mat3(sceneFromNode);
    const Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    return bind.differsFromRest && std::isfinite(glm::length(scale)) ? scale : glm::abs(node.rest.scale);
}

void addMeshes(Character& character, Scene& scene, const BindPose& bind, const std::vector<int>& boneOfNode,
               Diagnostics& warnings) {
    const int fallbackMaterial = int(character.materials.size());
    size_t loose = 0;
    for (Part& part : scene.parts) {
        loose += weighLooseVertices(part, scene, bind);
        part.mesh.name = part.mesh.name.empty() ? scene.nodes[part.node].name : asUtf8(part.mesh.name);
        if (part.mesh.material == none) {
            part.mesh.material = fallbackMaterial;
            character.materials.resize(fallbackMaterial + 1, {.name = "default"});
        }
        if (isHidden(part, scene)) {
            part.mesh.vertices.clear();
            part.mesh.indices.clear();
        }
        character.meshes.push_back(poseMesh(std::move(part), scene, bind, boneOfNode));
    }
    if (loose > 0) {
        warnings.push_back(
            coded("unweighted-vertices",
                  {.cause = fmt::format("vertices with no skin weights follow the nearest bone ({})", loose),
                   .remedy = "Paint their weights if they move wrongly."}));
    }
}

} // namespace

Character toCharacter(Scene scene, Diagnostics& warnings) {
    std::erase_if(scene.parts, [](const Part& part) { return part.mesh.indices.empty(); });
    const std::vector<int> boneOfNode = numberBones(scene);
    const BindPose bind = findBindPose(scene);
    if (bind.differsFromRest) {
        warnings.push_back(
            coded("bind-pose-recovered",
                  {.cause = "the file was saved out of its bind pose, which was recovered from the skin; "
                            "bones with no skin of their own were placed by their neighbours",
                   .remedy = "If one of those is misplaced, export the character in its bind pose."}));
    }
    Character character;
    for (size_t i = 0; i < scene.nodes.size(); ++i) {
        Node& node = scene.nodes[i];
        node.name = node.name.empty() ? fmt::format("nodes[{}]", i) : asUtf8(node.name);
        if (boneOfNode[i] != none) {
            character.skeleton.push_back({node.name, node.parent == none ? none : boneOfNode[node.parent]});
            character.restNodes.push_back(node.rest);
            character.referenceScales.push_back(boundScale(node, bind.sceneFromNode[i], bind));
            character.referencePose.push_back(rigidPart(bind.sceneFromNode[i]));
        }
    }
    character.textures = std::move(scene.textures);
    character.materials = std::move(scene.materials);
    for (Material& material : character.materials) {
        material.name = asUtf8(material.name);
    }
    addMeshes(character, scene, bind, boneOfNode, warnings);
    character.clips = cleanClips(std::move(scene.clips), boneOfNode, warnings);
    character.hints = std::move(scene.hints);
    for (auto& [name, bone] : character.hints.humanoidBones) {
        bone = boneOfNode[bone];
    }
    for (SpringHint& spring : character.hints.springs) {
        spring.bone = boneOfNode[spring.bone];
    }
    std::erase_if(character.hints.springs, [](const SpringHint& spring) { return spring.bone == none; });
    for (const Joint& joint : scene.skins | std::views::join) {
        character.hints.joints.push_back(boneOfNode[joint.node]);
    }
    std::erase(character.hints.joints, none);
    std::erase_if(character.hints.humanoidBones, [](const auto& entry) { return entry.second == none; });
    if (character.skeleton.empty()) {
        refuse("no-mesh", "the file holds no mesh and no skeleton", "Select the character and export it again.");
    }
    return character;
}

} // namespace ragsmith::reader
