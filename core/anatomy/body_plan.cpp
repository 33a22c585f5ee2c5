#include "core/anatomy/body_plan.h"

#include "core/anatomy/backbone.h"
#include "core/anatomy/chains.h"
#include "core/anatomy/cutout/plan.h"
#include "core/anatomy/humanoid_roles.h"
#include "core/anatomy/props.h"
#include "core/base/failure.h"
#include "core/model/bones.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

void assignRole(Roles& roles, const std::string& role, int bone) {
    std::erase_if(roles, [&](const auto& entry) { return entry.first == role || entry.second.bone == bone; });
    if (bone != none) {
        roles[role] = {bone, 1};
    }
}

/// What the body's build says, then the file's own bone map, then the user.
Result<Roles> gatherRoles(const Character& character, const Structure& structure, const FitChoices& choices,
                          Roles roles) {
    // In a very short trunk one bone may fill several roles. It keeps the one nearest to the pelvis.
    for (const RoleTemplate& role : humanoidTable().roles) {
        if (const auto found = roles.find(role.role); found != roles.end()) {
            std::erase_if(roles, [&](const auto& other) {
                return other.first != role.role && other.second.bone == found->second.bone;
            });
        }
    }
    std::vector<std::string> roleNames;
    for (const RoleTemplate& role : humanoidTable().roles) {
        roleNames.push_back(role.role);
        const auto mapped = character.hints.humanoidBones.find(role.vrm);
        // The map's spine and chest are the lowest that qualify, not those that divide the trunk best.
        const bool trunk = role.part == "spine" || role.part == "chest";
        if (mapped != character.hints.humanoidBones.end() && !(trunk && structure.humanoid)) {
            assignRole(roles, role.role, mapped->second);
        }
    }
    for (const auto& [role, key] : choices.roles) {
        const int bone = key.empty() ? none : findBoneByKey(character.skeleton, key);
        if (findRole(role) == nullptr) {
            return fail(
                {.cause = fmt::format("there is no role \"{}\"", role), .remedy = suggestNames(role, roleNames)});
        }
        if (bone == none && !key.empty()) {
            return fail(noSuchBone(character.skeleton, key));
        }
        assignRole(roles, role, bone);
    }
    return roles;
}

/// Joins the role's bone to the role that anatomy puts before it, whatever the rig hangs it from.
void joinToParentRole(BodyPlan& plan, const Structure& structure, const RoleTemplate& role, int bone) {
    const RoleTemplate* above = findRole(role.parent);
    while (plan.findSegment(above->role) == nullptr) {
        above = findRole(above->parent);
    }
    const int wanted = plan.findSegment(above->role)->bone;
    const Segment* holder = plan.segmentAtOrAbove(plan.parent[bone]);
    if (holder->bone == wanted) {
        return;
    }
    // A limb takes the helper bones at its root along.
    int top = bone;
    const auto leadsToWanted = [&](int from) {
        int link = wanted;
        while (link != none && link != from) {
            link = plan.parent[link];
        }
        return link != none;
    };
    while (plan.parent[top] != holder->bone && structure.symmetry.isSided(structure.tree, plan.parent[top]) &&
           !leadsToWanted(plan.parent[top])) {
        top = plan.parent[top];
    }
    plan.parent[top] = wanted;
}

/// A tail or wings get chains. Other long branches are hair or cloth.
void planAppendages(BodyPlan& plan, const Structure& structure, Detail detail) {
    const FleshTree& tree = structure.tree;
    std::vector<bool> leadsToRole(tree.nodes.size());
    for (const Segment& segment : plan.segments) {
        for (int bone = segment.bone; bone != none; bone = plan.parent[bone]) {
            leadsToRole[bone] = true;
        }
    }
    for (int bone = 0; bone < std::ssize(tree.nodes); ++bone) {
        const FleshNode& node = tree[bone];
        if (!node.live || leadsToRole[bone] || !leadsToRole[plan.parent[bone]] || node.children.empty() ||
            node.reach < 0.17F * tree.size) {
            continue;
        }
        const Segment* on = plan.findSegment(plan.parent[bone]);
        const Vec3 span = tree.farEnd(bone) - node.head;
        const bool sided = structure.symmetry.isSided(tree, bone);
        const bool onTrunk =
            (on == nullptr || on->chain == "spine") && !node.name.suggests("cloth") && detail != Detail::Low;
        const bool tail = node.name.suggests("tail") || (plan.parent[bone] == plan.root && span.z < -0.2F * tree.size);
        const auto taken = [&](const std::string& chain) {
            return std::ranges::count(plan.segments, chain, &Segment::chain) > 0;
        };
        if (onTrunk && !sided && tail && !taken("tail")) {
            const std::vector<int> run = tree.mainChain(bone);
            addChain(plan, "tail", 0, splitRun(tree, run, node.reach / (detail == Detail::Full ? 9 : 3.5F)), Part::Tail,
                     0.7F);
            std::ranges::for_each(run, [&](int member) { plan.bends[member] = true; });
        } else if (onTrunk && sided && std::abs(span.x) > 0.25F * tree.size &&
                   !taken("wing" + sideSuffix(span.x > 0 ? 1 : -1))) {
            addLimb(plan, tree, bone, "wing", Part::Wing, detail == Detail::Full ? Detail::Standard : Detail::Low,
                    0.8F);
        } else if (on == nullptr || on->chain == "spine" || on->chain == "neck") {
            plan.loose[bone] = true;
        }
    }
}

