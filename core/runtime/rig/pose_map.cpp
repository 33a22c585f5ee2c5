#include "core/runtime/rig/pose_map.h"

#include "core/base/rotation.h"
#include "core/model/bones.h"
#include "core/model/skeleton_copies.h"

#include <algorithm>
#include <cassert>

namespace ragsmith {
namespace {

/// Metres that shared bends may draw a bone away from its body, which knows nothing of them.
constexpr float strayAllowed = 0.02F;

void addFollowers(const RagdollDef& def, std::span<const int> followerBones, std::vector<BoneDef>& bones) {
    for (size_t index = 0; index < followerBones.size(); ++index) {
        const Follower& follower = def.assembly.followers[index];
        const int body = findBody(def.assembly, follower.body);
        BoneDef& bone = bones[followerBones[index]];
        bone.share = follower.share;
        switch (follower.mode) {
        case FollowMode::Bend:
            bone.bendJoint = def.bodies[body].joint;
            break;
        case FollowMode::Twist:
            bone.twistJoint = def.bodies[body].joint;
            break;
        case FollowMode::Attach:
            bone.rides = body;
            break;
        }
    }
}

/// A copy of the ragdoll's own bones that hangs from no body and has none. Like-named limbs are thus no copies.
void addCopies(const RagdollDef& def, const Skeleton& skeleton, std::vector<BoneDef>& bones) {
    std::vector<float> bodies(bones.size());
    std::ranges::for_each(def.bodies, [&](const BodyDef& body) { bodies[body.bone] = 1; });
    const auto isIdle = [&](const SkeletonCopy& copy) {
        const auto hasBody = [&](int bone) { return bones[bone].body != none; };
        const auto holdsIt = [&](const BodyDef& body) { return isAtOrBelow(skeleton, copy[0].bone, body.bone); };
        return std::ranges::count_if(copy, hasBody, &CopiedBone::original) >= 2 &&
               std::ranges::none_of(copy, hasBody, &CopiedBone::bone) && std::ranges::none_of(def.bodies, holdsIt);
    };
    for (const SkeletonCopy& copy : findSkeletonCopies(skeleton, bodies, isIdle)) {
        for (const auto& [bone, original] : copy) {
            bones[bone] = {.bone = bone, .carrier = original, .copied = true};
        }
    }
}

/// Each bone after its parent, and each copy after all originals.
std::vector<int> copiesLast(const Skeleton& skeleton, const std::vector<BoneDef>& bones) {
    std::vector<int> order;
    std::vector<bool> inCopy;
    for (const BoneDef& bone : bones) {
        const int parent = skeleton[bone.bone].parent;
        order.push_back(bone.bone);
        inCopy.push_back(bone.copied || (parent != none && inCopy[parent]));
    }
    std::ranges::stable_partition(order, [&](int bone) { return !inCopy[bone]; });
    return order;
}

/// A bone rides on its parent, unless that would tie it to another body than the one that the joints tie it to.
void chooseCarriers(const RagdollDef& def, const Skeleton& skeleton, std::vector<BoneDef>& bones) {
    for (const int index : copiesLast(skeleton, bones)) {
        BoneDef& bone = bones[index];
        if (bone.copied) {
            bone.rides = bones[bone.carrier].rides;
            continue;
        }
        const int parent = skeleton[bone.bone].parent;
        const int joint = bone.body == none ? bone.bendJoint : def.bodies[bone.body].joint;
        if (bone.body != none && joint == none) {
            bone.rides = bone.body;
            continue;
        }
        const int inherited = parent == none ? 0 : bones[parent].rides;
        const int attached = bone.rides;
        const int wanted = joint != none ? def.joints[joint].parent : attached != none ? attached : inherited;
        const bool onParent = parent != none && inherited == wanted && attached == none;
        bone.carrier = onParent ? parent : def.bodies[wanted].bone;
        bone.rides = bone.body == none ? wanted : bone.body;
    }
}

/// The line of the limb that the bone lies in, pointing the way of the joint's X.
Vec3 twistAxis(const RagdollDef& def, const BoneDef& bone) {
    const Transform limbFromChild =
        inverse(def.assembly.bodies[bone.rides].bind) * def.assembly.bodies[def.joints[bone.twistJoint].child].bind;
    const Vec3 jointAxis = limbFromChild.rotation * (def.assembly.joints[bone.twistJoint].childFrame.rotation * axisX);
    if (glm::length(limbFromChild.position) < 1e-3F * def.scale.length) {
        return jointAxis;
    }
    const Vec3 along = glm::normalize(limbFromChild.position);
    return glm::dot(along, jointAxis) < 0 ? -along : along;
}

/// The bending bones on the way to each body divide the allowed stray by their shares.
void divideStray(const RagdollDef& def, std::vector<BoneDef>& bones) {
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        std::vector<BoneDef*> run;
        float total = 0;
        for (int above = bones[def.bodies[body].bone].carrier; above != none && bones[above].body == none;
             above = bones[above].carrier) {
            if (bones[above].bendJoint != none && bones[above].share != 0) {
                run.push_back(&bones[above]);
                total += std::abs(bones[above].share);
            }
        }
        float left = total;
        for (BoneDef* bone : run) {
            bone->carried.push_back(body);
            bone->mostStray = std::max(bone->mostStray, strayAllowed * def.scale.length * left / total);
            left -= std::abs(bone->share);
        }
    }
}

/// The largest t from 0 to 1 for which `from + t × step` is no longer than `radius`, or than `from` if that is longer.
float shareWithin(const Vec3& from, const Vec3& step, float radius) {
    const float room = std::max(0.0F, radius * radius - glm::dot(from, from));
    const float squared = glm::dot(step, step);
    const float along = glm::dot(from, step);
    if (squared + 2 * along <= room + 1e-4F * radius * radius) {
        return 1;
    }
    return std::clamp((std::sqrt(along * along + squared * room) - along) / squared, 0.0F, 1.0F);
}

} // namespace

