#include "core/anatomy/cutout/roles.h"

#include <algorithm>

namespace ragsmith {
namespace {

using Bones = std::vector<int>;

constexpr float soleHeight = 0.15F; ///< Of the figure's, under which a limb ends that is a leg.
constexpr float unnamed = 0.8F;     ///< The confidence in a role that the bone's name does not back.

Bounds boundsOf(const CutoutParts& parts) {
    Bounds bounds;
    for (const CutoutParts::Node& node : parts.nodes) {
        if (node.major) {
            bounds.add(node.bounds.low);
            bounds.add(node.bounds.high);
        }
    }
    return bounds;
}

/// By its name, or else the part that is largest for how high it stands over the central one.
int findHead(const FleshTree& tree, const CutoutParts& parts) {
    const auto worth = [&](int bone) {
        const Vec3 offset = parts[bone].center - parts[parts.central].center;
        const NameEvidence& name = tree[bone].name;
        const bool other =
            name.suggests("prop") || name.suggests("tail") || name.suggests("wing") || name.suggests("hand");
        return !parts[bone].major || bone == parts.central || other ? 0
               : name.suggests("head")                              ? tree.size * (1 + parts[bone].area)
                                       : std::sqrt(parts[bone].area) * (offset.y - 0.3F * std::abs(offset.x));
    };
    int best = parts.central;
    for (int bone = 0; bone < std::ssize(parts.nodes); ++bone) {
        best = worth(bone) > worth(best) ? bone : best;
    }
    return best == parts.central ? none : best;
}

/// The part that a bone which is named as the head hangs from, if that bone has no art on or below it.
int findBareNeck(const FleshTree& tree, const CutoutParts& parts) {
    const auto isHead = [](const FleshNode& node) { return node.name.suggests("head"); };
    const auto head = std::ranges::find_if(tree.nodes, isHead);
    int bone = head == tree.nodes.end() ||
                       std::ranges::any_of(tree.nodes, [&](const FleshNode& node) { return isHead(node) && node.live; })
                   ? none
                   : int(head - tree.nodes.begin());
    while (bone != none && !parts[bone].major) {
        bone = parts.joinedTo[bone];
    }
    return bone;
}

/// How far the feet reach along +X from their ankles, together.
float toeLead(const FleshTree& tree, const CutoutParts& parts, const CutoutBuild& build) {
    float lead = 0;
    for (const Bones& leg : build.legs) {
        lead += leg.size() >= 3 ? parts[leg.back()].center.x - tree[leg[2]].head.x : 0;
    }
    return lead;
}

/// On two legs the toes point ahead. Otherwise the head is ahead of the trunk.
bool facesLeft(const FleshTree& tree, const CutoutParts& parts, const CutoutBuild& build) {
    const float lead = toeLead(tree, parts, build);
    if (build.legs.size() == 2 && std::abs(lead) > 0.01F * tree.size) {
        return lead < 0;
    }
    return parts[build.trunk.back()].center.x - parts[parts.central].center.x < -0.05F * tree.size;
}

/// Two legs stand apart on feet that point no one way, and another limb leaves the trunk on each side.
bool isFrontal(const FleshTree& tree, const CutoutParts& parts, const CutoutBuild& build) {
    const auto side = [&](const Bones& limb) {
        return (tree[limb[0]].head.x - parts[parts.central].center.x) / tree.size;
    };
    const auto hasMirror = [&](const Bones& limb) {
        return side(limb) > 0.04F && std::ranges::any_of(build.others, [&](const Bones& other) {
                   return std::abs(side(limb) + side(other)) < 0.02F;
               });
    };
    return build.legs.size() == 2 && std::abs(side(build.legs[0]) - side(build.legs[1])) > 0.05F &&
           std::abs(toeLead(tree, parts, build)) < 0.02F * tree.size && std::ranges::any_of(build.others, hasMirror);
}

class Namer {
public:
    Namer(const FleshTree& tree, const CutoutParts& parts) : tree_(tree), parts_(parts) {}

    Roles roles;

    void name(const std::string& role, int bone) {
        const std::string& part = findRole(role)->part;
        roles[role] = {bone, tree_[bone].name.suggests(part) ? 1 : unnamed};
    }

    void nameTrunk(const CutoutBuild& build, const std::vector<Bones>& arms) {
        const Bones& trunk = build.trunk;
        const auto last = std::ssize(trunk) - (build.hasHead ? 2 : 1);
        const auto hub = arms.empty() ? trunk.begin() : std::ranges::find(trunk, parts_[arms[0][0]].parent);
        const auto chest = std::min(hub - trunk.begin(), last);
        name("pelvis", trunk.front());
        if (build.hasHead) {
            name("head", trunk.back());
        }
        if (chest >= 1) {
            name("chest", trunk[chest]);
        }
        if (chest >= 2) {
            name("spine", trunk[chest / 2]);
        }
        if (chest < last) {
            name("neck", trunk[chest + 1]);
        }
    }

