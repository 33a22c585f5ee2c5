#include "core/authoring/fit/followers.h"

#include "core/model/bones.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// Of the shoulder's turn. A real clavicle takes about a third, but only once the arm is above the shoulder.
constexpr float clavicleShare = 0.15F;

bool isLimbRoot(const Member& member) {
    return member.role != nullptr ? member.role->part == "upper_arm" || member.role->part == "thigh"
                                  : member.segment.part == Part::LimbRoot;
}

class Finder {
public:
    Finder(const Skeleton& skeleton, const FleshTree& tree, const BodyPlan& plan, const Layout& layout)
        : skeleton_(skeleton), tree_(tree), plan_(plan), layout_(layout), bodiesBelow_(skeleton.size()) {
        for (int member = 0; member < std::ssize(layout.members); ++member) {
            const int top = layout.members[member].bone;
            for (int bone = skeleton[top].parent; bone != none && !hasBody(bone); bone = skeleton[bone].parent) {
                bodiesBelow_[bone].push_back(member);
            }
        }
    }

    struct Rule {
        int member;
        FollowMode mode;
        float share;
    };

    std::optional<Rule> ruleFor(int bone) const {
        if (hasBody(bone)) {
            return {};
        }
        const int carrier = layout_.carrier[bone];
        const int above = skeleton_[bone].parent;
        const bool apart = plan_.parent[bone] != above && (above == none || layout_.carrier[above] != carrier);
        if (tree_[bone].live && apart && !isAtOrBelow(skeleton_, layout_.members[carrier].bone, bone)) {
            return Rule{carrier, FollowMode::Attach, 1};
        }
        if (const int toward = tree_[bone].twistToward; toward != none) {
            return hasBody(above) ? twistRule(bone, toward) : std::nullopt;
        }
        if (bodiesBelow_[bone].size() != 1 || layout_.members[bodiesBelow_[bone][0]].parent != carrier) {
            return {};
        }
        const int next = bodiesBelow_[bone][0];
        if (!plan_.bends[bone]) {
            return hasBody(above) && !isLimbRoot(layout_.members[carrier]) ? twistRule(bone, layout_.members[next].bone)
                                                                           : std::nullopt;
        }
        if (isLimbRoot(layout_.members[next])) {
            return skeleton_[layout_.members[next].bone].parent == bone
                       ? std::optional(Rule{next, FollowMode::Bend, clavicleShare})
                       : std::nullopt;
        }
        const auto between = std::ranges::count(bodiesBelow_, std::vector{next});
        return Rule{next, FollowMode::Bend, 1 / float(between + 1)};
    }

private:
    bool hasBody(int bone) const { return bone != none && layout_.members[layout_.carrier[bone]].bone == bone; }

    /// Near the shoulder or hip a twist bone undoes its limb's twist. Near the wrist or ankle it joins the hand's.
    std::optional<Rule> twistRule(int bone, int toward) const {
        const int limb = layout_.carrier[bone];
        const Vec3 start = layout_.members[limb].head;
        const Vec3 span = tree_[toward].head - start;
        const float along = glm::dot(tree_[bone].head - start, span) / glm::dot(span, span);
        const bool inLine = glm::distance(tree_[bone].head, start + span * along) < 0.12F * glm::length(span);
        if (!inLine || layout_.members[limb].role == nullptr || layout_.members[limb].role->side == 0) {
            return {};
        }
        if (isLimbRoot(layout_.members[limb])) {
            return Rule{limb, FollowMode::Twist, -std::clamp(1 - along, 0.0F, 0.9F)};
        }
        const bool beforeHand = hasBody(toward) && layout_.members[limb].role->part == "forearm";
        return beforeHand
                   ? std::optional(Rule{layout_.carrier[toward], FollowMode::Twist, std::clamp(along, 0.0F, 0.9F)})
                   : std::nullopt;
    }

    const Skeleton& skeleton_;
    const FleshTree& tree_;
    const BodyPlan& plan_;
    const Layout& layout_;
    std::vector<std::vector<int>> bodiesBelow_; ///< Per bodiless bone: the members that it leads to, first on each way.
};

} // namespace

std::vector<Follower> findFollowers(const Skeleton& skeleton, const FleshTree& tree, const BodyPlan& plan,
                                    const Layout& layout, const std::vector<Body>& bodies) {
    const Finder finder(skeleton, tree, plan, layout);
    std::vector<std::vector<Follower>> byBody(bodies.size());
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (const auto rule = finder.ruleFor(bone);
            rule && std::abs(rule->share) > 0.02F && !(plan.planar && rule->mode == FollowMode::Twist)) {
            byBody[rule->member].push_back(
                {boneRef(skeleton, bone), bodies[rule->member].name, rule->mode, rule->share});
        }
    }
    std::vector<Follower> followers;
    for (const std::vector<Follower>& some : byBody) {
        followers.insert(followers.end(), some.begin(), some.end());
    }
    return followers;
}

} // namespace ragsmith