std::vector<BoneDef> planBones(const RagdollDef& def, const Skeleton& skeleton, std::span<const int> followerBones) {
    std::vector<BoneDef> bones(skeleton.size());
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        bones[bone].bone = bone;
    }
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        bones[def.bodies[body].bone].body = body;
    }
    addFollowers(def, followerBones, bones);
    addCopies(def, skeleton, bones);
    chooseCarriers(def, skeleton, bones);
    divideStray(def, bones);

    std::vector<int> depths(bones.size());
    for (BoneDef& bone : bones) {
        if (bone.twistJoint != none) {
            bone.twistAxis = twistAxis(def, bone);
        }
        for (int above = bone.carrier; above != none; above = bones[above].carrier) {
            ++depths[bone.bone];
        }
    }
    std::ranges::sort(bones, {}, [&](const BoneDef& bone) { return std::pair(depths[bone.bone], bone.bone); });
    return bones;
}

PoseMap::PoseMap(const RagdollDef& def)
    : def_(&def),
      anchored_(def.bones.size()),
      carrierFromBone_(def.bones.size()),
      anchoredJoints_(def.joints.size(), noRotation),
      broken_(def.joints.size()),
      severed_(def.bodies.size()) {}

void PoseMap::breakJoint(int joint, std::span<const Transform> lastPose) {
    const JointDef& ends = def_->joints[joint];
    broken_[joint] = jointRotation(def_->assembly.joints[joint], lastPose[def_->bodies[ends.parent].bone].rotation,
                                   lastPose[def_->bodies[ends.child].bone].rotation);
    for (int body = ends.child; body < std::ssize(severed_); ++body) {
        severed_[body] = severed_[body] || def_->hangsFrom(body, ends.child);
    }
}

void PoseMap::mend() {
    std::ranges::fill(broken_, std::nullopt);
    severed_.assign(severed_.size(), false);
}

