#include "core/anatomy/humanoid.h"

#include "core/base/rotation.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

/// +1 if the branch's names say `wanted`, -1 if they say that it is hair, cloth, a wing or a tail.
float nameVote(const FleshTree& tree, const BranchPair& pair, std::initializer_list<const char*> wanted) {
    float vote = 0;
    for (const int bone : tree.mainChain(pair.wholeRoot())) {
        const auto suggested = [&](const char* meaning) { return tree[bone].name.suggests(meaning); };
        if (std::ranges::any_of(wanted, suggested)) {
            return 1;
        }
        vote = std::ranges::any_of(std::array{"cloth", "wing", "tail"}, suggested) ? -1 : vote;
    }
    return vote;
}

bool isNamed(const FleshTree& tree, const BranchPair& pair, const char* meaning) {
    return std::ranges::any_of(tree.mainChain(pair.wholeRoot()),
                               [&](int bone) { return tree[bone].name.suggests(meaning); });
}

/// Wings may stand right above the legs, as arms do, but they are named so, or the spine between lies level.
bool isBird(const FleshTree& tree, const BranchPair& legs, const BranchPair& arms, const Vec3& down) {
    const Vec3 spine = tree[tree[arms.roots[0]].parent].head - tree[tree[legs.roots[0]].parent].head;
    return (isNamed(tree, arms, "wing") && !isNamed(tree, arms, "hand")) ||
           (glm::length(spine) > 0.05F * tree.size && std::abs(glm::dot(glm::normalize(spine), down)) < 0.5F);
}

/// Toward the middle of the legs' joints, since long feet would tilt the line to their ends.
Vec3 legDirection(const FleshTree& tree, const BranchPair& legs, const Vec3& lateral) {
    Vec3 sum = legs.farEnd - legs.middle;
    for (const int root : legs.roots) {
        for (const int bone : tree.mainChain(root)) {
            sum += tree[bone].head - legs.middle;
        }
    }
    return glm::normalize(legs.lacking == none ? sum : sum - lateral * glm::dot(sum, lateral));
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
    if (upright < 0.65F || isBird(tree, legs, arms, down) || std::ranges::any_of(symmetry.pairs, standsApart)) {
        return {};
    }
    const std::vector<int> arm = tree.mainChain(arms.wholeRoot());
    const bool fingers = std::ranges::any_of(
        arm, [&](int bone) { return tree[bone].children.size() >= 3 && tree[bone].reach < 0.4F * arms.reach; });
    const bool head = findHeadBranch(tree, symmetry, tree[arms.roots[0]].parent, arms.middle, -down) != none;
    const float bulk =
        std::min(0.1F, tree[legs.wholeRoot()].areaBelow) + std::min(0.06F, tree[arms.wholeRoot()].areaBelow);
    Vec3 middle(0);
    for (const FleshNode& node : tree.nodes) {
        middle += node.center * node.area;
    }
    return upright + 2 * glm::dot(legs.farEnd - middle, down) / tree.size + 5 * bulk + (head ? 1.0F : 0.0F) +
           (fingers ? 0.5F : 0.0F) - std::abs(std::log(arms.reach / (0.85F * legs.reach))) +
           nameVote(tree, legs, {"thigh", "shin", "foot"}) + nameVote(tree, arms, {"upper_arm", "forearm", "hand"});
}

/// A stump has the joints of the whole limb, as far as it has bones that move skin.
Limb stumpOf(const FleshTree& tree, const Limb& whole, int root) {
    if (root == whole.root) {
        return {};
    }
    const std::vector<int> model = tree.mainChain(whole.root);
    const std::vector<int> chain = tree.mainChain(root);
    const auto match = [&](int bone) {
        const auto place = std::ranges::find(model, bone) - model.begin();
        return bone != none && place < std::ssize(chain) ? chain[place] : none;
    };
    return {root, match(whole.upper), match(whole.lower), match(whole.end), whole.confidence};
}

std::array<Limb, 2> findJoints(const FleshTree& tree, const BranchPair& pair, const LimbSetting& setting,
                               decltype(findArmJoints) find) {
    if (pair.lacking == none) {
        return {find(tree, pair.roots[0], setting), find(tree, pair.roots[1], setting)};
    }
    std::array<Limb, 2> limbs;
    limbs[1 - pair.lacking] = find(tree, pair.wholeRoot(), setting);
    limbs[pair.lacking] = stumpOf(tree, limbs[1 - pair.lacking], pair.roots[pair.lacking]);
    return limbs;
}

