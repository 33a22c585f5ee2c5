#include "core/authoring/update/orphans.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/extras/extra_joint_edits.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/authoring/joint_edits.h"

#include <algorithm>

namespace ragsmith {
namespace {

using Names = std::set<std::string>;

Names namesOn(const Assembly& assembly, const std::vector<BoneRef>& bones) {
    Names names;
    for (const Body& body : assembly.bodies) {
        if (std::ranges::count(bones, body.bone) > 0) {
            names.insert(body.name);
        }
    }
    return names;
}

/// A body that was set aside gives up a name that the ragdoll has since given to another.
void yieldNames(Assembly& aside, const Assembly& ragdoll) {
    for (int body = 0; body < std::ssize(aside.bodies); ++body) {
        if (findBody(ragdoll, aside.bodies[body].name) != none) {
            std::vector<Body> all = ragdoll.bodies;
            all.insert(all.end(), aside.bodies.begin(), aside.bodies.end());
            renameBody(aside, body, unusedName(all, aside.bodies[body].name));
        }
    }
}

/// A chain is on each side that has some of its bodies. One that is there already keeps its settings.
void moveChainLinks(Assembly& from, Assembly& to, const auto& moves) {
    std::erase_if(from.chains, [&](Chain& chain) {
        if (std::ranges::none_of(chain.bodies, moves)) {
            return false;
        }
        if (findChain(to, chain.name) == none) {
            to.chains.push_back(chain);
            to.chains.back().bodies.clear();
        }
        moveIf(chain.bodies, to.chains[findChain(to, chain.name)].bodies, moves);
        return chain.bodies.empty();
    });
}

void hangFromSurvivors(Assembly& ragdoll, const Names& lost) {
    for (const Joint& joint : std::vector(ragdoll.joints)) {
        std::string above = joint.parent;
        while (lost.contains(above) && findJointOfChild(ragdoll, above) != none) {
            above = ragdoll.joints[findJointOfChild(ragdoll, above)].parent;
        }
        if (!lost.contains(joint.child) && !lost.contains(above)) {
            setParent(ragdoll, findBody(ragdoll, joint.child), findBody(ragdoll, above));
        }
    }
}

} // namespace

void setAside(Assembly& ragdoll, Assembly& aside, const std::vector<BoneRef>& bones) {
    yieldNames(aside, ragdoll);
    const Names names = namesOn(ragdoll, bones);
    const auto lost = [&](const std::string& body) { return names.contains(body); };
    hangFromSurvivors(ragdoll, names);
    moveIf(ragdoll.bodies, aside.bodies, [&](const Body& body) { return lost(body.name); });
    moveIf(ragdoll.joints, aside.joints, [&](const Joint& joint) { return lost(joint.parent) || lost(joint.child); });
    moveIf(ragdoll.extraJoints, aside.extraJoints,
           [&](const ExtraJoint& joint) { return lost(joint.first) || lost(joint.second); });
    moveIf(ragdoll.noCollide, aside.noCollide, [&](const BodyPair& pair) { return std::ranges::any_of(pair, lost); });
    moveIf(ragdoll.followers, aside.followers, [&](const Follower& follower) { return lost(follower.body); });
    moveChainLinks(ragdoll, aside, lost);
}

void bringBack(Assembly& ragdoll, Assembly& aside, const std::vector<BoneRef>& bones, const Skeleton& skeleton) {
    if (!bones.empty()) {
        yieldNames(aside, ragdoll);
    }
    const Names names = namesOn(aside, bones);
    moveIf(aside.bodies, ragdoll.bodies, [&](const Body& body) { return names.contains(body.name); });
    const auto present = [&](const std::string& body) {
        return findBody(ragdoll, body) != none && findBody(aside, body) == none;
    };
    moveIf(aside.joints, ragdoll.joints, [&](Joint& joint) {
        const bool fits = present(joint.parent) && present(joint.child) &&
                          (names.contains(joint.parent) || names.contains(joint.child)) &&
                          findJointOfChild(ragdoll, joint.child) == none &&
                          !hangsFrom(ragdoll, findBody(ragdoll, joint.parent), findBody(ragdoll, joint.child));
        joint.name = fits ? unusedName(ragdoll.joints, joint.name) : joint.name;
        return fits;
    });
    moveIf(aside.extraJoints, ragdoll.extraJoints, [&](ExtraJoint& joint) {
        const bool fits = present(joint.first) && present(joint.second);
        joint.name = fits ? unusedJointName(ragdoll, joint.name) : joint.name;
        return fits;
    });
    moveIf(aside.strands, ragdoll.strands, [&](Strand& strand) {
        const int first = strand.links.empty() ? none : findBone(skeleton, strand.links[0].bone);
        const bool fits = first != none && strandOfBone(ragdoll, skeleton, first) == none;
        strand.name = fits ? unusedName(ragdoll.strands, strand.name) : strand.name;
        return fits;
    });
    moveIf(aside.noCollide, ragdoll.noCollide, [&](const BodyPair& pair) {
        return std::ranges::all_of(pair, present) &&
               collides(ragdoll, findBody(ragdoll, pair[0]), findBody(ragdoll, pair[1]));
    });
    moveIf(aside.followers, ragdoll.followers, [&](const Follower& follower) {
        return present(follower.body) && findBone(skeleton, follower.bone) != none &&
               std::ranges::count(ragdoll.followers, follower.bone, &Follower::bone) == 0 &&
               std::ranges::count(ragdoll.bodies, follower.bone, &Body::bone) == 0;
    });
    moveChainLinks(aside, ragdoll, [&](const std::string& body) { return names.contains(body); });
    putParentsFirst(ragdoll);
}

} // namespace ragsmith
