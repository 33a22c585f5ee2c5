#include "core/anatomy/orientation.h"

#include "core/anatomy/backbone.h"
#include "core/base/rotation.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

float degreesBetween(const Vec3& a, const Vec3& b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

Vec3 flatten(const Vec3& v, const Vec3& normal) {
    return v - normal * glm::dot(v, normal);
}

struct AxisCandidate {
    Vec3 direction;
    float handicapDeg; ///< The file's own axes win a near tie.
};

std::vector<AxisCandidate> candidateAxes(const Character& character, const FleshTree& tree) {
    std::vector<AxisCandidate> axes;
    const auto add = [&](const Quat& frame, float handicapDeg) {
        for (const Vec3& axis : {axisY, axisZ, axisX}) {
            axes.push_back({frame * axis, handicapDeg});
            axes.push_back({frame * -axis, handicapDeg});
        }
    };
    add(noRotation, 0);
    // From the top down, so that a turned scene node wins over a root bone that points at the hips.
    std::vector<int> holders;
    for (int bone = character.skeleton[tree.root].parent; bone != none; bone = character.skeleton[bone].parent) {
        holders.insert(holders.begin(), bone);
    }
    for (size_t i = 0; i < holders.size(); ++i) {
        add(character.referencePose[holders[i]].rotation, 6 + 6 * float(i));
    }
    return axes;
}

/// The candidate within `reachDeg` of `measured` that stands most nearly at right angles to `across`.
Vec3 snap(const std::vector<AxisCandidate>& axes, const Vec3& measured, float reachDeg, const Vec3& across,
          float tiltDeg) {
    Vec3 best = measured;
    float bestCost = std::numeric_limits<float>::max();
    for (const auto& [direction, handicapDeg] : axes) {
        const float off = degreesBetween(direction, measured);
        const float tilt = across == Vec3(0) ? 0 : std::abs(90 - degreesBetween(direction, across));
        if (const float cost = off + 3 * tilt + handicapDeg;
            off + 2 * tilt < reachDeg && tilt < tiltDeg && cost < bestCost) {
            best = direction;
            bestCost = cost;
        }
    }
    return best;
}

/// Degrees that the lateral axis may be off. A symmetric pose gives it exactly; a stride does not.
float lateralDoubt(const Symmetry& symmetry) {
    float doubt = 1.5F;
    for (const BranchPair& pair : symmetry.pairs) {
        doubt += 3 * degreesBetween(pair.across, symmetry.lateral) + 100 * (1 - pair.likeness);
    }
    return std::min(doubt, 12.0F);
}

/// How far the middle joint stands out from the straight line, as a share of the limb.
Vec3 bulge(const Pose& pose, const Limb& limb, const FleshTree& tree, const Pose& reference) {
    const Vec3 restEnd = limb.end != none ? tree[limb.end].head : tree.farEnd(limb.lower);
    const Vec3 end = pose[limb.lower] * (inverse(reference[limb.lower]) * restEnd);
    const Vec3 upper = pose[limb.lower].position - pose[limb.upper].position;
    const Vec3 lower = end - pose[limb.lower].position;
    return (directionOr(upper, Vec3(0)) - directionOr(lower, Vec3(0))) / 2.0F;
}

/// Knees point forward and elbows back; limbs swing forward more than back. Summed over both sides, about -1 to 1.
float limbVote(const Pose& pose, const Pose& reference, const Structure& structure, const Vec3& forward) {
    const FleshTree& tree = structure.tree;
    float vote = 0;
    for (int side = 0; side < 2; ++side) {
        for (const bool leg : {true, false}) {
            const Limb& limb = leg ? structure.humanoid->legs[side] : structure.humanoid->arms[side];
            if (limb.upper == none) {
                continue;
            }
            const int trunk = tree[limb.root].parent;
            const Vec3 facing = pose[trunk].rotation * (glm::conjugate(reference[trunk].rotation) * forward);
            if (limb.lower != none) {
                vote += glm::dot(bulge(pose, limb, tree, reference), facing) * (leg ? 1 : -0.5F);
            } else {
                const Vec3 along = directionOr(tree.farEnd(limb.upper) - tree[limb.upper].head, Vec3(0));
                const Quat moved = pose[limb.upper].rotation * glm::conjugate(reference[limb.upper].rotation);
                vote += glm::dot(moved * along, facing) * 0.5F;
            }
        }
    }
    return vote;
}

/// Positive if a humanoid faces `forward`, negative if it faces the other way. Each clue is worth about 1.
float humanoidFacing(const Character& character, const Structure& structure, const Vec3& up, const Vec3& forward) {
    const FleshTree& tree = structure.tree;
    const Pose& reference = character.referencePose;
    const auto clue = [](float value, float full) { return std::clamp(value / full, -1.0F, 1.0F); };
    float vote = clue(limbVote(reference, reference, structure, forward), 0.25F);

    float inClips = 0;
    const size_t stride = character.clips.size() / 6 + 1;
    const size_t clips = (character.clips.size() + stride - 1) / stride;
    const size_t poses = clips == 0 ? 0 : 48 / clips;
    for (size_t i = 0; i < clips * poses; ++i) {
        const Clip& clip = character.clips[i / poses * stride];
        const Pose pose = samplePose(character, clip, clip.duration * (float(i % poses) + 0.5F) / float(poses));
        inClips += limbVote(pose, reference, structure, forward) / float(clips * poses);
    }
    vote += 2 * clue(inClips, 0.3F);

    const float firstIsLeft = glm::dot(glm::cross(up, forward), structure.symmetry.lateral) > 0 ? 1 : -1;
    for (int side = 0; side < 2; ++side) {
        const Limb& leg = structure.humanoid->legs[side];
        if (leg.upper == none) {
            continue;
        }
        const int lowest = leg.end != none ? leg.end : leg.lower != none ? leg.lower : leg.upper;
        const Vec3 toes = tree[tree.mainChain(lowest).back()].center - tree[lowest].head;
        vote += (leg.end != none ? 1.25F : 0.4F) * clue(glm::dot(toes, forward), 0.03F * tree.size);
        vote += 0.3F * firstIsLeft * float(side == 0 ? tree[leg.upper].name.side : -tree[leg.upper].name.side);
    }
    return vote;
}

/// A creature stands on its limbs, at right angles to its backbone. Zero where they do not say which way is up.
Vec3 creatureUp(const Structure& structure, const Vec3& length) {
    Vec3 sum(0);
    for (const BranchPair& pair : structure.symmetry.pairs) {
        const Vec3 rise = flatten(flatten(pair.middle - pair.farEnd, structure.symmetry.lateral), length);
        // Limbs that are spread out flat say nothing.
        if (glm::length(rise) > 0.1F * pair.reach) {
            sum += rise * std::min(structure.tree[pair.roots[0]].areaBelow, 0.04F) *
                   (pair.reach > 0.1F * structure.tree.size ? 1 : 0.2F);
        }
    }
    return glm::length(sum) > 0.0008F * structure.tree.size ? glm::normalize(sum) : Vec3(0);
}

/// The direction to take for up where the body does not say: the file's, or its holder's if that node is turned.
Vec3 usualUp(const Character& character, const Structure& structure, const std::vector<AxisCandidate>& axes,
             const Vec3& length) {
    const Vec3 declared = character.hints.up.value_or(axisY);
    const Vec3 lateral = structure.symmetry.pairs.empty() ? Vec3(0) : structure.symmetry.lateral;
    return std::ranges::min(axes, {},
                            [&](const AxisCandidate& axis) {
                                const float askew = std::abs(glm::dot(axis.direction, lateral)) +
                                                    std::abs(glm::dot(axis.direction, length));
                                return 2 * askew - glm::dot(axis.direction, declared) / 2 + axis.handicapDeg / 60;
                            })
        .direction;
}

/// A humanoid that is not in doubt, or a creature that stands on four legs or more.
bool showsUpClearly(const Structure& structure, const Vec3& up) {
    if (structure.humanoid) {
        return structure.humanoid->confidence > 0.6F;
    }
    return std::ranges::count_if(structure.symmetry.pairs, [&](const BranchPair& pair) {
               return glm::dot(pair.middle - pair.farEnd, up) > std::max(0.1F * structure.tree.size, 0.5F * pair.reach);
           }) >= 2;
}

/// The bone that the user has given the role, or `none`.
int givenBone(const Character& character, const FitChoices& choices, const std::string& role) {
    const auto given = choices.roles.find(role);
    return given == choices.roles.end() || given->second.empty() ? none
                                                                 : findBoneByKey(character.skeleton, given->second);
}

/// From the lowest of the given roles to the highest. Zero if they span no trunk.
Vec3 upFromRoles(const Character& character, const FitChoices& choices) {
    const auto firstGiven = [&](std::initializer_list<const char*> roles) -> std::optional<Vec3> {
        for (const char* role : roles) {
            if (const int bone = givenBone(character, choices, role); bone != none) {
                return character.referencePose[bone].position;
            }
        }
        return {};
    };
    const auto low = firstGiven({"pelvis"});
    const auto high = firstGiven({"neck", "head", "chest", "spine"});
    return low && high ? directionOr(*high - *low, Vec3(0)) : Vec3(0);
}

/// Toward the left, by the roles that are given for both sides. Zero if there are none.
Vec3 leftFromRoles(const Character& character, const FitChoices& choices) {
    Vec3 sum(0);
    for (const RoleTemplate& role : humanoidTable().roles) {
        const int left = role.side > 0 ? givenBone(character, choices, role.role) : none;
        const int right = left != none ? givenBone(character, choices, role.part + sideSuffix(-1)) : none;
        if (right != none) {
            sum += character.referencePose[left].position - character.referencePose[right].position;
        }
    }
    return directionOr(sum, Vec3(0));
}

} // namespace

