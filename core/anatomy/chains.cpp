#include "core/anatomy/chains.h"

#include "core/anatomy/backbone.h"
#include "core/model/bones.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// A creature's chains come from its shape, with no table to confirm them, so none is quite sure.
constexpr float clearShape = 0.95F;
constexpr float vagueShape = 0.7F; ///< A part that is only what is left over.

float byDetail(Detail detail, float low, float standard, float full) {
    return std::array{low, standard, full}[size_t(detail)];
}

struct CreatureLimb {
    int root = none;
    int side = 0;
    bool leg = false;
    float place = 0;    ///< How far forward.
    float likeness = 0; ///< To its match on the other side.
};

/// The branch, or the several limbs that leave it together, as a spider's legs leave one anchor.
void collectLimbs(const FleshTree& tree, int branch, float floorLevel, float likeness,
                  std::vector<CreatureLimb>& limbs) {
    const auto stands = [&](int bone) { return tree.farEnd(bone).y < floorLevel; };
    for (const int bone : tree.mainChain(branch)) {
        const std::vector<int>& children = tree[bone].children;
        const auto rival = [&](int child) { return tree[child].reach > 0.65F * tree[branch].reach; };
        if (std::ranges::count_if(children, rival) >= 2) {
            for (const int child : children) {
                if (rival(child)) {
                    collectLimbs(tree, child, floorLevel, likeness, limbs);
                }
            }
            return;
        }
    }
    if (tree[branch].reach > (stands(branch) ? 0.07F : 0.18F) * tree.size) {
        const Vec3 end = tree.farEnd(branch);
        const float place = tree[tree.mainChain(branch)[tree.mainChain(branch).size() / 3]].center.z;
        limbs.push_back({branch, end.x > tree[tree.root].head.x ? 1 : -1, stands(branch), place, likeness});
    }
}

void addLimbs(BodyPlan& plan, const Structure& structure, int head, Detail detail) {
    const FleshTree& tree = structure.tree;
    float top = 0;
    for (const FleshNode& node : tree.nodes) {
        top = node.live ? std::max(top, node.head.y) : top;
    }
    std::vector<CreatureLimb> limbs;
    for (const BranchPair& pair : structure.symmetry.pairs) {
        const bool onHead = head != tree.root && head != none && tree.isAtOrBelow(pair.roots[0], head);
        for (const int root : pair.roots) {
            if (!onHead || pair.reach > 0.3F * tree.size) {
                collectLimbs(tree, root, 0.22F * top, pair.likeness, limbs);
            }
        }
    }
    std::ranges::stable_sort(limbs, {},
                             [&](const CreatureLimb& limb) { return std::tuple(!limb.leg, -limb.side, -limb.place); });
    for (auto limb = limbs.begin(); limb != limbs.end(); ++limb) {
        const auto alike = [&](const CreatureLimb& other) {
            return other.leg == limb->leg && other.side == limb->side;
        };
        const auto count = std::ranges::count_if(limbs, alike);
        const auto rank = std::count_if(limbs.begin(), limb, alike);
        const FleshNode& root = tree[limb->root];
        const bool wing = root.name.suggests("wing") || root.reach > 0.3F * tree.size;
        const std::string kind = limb->leg ? "leg" : wing ? "wing" : "arm";
        const std::string name = count == 1   ? kind
                                 : count == 2 ? (rank == 0 ? "front_" : "hind_") + kind
                                              : fmt::format("{}{}", kind, rank + 1);
        const bool named =
            std::ranges::any_of(tree.mainChain(limb->root), [&](int bone) { return tree[bone].name.suggests(kind); });
        addLimb(plan, tree, limb->root, name, limb->leg ? Part::Leg : Part::Wing, detail,
                limb->likeness * (limb->leg || named ? clearShape : 0.8F));
    }
}