    /// `names` are those of its upper part, its lower part and its end.
    void nameLimbs(std::vector<Bones> limbs, const std::array<std::string, 3>& names, const CutoutBuild& build) {
        const auto leftness = [&](const Bones& limb) {
            int said = 0;
            std::ranges::for_each(limb, [&](int bone) { said += tree_[bone].name.side; });
            return std::pair(said, build.frontal ? parts_[limb[0]].center.x
                                                 : parts_[limb[0]].layer * (build.facesLeft ? 1.0F : -1.0F));
        };
        std::ranges::stable_sort(limbs, std::greater(), leftness);
        for (size_t index = 0; index < limbs.size(); ++index) {
            const bool left = limbs.size() == 1 ? leftness(limbs[0]).first > 0 : index == 0;
            nameLimb(limbs[index], names, sideSuffix(left ? 1 : -1));
        }
    }

private:
    void nameLimb(Bones limb, const std::array<std::string, 3>& names, const std::string& side) {
        if (limb.size() > 3 && names[0] == "upper_arm" && tree_[limb[0]].name.suggests("clavicle")) {
            name("clavicle" + side, limb[0]);
            limb.erase(limb.begin());
        }
        name(names[0] + side, limb[0]);
        const auto count = std::ssize(limb);
        const auto named = std::ranges::find_if(limb, [&](int bone) { return tree_[bone].name.suggests(names[2]); });
        const auto end = named != limb.end() && named != limb.begin() ? named - limb.begin()
                         : count <= 4                                 ? 2
                                                                      : count - 1;
        if (end < count) {
            name(names[2] + side, limb[end]);
        }
        if (end + 1 < count && names[2] == "foot") {
            name("toes" + side, limb[end + 1]);
        }
        if (std::min(end, count) >= 2) {
            name(names[1] + side, limb[std::min(end, count) / 2]);
        }
    }

    const FleshTree& tree_;
    const CutoutParts& parts_;
};

} // namespace

CutoutBuild findCutoutBuild(const FleshTree& tree, const CutoutParts& parts, std::optional<Axis> forward) {
    const int bareNeck = findBareNeck(tree, parts);
    const int head = bareNeck != none ? bareNeck : findHead(tree, parts);
    CutoutBuild build{.hasHead = head != none && bareNeck == none, .headless = bareNeck != none};
    for (int bone = head != none ? head : parts.central; bone != none; bone = parts[bone].parent) {
        build.trunk.insert(build.trunk.begin(), bone);
    }
    const Bounds bounds = boundsOf(parts);
    for (const int hub : build.trunk) {
        for (const int child : parts[hub].children) {
            if (std::ranges::count(build.trunk, child) > 0) {
                continue;
            }
            const Bones limb = parts.limbFrom(child);
            const NameEvidence& name = tree[child].name;
            const bool stands = parts[limb.back()].bounds.low.y < bounds.low.y + soleHeight * bounds.size().y;
            const bool other = name.suggests("tail") || name.suggests("prop") || name.suggests("upper_arm");
            (name.suggests("thigh") || (stands && !other) ? build.legs : build.others).push_back(limb);
        }
    }
    build.frontal = !forward && isFrontal(tree, parts, build);
    build.facesLeft = forward ? forward == Axis::MinusX : facesLeft(tree, parts, build);
    return build;
}

Roles findCutoutRoles(const FleshTree& tree, const CutoutParts& parts, const CutoutBuild& build) {
    const Vec3 rise = parts[build.trunk.back()].center - tree[parts.central].head;
    if (build.legs.size() != 2 || !(build.hasHead || build.headless) || rise.y < std::abs(rise.x)) {
        return {};
    }
    std::vector<Bones> arms = build.others;
    std::erase_if(arms, [&](const Bones& limb) {
        const NameEvidence& name = tree[limb[0]].name;
        const bool high = tree[limb[0]].head.y > tree[parts.central].head.y + 0.15F * rise.y;
        return !name.suggests("upper_arm") &&
               (!high || (build.hasHead && parts[limb[0]].parent == build.trunk.back()) || name.suggests("tail") ||
                name.suggests("wing") || name.suggests("prop"));
    });
    std::ranges::stable_sort(arms, std::greater(), [&](const Bones& limb) {
        return std::pair(tree[limb[0]].name.suggests("upper_arm"), limb.size());
    });
    arms.resize(std::min<size_t>(arms.size(), 2));
    Namer namer(tree, parts);
    namer.nameTrunk(build, arms);
    namer.nameLimbs(build.legs, {"thigh", "shin", "foot"}, build);
    namer.nameLimbs(arms, {"upper_arm", "forearm", "hand"}, build);
    return std::move(namer.roles);
}

} // namespace ragsmith
