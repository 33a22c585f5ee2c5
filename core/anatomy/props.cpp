#include "core/anatomy/props.h"

#include "core/model/bones.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace ragsmith {
namespace {

/// The nearest segment above the bone, or null.
const Segment* holderOf(const BodyPlan& plan, int bone) {
    return plan.segmentAtOrAbove(plan.parent[bone]);
}

bool isGrip(const BodyPlan& plan, const Segment* segment) {
    return segment != nullptr && plan.humanoid &&
           (segment->role.starts_with("hand") ||
            (segment->role.starts_with("forearm") && plan.findSegment("hand" + segment->role.substr(7)) == nullptr));
}

void addProp(BodyPlan& plan, const Skeleton& skeleton, int bone) {
    if (plan.findSegment(bone) == nullptr) {
        const Segment* holder = holderOf(plan, bone);
        const std::string side = isGrip(plan, holder) ? holder->role.substr(holder->role.size() - 2) : "";
        const bool free = !side.empty() && plan.findSegment("prop" + side) == nullptr;
        plan.segments.push_back({bone, free ? "prop" + side : "prop_" + boneKey(skeleton, bone), "", Part::Prop});
        plan.loose[bone] = false;
    }
}

/// A rigid mesh that no bone of the body carries: a floor, a marker at the origin.
bool isScenery(const BodyPlan& plan, const Character& character, const FleshTree& tree, int node) {
    const Skeleton& skeleton = character.skeleton;
    if (std::ranges::any_of(plan.segments,
                            [&](const Segment& segment) { return isAtOrBelow(skeleton, node, segment.bone); })) {
        return false;
    }
    const int parent = skeleton[node].parent;
    return parent == none || isAtOrBelow(skeleton, plan.root, parent) || !tree.isAtOrBelow(node, plan.root);
}

/// Of several rigid meshes that fill the same place in one hand, a game shows one. The largest stands for them.
void keepOneOfEachPlace(BodyPlan& plan, const Structure& structure, const Character& character,
                        std::vector<int>& nodes) {
    std::map<int, Bounds> bounds;
    std::map<int, int> area;
    for (const FleshPoint& point : structure.flesh.points) {
        if (std::ranges::count(nodes, point.bone) > 0) {
            bounds[point.bone].add(point.position);
            ++area[point.bone];
        }
    }
    std::ranges::stable_sort(nodes, std::greater(), [&](int node) { return area[node]; });
    const Bounds main = bounds[nodes[0]];
    const Vec3 grip = character.referencePose[character.skeleton[nodes[0]].parent].position;
    std::erase_if(nodes, [&, first = nodes[0]](int node) {
        const Bounds& box = bounds[node];
        const bool inHand = glm::distance(grip, glm::clamp(grip, box.low, box.high)) < 0.1F * main.longestSide();
        const bool spare = node != first && inHand && box.longestSide() > 0.5F * main.longestSide();
        if (spare) {
            plan.spareMeshes.push_back(character.skeleton[node].name);
        }
        return spare;
    });
}

} // namespace

void planProps(BodyPlan& plan, const Character& character, const Structure& structure, const Source& source) {
    const Skeleton& skeleton = character.skeleton;
    const FleshTree& tree = structure.tree;
    for (const PropFile& prop : source.propFiles) {
        const std::string name = std::filesystem::path(prop.file).stem().string();
        const auto bone = std::ranges::find(skeleton.rbegin(), skeleton.rend(), name, &Bone::name);
        if (bone != skeleton.rend() && std::ranges::count(source.excludedMeshes, name) == 0) {
            addProp(plan, skeleton, int(skeleton.rend() - bone) - 1);
        }
    }
    std::map<int, std::vector<int>> heldBy; // The bone that they hang from, to the mesh nodes.
    for (const Mesh& mesh : character.meshes) {
        const int node = mesh.rigidBone;
        if (node == none || plan.findSegment(node) != nullptr ||
            std::ranges::count(source.excludedMeshes, mesh.name) > 0) {
            continue;
        }
        const bool held = tree.skinned && (isGrip(plan, holderOf(plan, node)) || tree[node].name.suggests("prop"));
        if (isScenery(plan, character, tree, node)) {
            plan.spareMeshes.push_back(mesh.name);
        } else if (held && std::ranges::count(heldBy[skeleton[node].parent], node) == 0) {
            heldBy[skeleton[node].parent].push_back(node);
        }
    }
    for (auto& [slot, nodes] : heldBy) {
        keepOneOfEachPlace(plan, structure, character, nodes);
        // A slot bone that moves no skin is what a game knows, and what carries the spare meshes too.
        const bool bare = plan.findSegment(slot) == nullptr && tree[slot].reach == 0;
        for (const int bone : bare ? std::vector{slot} : nodes) {
            addProp(plan, skeleton, bone);
        }
    }
    // A prop may also be skinned to a bone of its own, which then reaches far beyond any finger.
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const Segment* holder = tree[bone].live && tree[bone].area > 0 ? holderOf(plan, bone) : nullptr;
        const float length = glm::distance(tree[bone].head, tree[bone].tip);
        if (isGrip(plan, holder) && (length > 0.2F * tree.size || tree[bone].name.suggests("prop"))) {
            addProp(plan, skeleton, bone);
        }
    }
    std::ranges::sort(plan.spareMeshes);
    plan.spareMeshes.erase(std::ranges::unique(plan.spareMeshes).begin(), plan.spareMeshes.end());
}

} // namespace ragsmith