/// Halfway between a point of each limb, or between the whole limb's and its mirror image.
Vec3 between(const BranchPair& pair, const Vec3& lateral, const auto& pointOfSide) {
    if (pair.lacking == none) {
        return (pointOfSide(0) + pointOfSide(1)) / 2.0F;
    }
    const Vec3 point = pointOfSide(1 - pair.lacking);
    return point - lateral * glm::dot(point - pair.middle, lateral);
}

void addArms(Humanoid& figure, const FleshTree& tree, const BranchPair& arms, const Vec3& lateral, const Vec3& down) {
    figure.arms = findJoints(tree, arms, {arms.middle, lateral, down, arms.reach}, findArmJoints);
    figure.shoulders = between(arms, lateral, [&](int side) { return tree[figure.arms[side].upper].head; });
    figure.armHub = tree[arms.roots[0]].parent;
}

/// Only names tell half a person, as in a first-person rig, from a fish or a seal.
std::optional<Humanoid> findLeglessHumanoid(const FleshTree& tree, const Symmetry& symmetry, const BranchPair& arms) {
    const Vec3 hips = tree[tree.root].head;
    const Vec3 up = directionOr(arms.middle - hips, axisY);
    const auto hangsLow = [&](const FleshNode& node) {
        return node.live && glm::dot(hips - node.head, up) > 0.15F * tree.size &&
               !symmetry.isSided(tree, int(&node - tree.nodes.data()));
    };
    if (!isNamed(tree, arms, "hand") || glm::distance(arms.middle, hips) < 0.1F * tree.size ||
        std::ranges::any_of(tree.nodes, hangsLow)) {
        return {};
    }
    Humanoid figure{.up = up, .hips = hips, .legHub = tree.root, .confidence = 0.8F * arms.likeness};
    addArms(figure, tree, arms, symmetry.lateral, -up);
    return figure;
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
    const Vec3& lateral = symmetry.lateral;
    const Vec3 down = legDirection(tree, *legs, lateral);
    addArms(figure, tree, *arms, lateral, down);
    figure.legs = findJoints(tree, *legs, {legs->middle, lateral, down, legs->reach}, findLegJoints);
    figure.hips = between(*legs, lateral, [&](int side) { return tree[figure.legs[side].upper].head; });
    figure.legHub = tree[legs->roots[0]].parent;
    const Vec3 feet = between(*legs, lateral, [&, ends = legs->farEnd](int side) {
        return figure.legs[side].end != none ? tree[figure.legs[side].end].head : ends;
    });
    figure.up = glm::normalize(arms->middle - feet);
    return figure;
}

std::optional<Humanoid> findIncompleteHumanoid(const FleshTree& tree, Symmetry& symmetry) {
    const auto isLong = [&](const BranchPair& pair) { return pair.reach > 0.2F * tree.size; };
    const auto hasHead = [&](const std::optional<Humanoid>& figure, const Symmetry& sides) {
        return figure && findHeadBranch(tree, sides, figure->armHub, figure->shoulders, figure->up) != none;
    };
    // With several pairs it is likely an animal, unless the odd branch is named as a limb.
    const bool onePair = std::ranges::count_if(symmetry.pairs, isLong) == 1;
    for (const BranchPair& limb : findLoneLimbs(tree, symmetry)) {
        const float vote = nameVote(tree, limb, {"thigh", "shin", "foot", "upper_arm", "forearm", "hand"});
        if (vote < 0 || (vote == 0 && !onePair)) {
            continue;
        }
        Symmetry completed = symmetry;
        completed.pairs.push_back(limb);
        if (auto figure = findHumanoid(tree, completed); hasHead(figure, completed)) {
            symmetry = std::move(completed);
            return figure;
        }
    }
    if (!onePair) {
        return {};
    }
    const auto figure = findLeglessHumanoid(tree, symmetry, *std::ranges::find_if(symmetry.pairs, isLong));
    return hasHead(figure, symmetry) ? figure : std::nullopt;
}

} // namespace ragsmith