/// The place on the backbone of the head: the hindmost bone before the limbs that forks, as for a jaw or ears.
ptrdiff_t findHead(const FleshTree& tree, const Backbone& backbone, ptrdiff_t frontHub) {
    const std::vector<int>& way = backbone.bones;
    ptrdiff_t head = none;
    for (ptrdiff_t i = 0; i < frontHub; ++i) {
        const FleshNode& node = tree[way[i]];
        const float fromNose = glm::distance(node.head, backbone.nose);
        if (node.hasFace || node.name.suggests("head")) {
            return i;
        }
        const bool forks = node.children.size() >= 2 && fromNose < 0.25F * tree.size;
        if (forks || (head == none && fromNose > 0.06F * tree.size)) {
            head = i;
        }
    }
    return head;
}

/// A name or a face marks a head, a fork for jaw and ears hints at one, and else only its place speaks for it.
float headConfidence(const FleshNode& head) {
    return head.hasFace || head.name.suggests("head") ? 1 : head.children.size() >= 2 ? 0.9F : 0.75F;
}

/// Adds the bones of a stretch of the backbone, from the root outward on either side of it.
void addStretch(BodyPlan& plan, const FleshTree& tree, std::vector<int> stretch, const std::string& name, Part part,
                float leastLength, float confidence) {
    std::vector<std::vector<int>> runs;
    std::ranges::stable_sort(stretch, {}, [&](int bone) {
        int depth = 0;
        for (; bone != none; bone = tree[bone].parent) {
            ++depth;
        }
        return depth;
    });
    for (const int bone : stretch) {
        const auto run = std::ranges::find(runs, tree[bone].parent, [](const auto& bones) { return bones.back(); });
        if (run == runs.end()) {
            runs.push_back({bone});
        } else {
            run->push_back(bone);
        }
        plan.bends[bone] = true;
    }
    std::vector<int> picked;
    for (const std::vector<int>& run : runs) {
        std::ranges::copy(splitRun(tree, run, leastLength), std::back_inserter(picked));
    }
    addChain(plan, name, 0, picked, part, confidence);
}

} // namespace

std::vector<int> splitRun(const FleshTree& tree, const std::vector<int>& run, float leastLength) {
    const FleshNode& last = tree[run.back()];
    const Vec3 end = last.children.empty() ? last.tip : tree[last.children[0]].head;
    std::vector<float> left(run.size(), glm::distance(last.head, end));
    for (int i = int(run.size()) - 2; i >= 0; --i) {
        left[i] = left[i + 1] + glm::distance(tree[run[i]].head, tree[run[i + 1]].head);
    }
    std::vector<int> picked{run[0]};
    for (size_t i = 1, start = 0; i < run.size(); ++i) {
        if (left[start] - left[i] >= leastLength && left[i] >= 0.7F * leastLength) {
            picked.push_back(run[i]);
            start = i;
        }
    }
    return picked;
}

void addChain(BodyPlan& plan, const std::string& name, int side, const std::vector<int>& bones, Part part,
              float confidence) {
    for (size_t i = 0; i < bones.size(); ++i) {
        const std::string role = bones.size() == 1 ? name : fmt::format("{}_{}", name, i + 1);
        plan.segments.push_back({bones[i], role + sideSuffix(side), name + sideSuffix(side), part, true, confidence});
    }
}

void addLimb(BodyPlan& plan, const FleshTree& tree, int root, const std::string& name, Part part, Detail detail,
             float confidence) {
    std::vector<int> run = tree.mainChain(root);
    const float middle = tree[tree.root].head.x;
    const auto inTrunk = [&] {
        const float from = std::abs(tree[run[0]].head.x - middle);
        const float to = std::abs(tree[run[1]].head.x - middle);
        const float length = glm::distance(tree[run[0]].head, tree[run[1]].head);
        return length < 0.1F * tree[run[1]].reach ||
               (from < 0.55F * to && length < 0.5F * tree[run[1]].reach && from < 0.03F * tree.size);
    };
    while (run.size() > 2 && inTrunk()) {
        run.erase(run.begin());
    }
    const std::vector<int> bones = splitRun(tree, run, tree[run[0]].reach * byDetail(detail, 0.3F, 0.16F, 0.07F));
    const size_t first = plan.segments.size();
    addChain(plan, name, tree.farEnd(root).x > middle ? 1 : -1, bones, part, confidence);
    if (part == Part::Leg && bones.size() >= 3 && tree[bones.back()].reach < 0.27F * tree[bones[0]].reach) {
        plan.segments.back().part = Part::Foot;
    }
    plan.segments[first].part = Part::LimbRoot;
}

