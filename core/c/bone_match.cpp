#include "core/c/bone_match.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/base/text.h"
#include "core/model/bones.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace ragsmith::c {
namespace {

constexpr float samePlace = 0.01F; ///< Of the distance from the root to the farthest body.
constexpr float sameTurn = 0.02F;  ///< Radians.
constexpr float quorum = 0.75F;    ///< The share of bodies that must be in place, for two poses to be the same.

/// What importers leave of a name.
std::string plain(std::string_view name) {
    std::string kept = lowerCase(name);
    std::erase_if(kept, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
    return kept;
}

int findByName(const Skeleton& skeleton, const BoneRef& ref) {
    if (const int exact = findBone(skeleton, ref); exact != none) {
        return exact;
    }
    const std::string_view name = ref.name;
    // Less its namespace, and numbered where a mesh has taken the name.
    for (const std::string& key : {plain(name), plain(name.substr(name.find_last_of(":|") + 1)), plain(name) + "2"}) {
        const auto matches = [&](const Bone& bone) { return plain(bone.name) == key; };
        if (!key.empty() && std::ranges::count_if(skeleton, matches) == 1) {
            return int(std::ranges::find_if(skeleton, matches) - skeleton.begin());
        }
    }
    return none;
}

float angleBetween(const Quat& a, const Quat& b) {
    return glm::length(toRotationVector(glm::conjugate(a) * b));
}

/// Lays the skeleton's bind pose over the profile's.
class Overlay {
public:
    Overlay(const std::vector<Body>& bodies, std::span<const Transform> bindPose, const std::vector<int>& named)
        : bodies_(bodies), pose_(bindPose), named_(named), far_(farthestBy([](const Vec3& arm) { return arm; })) {
        const Vec3 along = directionOr(armOf(far_), axisY);
        const int aside = farthestBy([&](const Vec3& arm) { return glm::cross(arm, along); });
        for (const int root : candidatesFor(0)) {
            for (const int far : candidatesFor(far_)) {
                consider(root, far, bodies[0].bind.rotation * glm::conjugate(pose_[root].rotation));
            }
        }
        // Only names can tell how it lies where the bones' axes were turned.
        if (named[0] != none && named[far_] != none && named[aside] != none) {
            const auto arm = [&](int body) { return pose_[named[body]].position - pose_[named[0]].position; };
            consider(named[0], named[far_],
                     rotationFromAxes(along, armOf(aside)) *
                         glm::conjugate(rotationFromAxes(directionOr(arm(far_), axisY), arm(aside))));
        }
    }

    bool fits() const { return float(found_) >= quorum * float(bodies_.size()); }

    /// The bone that lies at the bind frame of a body or a link, or else `named`. It notes how that bone is turned.
    int find(const Transform& bind, int named, const std::vector<int>& taken, std::vector<Quat>& turns) const {
        const int bone = boneAt(best_, bind, named, taken);
        if (bone == none) {
            return named;
        }
        const Quat turn = glm::conjugate(bind.rotation) * best_.rotation * pose_[bone].rotation;
        turns[bone] = angleBetween(turn, noRotation) < sameTurn ? noRotation : turn;
        return bone;
    }

private:
    struct Laying {
        int root = 0;
        Quat rotation = noRotation;
        float scale = 1;
    };

    Vec3 armOf(int body) const { return bodies_[body].bind.position - bodies_[0].bind.position; }

    /// A prop may be missing, or held otherwise.
    int farthestBy(const auto& measure) const {
        const auto length = [&](const Body& body) {
            return body.role.starts_with("prop") ? 0 : glm::length(measure(armOf(int(&body - bodies_.data()))));
        };
        return int(std::ranges::max_element(bodies_, {}, length) - bodies_.begin());
    }

    std::vector<int> candidatesFor(int body) const {
        std::vector<int> bones(named_[body] == none ? pose_.size() : 1);
        std::iota(bones.begin(), bones.end(), std::max(named_[body], 0));
        return bones;
    }

    bool liesAt(const Laying& laying, const Transform& bind, int bone) const {
        const Vec3 arm = laying.rotation * (pose_[bone].position - pose_[laying.root].position) * laying.scale;
        return glm::distance(arm, bind.position - bodies_[0].bind.position) <= samePlace * glm::length(armOf(far_));
    }

    /// Its namesake, or else the first free bone that has both its place and its axes.
    int boneAt(const Laying& laying, const Transform& bind, int named, const std::vector<int>& taken) const {
        if (named != none && liesAt(laying, bind, named)) {
            return named;
        }
        for (int bone = 0; bone < std::ssize(pose_); ++bone) {
            if (liesAt(laying, bind, bone) && std::ranges::count(taken, bone) == 0 &&
                angleBetween(laying.rotation * pose_[bone].rotation, bind.rotation) < sameTurn) {
                return bone;
            }
        }
        return none;
    }

    void consider(int root, int far, const Quat& rotation) {
        const Laying laying{root, rotation,
                            glm::length(armOf(far_)) / glm::distance(pose_[far].position, pose_[root].position)};
        if (!liesAt(laying, bodies_[far_].bind, far)) {
            return;
        }
        int found = 0;
        for (int body = 0; body < std::ssize(bodies_); ++body) {
            found += boneAt(laying, bodies_[body].bind, named_[body], {}) != none ? 1 : 0;
        }
        if (found > found_) {
            found_ = found;
            best_ = laying;
        }
    }

    const std::vector<Body>& bodies_;
    std::span<const Transform> pose_;
    const std::vector<int>& named_;
    int far_;
    Laying best_;
    int found_ = 0;
};

void leaveOut(Assembly& assembly, const std::string& name) {
    std::erase_if(assembly.bodies, [&](const Body& body) { return body.name == name; });
    std::erase_if(assembly.joints, [&](const Joint& joint) { return joint.child == name; });
    std::erase_if(assembly.extraJoints,
                  [&](const ExtraJoint& joint) { return joint.first == name || joint.second == name; });
    std::erase_if(assembly.followers, [&](const Follower& follower) { return follower.body == name; });
    std::erase_if(assembly.noCollide, [&](const BodyPair& pair) { return std::ranges::count(pair, name) > 0; });
    for (Chain& chain : assembly.chains) {
        std::erase(chain.bodies, name);
    }
    std::erase_if(assembly.chains, [](const Chain& chain) { return chain.bodies.empty(); });
}

/// A body's bend followers are the bones just above its own, and are listed from the top down.
int findBend(const Assembly& assembly, const Follower& follower, const Skeleton& skeleton,
             const std::vector<int>& bones) {
    const int own = bones[findBody(assembly, follower.body)];
    std::vector<int> between;
    for (int bone = own == none ? none : skeleton[own].parent; bone != none && std::ranges::count(bones, bone) == 0;
         bone = skeleton[bone].parent) {
        between.push_back(bone);
    }
    const auto isFellow = [&](const Follower& other) {
        return other.mode == FollowMode::Bend && other.body == follower.body;
    };
    const ptrdiff_t later =
        std::count_if(&follower + 1, assembly.followers.data() + assembly.followers.size(), isFellow);
    return isFellow(follower) && later < std::ssize(between) ? between[later] : none;
}

/// `taken` begins with the bodies' bones, and gains the followers'. `lost` gains the names of those that are left out.
void matchFollowers(Assembly& assembly, const Skeleton& skeleton, std::vector<int>& taken,
                    std::vector<std::string>& lost) {
    const std::vector<int> bones = taken;
    std::vector<Follower> kept;
    for (const Follower& follower : assembly.followers) {
        int bone = findByName(skeleton, follower.bone);
        bone = bone == none ? findBend(assembly, follower, skeleton, bones) : bone;
        if (bone == none || std::ranges::count(taken, bone) > 0) {
            lost.push_back(follower.bone.name);
        } else {
            kept.emplace_back(follower).bone = boneRef(skeleton, taken.emplace_back(bone));
        }
    }
    assembly.followers = std::move(kept);
}

/// Likewise for the strands' links. `find` gives the bone for a bind frame and its namesake.
void matchStrands(Assembly& assembly, const Skeleton& skeleton, const auto& find, std::vector<int>& taken,
                  std::vector<std::string>& lost) {
    for (Strand& strand : assembly.strands) {
        std::vector<StrandLink> kept;
        for (const StrandLink& link : strand.links) {
            const int bone = find(link.bind, findByName(skeleton, link.bone));
            if (bone == none || std::ranges::count(taken, bone) > 0) {
                lost.push_back(link.bone.name);
            } else {
                kept.emplace_back(link).bone = boneRef(skeleton, taken.emplace_back(bone));
            }
        }
        strand.links = std::move(kept);
    }
    std::erase_if(assembly.strands, [](const Strand& strand) { return strand.links.empty(); });
}

} // namespace

std::vector<Quat> matchBones(Profile& profile, const Skeleton& skeleton, std::span<const Transform> bindPose,
                             Diagnostics& warnings) {
    std::vector<int> named;
    named.reserve(profile.bodies.size());
    for (const Body& body : profile.bodies) {
        named.push_back(findByName(skeleton, body.bone));
    }
    std::optional<Overlay> overlay;
    if (!bindPose.empty() && !profile.source.referencePose && named.size() > 1 &&
        !overlay.emplace(profile.bodies, bindPose, named).fits()) {
        overlay.reset();
        warnings.push_back(coded("bind-pose-differs",
                                 {.cause = "the skeleton's bind pose is not the profile's, so its bones are taken "
                                           "to have the axes that they have in the model file",
                                  .remedy = "Update the profile to this model, and import it with no retargeting."}));
    }
    std::vector<int> bones = named;
    std::vector<Quat> turns(skeleton.size(), noRotation);
    const auto find = [&](const Transform& bind, int namesake) {
        return overlay ? overlay->find(bind, namesake, bones, turns) : namesake;
    };
    for (size_t body = 0; body < named.size(); ++body) {
        bones[body] = find(profile.bodies[body].bind, named[body]);
    }

    std::vector<std::string> lost;
    matchFollowers(profile, skeleton, bones, lost);
    matchStrands(profile, skeleton, find, bones, lost);
    for (int body = int(named.size()) - 1; body >= 0; --body) {
        const Body each = profile.bodies[body];
        const bool prop = each.role.starts_with("prop") || findJointOfChild(profile, each.name) == none;
        if (bones[body] != none) {
            profile.bodies[body].bone = boneRef(skeleton, bones[body]);
        } else if (body > 0 && prop && std::ranges::count(profile.joints, each.name, &Joint::parent) == 0) {
            lost.push_back(each.bone.name);
            leaveOut(profile, each.name);
        }
    }
    if (!lost.empty()) {
        warnings.push_back(
            coded("bones-missing", {.cause = fmt::format("the skeleton lacks these props, followers or links, which "
                                                         "are left out: {}",
                                                         fmt::join(lost, ", ")),
                                    .remedy = "Make them bones of the skeleton, under those names."}));
    }
    return turns;
}

} // namespace ragsmith::c