Orientation guessOrientation(const Character& character, const Structure& structure, const FitChoices& choices,
                             std::optional<Vec3> up, std::optional<Vec3> forward) {
    const FleshTree& tree = structure.tree;
    const std::vector<AxisCandidate> axes = candidateAxes(character, tree);
    const Vec3 givenUp = upFromRoles(character, choices);
    const Vec3 givenLeft = leftFromRoles(character, choices);
    // Roles that agree with the figure that was found only correct its details, and the whole figure measures better.
    const bool asFound = structure.humanoid && (givenUp == Vec3(0) || glm::dot(givenUp, structure.humanoid->up) > 0.5F);
    const bool byRoles = !asFound && givenUp != Vec3(0);
    const Vec3 foundLateral = structure.symmetry.pairs.empty() ? Vec3(0) : structure.symmetry.lateral;
    const Vec3 lateral = asFound || givenLeft == Vec3(0) ? foundLateral : givenLeft;
    const bool paired = lateral != Vec3(0);
    const Backbone backbone =
        asFound || byRoles ? Backbone() : findBackbone(tree, structure.symmetry, givenBone(character, choices, "head"));
    const Vec3 length = directionOr(flatten(backbone.nose - backbone.tailEnd, lateral), Vec3(0));

    const float doubt = lateralDoubt(structure.symmetry);
    const bool upIsGuessed = !up && !byRoles;
    if (!up && byRoles) {
        up = snap(axes, directionOr(flatten(givenUp, lateral), givenUp), 35, lateral, 12);
    } else if (!up && asFound) {
        up = snap(axes, glm::normalize(flatten(structure.humanoid->up, lateral)), 20, lateral, doubt);
    } else if (!up) {
        const Vec3 measured = creatureUp(structure, length);
        up = measured == Vec3(0) ? usualUp(character, structure, axes, length)
                                 : snap(axes, measured, 45, lateral, doubt);
    }
    const bool upInDoubt = upIsGuessed && !showsUpClearly(structure, *up);
    if (forward) {
        const bool clash = std::abs(glm::dot(*up, *forward)) > 0.9F;
        const Vec3 roughUp = !clash ? *up : std::abs(forward->y) < 0.9F ? axisY : axisZ;
        return {glm::normalize(flatten(roughUp, *forward)), *forward, false, upInDoubt};
    }

    const Vec3 fallback = directionOr(flatten(std::abs(up->z) < 0.9F ? axisZ : -axisY, *up), axisX);
    const Vec3 level = paired ? glm::cross(lateral, *up) : flatten(length, *up);
    const Vec3 measured = glm::length(level) > 0.1F ? glm::normalize(level) : fallback;
    const Vec3 axis = glm::normalize(flatten(snap(axes, measured, paired && !byRoles ? doubt : 30, *up, 0.5F), *up));
    if (const float side = glm::dot(glm::cross(*up, axis), givenLeft); std::abs(side) > 0.5F) {
        return {*up, side < 0 ? -axis : axis, false, upInDoubt};
    }
    float vote = asFound ? humanoidFacing(character, structure, *up, axis)
                         : backbone.certainty * (glm::dot(length, axis) < 0 ? -1.0F : 1.0F);
    const bool trusted = !character.hints.humanoidBones.empty();
    vote += glm::dot(character.hints.forward.value_or(fallback), axis) * (trusted ? 1.5F : 0.1F);
    return {*up, vote < 0 ? -axis : axis, std::abs(vote) < 0.75F, upInDoubt};
}

} // namespace ragsmith