void planHumanoid(BodyPlan& plan, const Structure& structure, const Roles& roles, Detail detail) {
    plan.legless = structure.humanoid && std::ranges::count(structure.humanoid->legs, none, &Limb::root) == 2;
    plan.root = roles.at("pelvis").bone;
    reroot(plan.parent, plan.root);
    for (const RoleTemplate& role : humanoidTable().roles) {
        if (const auto found = roles.find(role.role); found != roles.end()) {
            plan.segments.push_back({found->second.bone, role.role, role.chain, Part::Other, role.detail <= detail,
                                     found->second.confidence});
        }
    }
    for (size_t i = 1; i < plan.segments.size(); ++i) {
        joinToParentRole(plan, structure, *findRole(plan.segments[i].role), plan.segments[i].bone);
    }
    for (const char* role : {"chest", "head", "upper_arm_l", "upper_arm_r"}) {
        const Segment* segment = plan.findSegment(role);
        for (int bone = segment != nullptr ? plan.parent[segment->bone] : none; bone != none;
             bone = plan.parent[bone]) {
            plan.bends[bone] = true;
        }
    }
    planAppendages(plan, structure, detail);
}

/// The head is the one role of a creature that can be corrected. Empty if it is not.
Result<std::optional<int>> creatureHead(const Skeleton& skeleton, const Structure& structure,
                                        const FitChoices& choices) {
    const auto given = choices.roles.find("head");
    if (given == choices.roles.end()) {
        return std::nullopt;
    }
    const int bone = given->second.empty() ? none : findBoneByKey(skeleton, given->second);
    if (bone != none && !canBeHead(structure.tree, structure.symmetry, bone)) {
        return fail({.cause = fmt::format("the bone \"{}\" cannot be a creature's head", given->second),
                     .remedy = "Choose one that moves skin, and is no part of a limb or of the face."});
    }
    return bone;
}

} // namespace

void reroot(std::vector<int>& parent, int root) {
    for (int bone = root, from = none; bone != none;) {
        from = std::exchange(bone, std::exchange(parent[bone], from));
    }
    for (int bone = 0; bone < std::ssize(parent); ++bone) {
        parent[bone] = parent[bone] == none && bone != root ? root : parent[bone];
    }
}

const Segment* BodyPlan::findSegment(int bone) const {
    const auto found = std::ranges::find(segments, bone, &Segment::bone);
    return found == segments.end() ? nullptr : &*found;
}

const Segment* BodyPlan::findSegment(const std::string& role) const {
    const auto found = std::ranges::find(segments, role, &Segment::role);
    return found == segments.end() ? nullptr : &*found;
}

const Segment* BodyPlan::segmentAtOrAbove(int bone) const {
    while (bone != none && findSegment(bone) == nullptr) {
        bone = parent[bone];
    }
    return findSegment(bone);
}

Result<BodyPlan> planBody(const Character& character, const Structure& structure, const Source& source,
                          const FitChoices& choices) {
    const auto correct = [&](Roles found) { return gatherRoles(character, structure, choices, std::move(found)); };
    if (character.cutout) {
        return planCutout(character.skeleton, structure, source, choices.detail, correct);
    }
    const auto roles = correct(structure.humanoid ? findHumanoidRoles(character.skeleton, structure) : Roles());
    if (!roles) {
        return fail(roles.error());
    }
    BodyPlan plan{.humanoid = roles->contains("pelvis")};
    std::ranges::transform(structure.tree.nodes, std::back_inserter(plan.parent), &FleshNode::parent);
    plan.bends.resize(plan.parent.size());
    plan.loose.resize(plan.parent.size());
    if (plan.humanoid) {
        planHumanoid(plan, structure, *roles, choices.detail);
    } else if (roles->size() == roles->count("head") || choices.roles.contains("pelvis")) {
        const auto head = creatureHead(character.skeleton, structure, choices);
        if (!head) {
            return fail(head.error());
        }
        planCreature(plan, structure, choices.detail, *head);
        reroot(plan.parent, plan.root);
    } else {
        return fail({.cause = "roles are given, but no bone is the pelvis",
                     .remedy = "Give the pelvis its bone first. Of a creature, only the head can be corrected."});
    }
    planProps(plan, character, structure, source);
    return plan;
}

} // namespace ragsmith