void PoseMap::anchor(std::span<const Transform> pose) {
    assert(pose.size() == anchored_.size());
    std::ranges::copy(pose, anchored_.begin());
    for (const BoneDef& bone : def_->bones) {
        if (bone.carrier != none && !severed_[bone.rides]) {
            carrierFromBone_[bone.bone] = inverse(pose[bone.carrier]) * pose[bone.bone];
        }
        // In its original's place, a copy may have axes of its own. Elsewhere it was left behind by the animation.
        if (bone.copied &&
            glm::length(carrierFromBone_[bone.bone].position) > samePlaceShare * humanSize * def_->scale.length) {
            carrierFromBone_[bone.bone] = {};
        }
    }
    const auto rotation = [&](int body) { return pose[def_->bodies[body].bone].rotation; };
    for (size_t joint = 0; joint < anchoredJoints_.size(); ++joint) {
        const JointDef& ends = def_->joints[joint];
        if (!severed_[ends.child]) {
            anchoredJoints_[joint] =
                jointRotation(def_->assembly.joints[joint], rotation(ends.parent), rotation(ends.child));
        }
    }
}

void PoseMap::apply(std::span<const Transform> bodies, std::span<Transform> pose) const {
    assert(pose.size() == anchored_.size());
    for (const BoneDef& bone : def_->bones) {
        const bool loose = bone.body != none && !holds(def_->bodies[bone.body].joint);
        Transform frame = loose ? bodies[bone.body] : pose[bone.carrier] * carrierFromBone_[bone.bone];
        if (bone.body != none) {
            // It turns about its joint's pivot, which is not its own head where the joint was moved or turned round.
            const Vec3 pivot =
                loose ? Vec3(0) : def_->assembly.joints[def_->bodies[bone.body].joint].childFrame.position;
            frame = {frame.position + frame.rotation * pivot - bodies[bone.body].rotation * pivot,
                     bodies[bone.body].rotation};
        } else if (bone.bendJoint != none) {
            frame.rotation = bend(bone, frame, bodies) * frame.rotation;
        } else if (bone.twistJoint != none) {
            frame.rotation = twist(bone, bodies) * frame.rotation;
        }
        pose[bone.bone] = {frame.position, glm::normalize(frame.rotation)};
    }
}

Quat PoseMap::rotationOf(int joint, std::span<const Transform> bodies) const {
    const JointDef& ends = def_->joints[joint];
    return broken_[joint]
               ? *broken_[joint]
               : jointRotation(def_->assembly.joints[joint], bodies[ends.parent].rotation, bodies[ends.child].rotation);
}

Quat PoseMap::bend(const BoneDef& bone, const Transform& unbent, std::span<const Transform> bodies) const {
    // A difference of rotation vectors does not flip when the joint has turned half a circle since the hand-over.
    const int joint = bone.bendJoint;
    const Vec3 change = toRotationVector(rotationOf(joint, bodies)) - toRotationVector(anchoredJoints_[joint]);
    const Quat frame = bodies[def_->joints[joint].parent].rotation * def_->assembly.joints[joint].parentFrame.rotation;
    const Vec3 turn = frame * change * bone.share;

    const Quat fullTurn = fromRotationVector(turn);
    float taken = 1;
    for (const int body : bone.carried) {
        if (!holds(def_->bodies[body].joint)) {
            continue;
        }
        const Vec3 arm =
            unbent.rotation * (inverse(anchored_[bone.bone]) * anchored_[def_->bodies[body].bone].position);
        const Vec3 stray = unbent.position + arm - bodies[body].position;
        taken = std::min(taken, shareWithin(stray, fullTurn * arm - arm, bone.mostStray));
    }
    return fromRotationVector(turn * taken);
}

Quat PoseMap::twist(const BoneDef& bone, std::span<const Transform> bodies) const {
    const int joint = bone.twistJoint;
    const float change = toSwingTwist(rotationOf(joint, bodies)).twist - toSwingTwist(anchoredJoints_[joint]).twist;
    return glm::angleAxis(change * bone.share, bodies[bone.rides].rotation * bone.twistAxis);
}

} // namespace ragsmith
