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

    /// The bone that lies at a body, or `none`.
    int boneAt(int body, const std::vector<int>& taken) const { return boneAt(best_, body, taken); }
    Quat turnOf(int body, int bone) const {
        return glm::conjugate(bodies_[body].bind.rotation) * best_.rotation * pose_[bone].rotation;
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

    bool liesAt(const Laying& laying, int body, int bone) const {
        const Vec3 arm = laying.rotation * (pose_[bone].position - pose_[laying.root].position) * laying.scale;
        return glm::distance(arm, armOf(body)) <= samePlace * glm::length(armOf(far_));
    }

    /// Its namesake, or else the first free bone that has both its place and its axes.
    int boneAt(const Laying& laying, int body, const std::vector<int>& taken) const {
        if (named_[body] != none && liesAt(laying, body, named_[body])) {
            return named_[body];
        }
        for (int bone = 0; bone < std::ssize(pose_); ++bone) {
            if (liesAt(laying, body, bone) && std::ranges::count(taken, bone) == 0 &&
                angleBetween(laying.rotation * pose_[bone].rotation, bodies_[body].bind.rotation) < sameTurn) {
                return bone;
            }
        }
        return none;
    }

    void consider(int root, int far, const Quat& rotation) {
        const Laying laying{root, rotation,
                            glm::length(armOf(far_)) / glm::distance(pose_[far].position, pose_[root].position)};
        if (!liesAt(laying, far_, far)) {
            return;
        }
        int found = 0;
        for (int body = 0; body < std::ssize(bodies_); ++body) {
            found += boneAt(laying, body, {}) != none ? 1 : 0;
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

/// Returns the names of those that are left out.
std::vector<std::string> matchFollowers(Assembly& assembly, const Skeleton& skeleton, const std::vector<int>& bones) {
    std::vector<int> taken = bones;
    std::vector<Follower> kept;
    std::vector<std::string> lost;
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
    return lost;
}

} // namespace

std::vector<Quat> matchBones(Profile& profile, const Skeleton& skeleton, std::span<const Transform> bindPose,
                             Diagnostics& warnings) {
    std::vector<int> named;
    named.reserve(profile.bodies.size());
    for (const Body& body : profile.bodies) {
        named.push_back(findByName(skeleton, body.bone));
    }
    std::vector<int> bones = named;
    std::vector<Quat> turns(skeleton.size(), noRotation);
    if (!bindPose.empty() && !profile.source.referencePose && bones.size() > 1) {
        const Overlay overlay(profile.bodies, bindPose, named);
        for (int body = 0; overlay.fits() && body < std::ssize(bones); ++body) {
            if (const int bone = overlay.boneAt(body, bones); bone != none) {
                bones[body] = bone;
                const Quat turn = overlay.turnOf(body, bone);
                turns[bone] = angleBetween(turn, noRotation) < sameTurn ? noRotation : turn;
            }
        }
        if (!overlay.fits()) {
            warnings.push_back(
                coded("bind-pose-differs",
                      {.cause = "the skeleton's bind pose is not the profile's, so its bones are taken "
                                "to have the axes that they have in the model file",
                       .remedy = "Update the profile to this model, and import it with no retargeting."}));
        }
    }

    std::vector<std::string> lost = matchFollowers(profile, skeleton, bones);
    for (int body = int(bones.size()) - 1; body >= 0; --body) {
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
            coded("bones-missing", {.cause = fmt::format("the skeleton lacks these props or followers, which are left "
                                                         "out: {}",
                                                         fmt::join(lost, ", ")),
                                    .remedy = "Make them bones of the skeleton, under those names."}));
    }
    return turns;
}

} // namespace ragsmith::c
