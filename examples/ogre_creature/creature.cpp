#include "creature.h"

#include <OgreBone.h>
#include <OgreSceneNode.h>
#include <OgreSkeletonInstance.h>

using namespace ragsmith;

namespace {

Vec3 fromOgre(const Ogre::Vector3& v) {
    return {v.x, v.y, v.z};
}

Transform frameOf(const Ogre::Node& node, float unit) {
    const Ogre::Quaternion& q = node._getDerivedOrientation();
    return {fromOgre(node._getDerivedPosition()) / unit, {q.w, q.x, q.y, q.z}};
}

/// Sets the frame relative to the parent. Ogre's setters for derived frames do nothing on a root bone.
void place(Ogre::Node& node, const Transform& frame, float unit) {
    node.setPosition(frame.position.x * unit, frame.position.y * unit, frame.position.z * unit);
    node.setOrientation(frame.rotation.w, frame.rotation.x, frame.rotation.y, frame.rotation.z);
}

/// Parents first, which Ogre's own order need not be.
void listBones(Ogre::Bone* bone, int parent, std::vector<Ogre::Bone*>& bones, Skeleton& skeleton) {
    const int index = int(bones.size());
    bones.push_back(bone);
    skeleton.push_back({bone->getName(), parent});
    for (Ogre::Node* child : bone->getChildren()) {
        listBones(static_cast<Ogre::Bone*>(child), index, bones, skeleton);
    }
}

} // namespace

Result<Creature> Creature::create(Ogre::Entity& entity, const Profile& profile) {
    std::vector<Ogre::Bone*> bones;
    Skeleton skeleton;
    for (Ogre::Bone* root : entity.getSkeleton()->getRootBones()) {
        listBones(root, none, bones, skeleton);
    }
    const float unit = unitsPerMetre(profile);
    return bindRagdoll(profile, skeleton)
        .and_then([&](const auto& def) { return Ragdoll::create(def, {.unitsPerMetre = unit}); })
        .map([&](Ragdoll ragdoll) { return Creature(entity, bones, skeleton, std::move(ragdoll), unit); });
}

float Creature::unitsPerMetre(const Profile& profile) {
    return 1 / glm::length(profile.source.modelFromFile[0]);
}

Creature::Creature(Ogre::Entity& entity, std::vector<Ogre::Bone*> bones, Skeleton skeleton, Ragdoll ragdoll,
                   float unitsPerMetre)
    : entity_(&entity),
      bones_(std::move(bones)),
      skeleton_(std::move(skeleton)),
      ragdoll_(std::move(ragdoll)),
      unitsPerMetre_(unitsPerMetre),
      pose_(bones_.size()),
      localPose_(bones_.size()) {
    readAnimation();
    earlierPose_ = pose_;
}

void Creature::update(float seconds) {
    if (ragdoll_.active()) {
        driveBones();
    } else {
        std::swap(pose_, earlierPose_);
        secondsEarlier_ = seconds;
        readAnimation();
    }
}

Result<> Creature::die(btDiscreteDynamicsWorld& world, const Ogre::Vector3& velocity) {
    const HandOver handOver{.pose = pose_,
                            .earlierPose = earlierPose_,
                            .secondsEarlier = secondsEarlier_,
                            .worldFromModel = frameOf(*entity_->getParentNode(), 1),
                            .velocity = fromOgre(velocity)};
    return ragdoll_.activate(world, handOver).map([&] {
        // A clip that stayed enabled would be added to the manually controlled bones again in every frame.
        for (const auto& [name, clip] : entity_->getAllAnimationStates()->getAnimationStates()) {
            clip->setEnabled(false);
        }
        for (Ogre::Bone* bone : bones_) {
            bone->setManuallyControlled(true);
        }
        entity_->setUpdateBoundingBoxFromSkeleton(true);
    });
}

void Creature::readAnimation() {
    entity_->getSkeleton()->setAnimationState(*entity_->getAllAnimationStates());
    entity_->getSkeleton()->_updateTransforms();
    for (size_t bone = 0; bone < bones_.size(); ++bone) {
        pose_[bone] = frameOf(*bones_[bone], unitsPerMetre_);
    }
}

void Creature::driveBones() {
    place(*entity_->getParentNode(), ragdoll_.readModelPose(pose_).value(), 1);
    toLocalPose(skeleton_, pose_, localPose_);
    for (size_t bone = 0; bone < bones_.size(); ++bone) {
        place(*bones_[bone], localPose_[bone], unitsPerMetre_);
    }
    entity_->getSkeleton()->_updateTransforms();
}
