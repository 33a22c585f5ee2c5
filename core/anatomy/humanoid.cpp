#include "core/anatomy/humanoid.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

/// +1 if the branch's names say `wanted`, -1 if they say that it is hair, cloth, a wing or a tail.
float nameVote(const FleshTree& tree, const BranchPair& pair, std::initializer_list<const char*> wanted) {
    float vote = 0;
    for (const int bone : tree.mainChain(pair.roots[0])) {
        const auto suggested = [&](const char* meaning) { return tree[bone].name.suggests(meaning); };
        if (std::ranges::any_of(wanted, suggested)) {
            return 1;
        }
        vote = std::ranges::any_of(std::array{"cloth", "wing", "tail"}, suggested) ? -1 : vote;
    }
    return vote;
}

/// Toward the middle of the legs' joints, since long feet would tilt the line to their ends.
Vec3 legDirection(const FleshTree& tree, const BranchPair& legs) {
    Vec3 sum = legs.farEnd - legs.middle;
    for (const int root : legs.roots) {
        for (const int bone : tree.mainChain(root)) {
            sum += tree[bone].head - legs.middle;
        }
    }
    return glm::normalize(sum);
}

/// How well two pairs serve as the legs and the arms of an upright figure. Empty if they cannot.
std::optional<float> scoreFigure(const FleshTree& tree, const Symmetry& symmetry, const BranchPair& legs,
                                 const BranchPair& arms) {
    const Vec3 trunk = arms.middle - legs.middle;
    const float legLength = glm::distance(legs.farEnd, legs.middle);
    if (glm::length(trunk) < 0.05F * tree.size || legLength < 0.05F * tree.size || arms.reach < 0.25F * legs.reach) {
        return {};
    }
    const Vec3 down = (legs.farEnd - legs.middle) / legLength;
    const float upright = -glm::dot(glm::normalize(trunk), down);
    const auto standsApart = [&](const BranchPair& other) {
        const Vec3 offset = other.middle - legs.middle;
        const float apart = glm::distance(offset, down * glm::dot(offset, down));
        return glm::dot(other.farEnd - legs.middle, down) > 0.75F * legLength && apart > 0.6F * legLength;
    };
    if (upright < 0.65F || std::ranges::any_of(symmetry.pairs, standsApart)) {
        return {};
    }
    const std::vector<int> arm = tree.mainChain(arms.roots[0]);
    const bool fingers = std::ranges::any_of(
        arm, [&](int bone) { return tree[bone].children.size() >= 3 && tree[bone].reach < 0.4F * arms.reach; });
    const bool head = findHeadBranch(tree, symmetry, tree[arms.roots[0]].parent, arms.middle, -down) != none;
    const float bulk = std::min(0.1F, tree[legs.roots[0]].areaBelow) + std::min(0.06F, tree[arms.roots[0]].areaBelow);
    Vec3 middle(0);
    for (const FleshNode& node : tree.nodes) {
        middle += node.center * node.area;
    }
    return upright + 2 * glm::dot(legs.farEnd - middle, down) / tree.size + 5 * bulk + (head ? 1.0F : 0.0F) +
           (fingers ? 0.5F : 0.0F) - std::abs(std::log(arms.reach / (0.85F * legs.reach))) +
           nameVote(tree, legs, {"thigh", "shin", "foot"}) + nameVote(tree, arms, {"upper_arm", "forearm", "hand"});
}

} // namespace

int findHeadBranch(const FleshTree& tree, const Symmetry& symmetry, int hub, const Vec3& shoulders, const Vec3& up) {
    int best = none;
    // The neck may leave the spine one bone lower than the arms do.
    for (const int from : {hub, tree[hub].parent}) {
        if (from == none || best != none) {
            break;
        }
        for (const int branch : tree[from].children) {
            const auto rises = [&](int bone) {
                return glm::dot(tree[bone].center - shoulders, up) > 0.02F * tree.size;
            };
            if (branch != hub && !symmetry.isSided(tree, branch) &&
                std::ranges::any_of(tree.mainChain(branch), rises) &&
                (best == none || tree[branch].areaBelow > tree[best].areaBelow)) {
                best = branch;
            }
        }
    }
    return best;
}

std::optional<Humanoid> findHumanoid(const FleshTree& tree, const Symmetry& symmetry) {
    struct Candidate {
        float score;
        const BranchPair* legs;
        const BranchPair* arms;
    };
    std::vector<Candidate> candidates;
    for (const BranchPair& legs : symmetry.pairs) {
        for (const BranchPair& arms : symmetry.pairs) {
            if (const auto score = scoreFigure(tree, symmetry, legs, arms)) {
                candidates.push_back({*score, &legs, &arms});
            }
        }
    }
    if (candidates.empty()) {
        return {};
    }
    const auto [score, legs, arms] = std::ranges::max(candidates, {}, &Candidate::score);
    float rivals = 0;
    for (const Candidate& candidate : candidates) {
        rivals += std::exp(3 * (candidate.score - score));
    }
    Humanoid figure{.confidence = std::min(legs->likeness, arms->likeness) / rivals};
    const Vec3 down = legDirection(tree, *legs);
    Vec3 feet(0);
    for (int side = 0; side < 2; ++side) {
        figure.legs[side] = findLegJoints(tree, legs->roots[side], {legs->middle, symmetry.lateral, down, legs->reach});
        figure.arms[side] = findArmJoints(tree, arms->roots[side], {arms->middle, symmetry.lateral, down, arms->reach});
        feet += (figure.legs[side].end != none ? tree[figure.legs[side].end].head : legs->farEnd) / 2.0F;
    }
    figure.up = glm::normalize(arms->middle - feet);
    return figure;
}

} // namespace ragsmith
