#pragma once

#include <OgreEntity.h>
#include <ragsmith/profile.h>
#include <ragsmith/ragdoll.h>

/// An Ogre entity that plays its clips until it dies, after which a ragdoll drives its bones. The Bullet world is in
/// Ogre's unit. The entity's node hangs from the scene's root, and neither it nor any bone is scaled.
class Creature {
public:
    static ragsmith::Result<Creature> create(Ogre::Entity& entity, const ragsmith::Profile& profile);

    /// How many of the mesh's units make a metre.
    static float unitsPerMetre(const ragsmith::Profile& profile);

    /// Each frame, after the clips have advanced and the world has stepped.
    void update(float seconds);

    ragsmith::Result<> die(btDiscreteDynamicsWorld& world, const Ogre::Vector3& velocity);

    const ragsmith::Ragdoll& ragdoll() const { return ragdoll_; }

private:
    Creature(Ogre::Entity& entity, std::vector<Ogre::Bone*> bones, ragsmith::Skeleton skeleton,
             ragsmith::Ragdoll ragdoll, float unitsPerMetre);

    void readAnimation();
    void driveBones();

    Ogre::Entity* entity_;
    std::vector<Ogre::Bone*> bones_; ///< In the order of `skeleton_`.
    ragsmith::Skeleton skeleton_;
    ragsmith::Ragdoll ragdoll_;
    float unitsPerMetre_;
    ragsmith::Pose pose_; ///< In the skeleton's space, but in metres.
    ragsmith::Pose earlierPose_;
    ragsmith::Pose localPose_;
    float secondsEarlier_ = 1;
};