void planCreature(BodyPlan& plan, const Structure& structure, Detail detail, std::optional<int> givenHead) {
    const FleshTree& tree = structure.tree;
    const bool startsAtHead = givenHead.value_or(none) != none;
    Backbone backbone = findBackbone(tree, structure.symmetry, givenHead.value_or(none));
    std::vector<int>& way = backbone.bones;
    if (!startsAtHead && backbone.nose.z < backbone.tailEnd.z - 0.3F * glm::distance(backbone.nose, backbone.tailEnd)) {
        std::ranges::reverse(way); // The user has turned it round.
        std::swap(backbone.nose, backbone.tailEnd);
    }
    const auto place = [&](int bone) { return std::ranges::find(way, bone) - way.begin(); };
    ptrdiff_t front = std::ssize(way);
    ptrdiff_t hind = -1;
    for (const BranchPair& pair : structure.symmetry.pairs) {
        const ptrdiff_t hub = place(tree[pair.roots[0]].parent);
        const bool low = pair.farEnd.y < 0.5F * pair.middle.y;
        if (hub < std::ssize(way) && (low || pair.reach > 0.25F * tree.size)) {
            front = std::min(front, hub);
            hind = std::max(hind, hub);
        }
    }
    const bool limbless = hind < 0;
    const ptrdiff_t head = startsAtHead ? 0
                           : givenHead  ? none
                                        : findHead(tree, backbone, limbless ? std::ssize(way) / 2 : front);
    front = limbless ? head + 1 : std::max(front, head + 1);
    hind =
        limbless ? std::ssize(way) - 1 : std::max(hind, place(tree.root) < std::ssize(way) ? place(tree.root) : hind);

    const auto stretch = [&](ptrdiff_t from, ptrdiff_t to) {
        return std::vector(way.begin() + from, way.begin() + to);
    };
    const float least = glm::distance(backbone.nose, backbone.tailEnd) * byDetail(detail, 0.16F, 0.08F, 0.02F);
    // Neck and tail are told apart by which end is the front, and that is at worst a toss.
    const float ends = std::lerp(0.5F, clearShape, std::min(backbone.certainty, 1.0F));
    addStretch(plan, tree, stretch(front, hind + 1), "spine", limbless ? Part::Tail : Part::Trunk,
               limbless ? least / 2 : least, limbless ? vagueShape : clearShape);
    addStretch(plan, tree, stretch(head + 1, front), "neck", Part::Neck, least, ends);
    if (head != none) {
        plan.segments.push_back(
            {way[head], "head", "neck", Part::Head, true, startsAtHead ? 1 : ends * headConfidence(tree[way[head]])});
    }
    addStretch(plan, tree, stretch(hind + 1, std::ssize(way)), "tail", Part::Tail, least, ends);
    addLimbs(plan, structure, head == none ? none : way[head], detail);

    // What is long and still has no body: a third arm, a trunk, a second tail.
    int extras = 0;
    for (size_t i = head + 1; i < way.size(); ++i) {
        for (const int branch : tree[way[i]].children) {
            if (place(branch) == std::ssize(way) && !structure.symmetry.isSided(tree, branch) &&
                tree[branch].reach > 0.2F * tree.size) {
                addStretch(plan, tree, tree.mainChain(branch), fmt::format("limb{}", ++extras), Part::Tail, least,
                           vagueShape);
            }
        }
    }
    if (plan.findSegment(tree.root) == nullptr) {
        plan.segments.insert(plan.segments.begin(), {tree.root, "base", "", Part::Trunk, true, vagueShape});
    }
    plan.root = tree.root;
}

} // namespace ragsmith
