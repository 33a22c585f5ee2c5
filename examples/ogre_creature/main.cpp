// An Ogre creature walks for a second and dies. It needs no render system, and prints where its bones are.
// usage: ogre_creature MESH PROFILE CLIP
#include "creature.h"

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <btBulletDynamicsCommon.h>
#include <ragsmith/profile_io.h>
#include <ragsmith/tuned_world.h>

#include <iostream>

namespace {

constexpr float frameSeconds = 1.0F / 60;

/// A line for each bone: the moment, its place in the world in metres, and its name.
void printBones(const char* moment, const Ogre::Entity& entity, float unitsPerMetre) {
    for (const Ogre::Bone* bone : entity.getSkeleton()->getBones()) {
        const Ogre::Vector3 at =
            entity.getParentNode()->convertLocalToWorldPosition(bone->_getDerivedPosition()) / unitsPerMetre;
        std::cout << moment << ' ' << at.x << ' ' << at.y << ' ' << at.z << ' ' << bone->getName() << '\n';
    }
}

ragsmith::Result<> play(Ogre::Entity& entity, const ragsmith::Profile& profile, const std::string& clipName) {
    const float unit = Creature::unitsPerMetre(profile);
    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody ground(0, nullptr, &plane);
    ground.setFriction(1);
    const auto world = ragsmith::makeTunedWorld(unit);
    world->addRigidBody(&ground);

    // The node stands the mesh on the floor, facing +Z, as the profile has it.
    Ogre::Node& node = *entity.getParentNode();
    const auto [position, rotation] = ragsmith::rigidPart(profile.source.modelFromFile);
    node.setPosition(Ogre::Vector3(position.x, position.y, position.z) * unit);
    node.setOrientation(rotation.w, rotation.x, rotation.y, rotation.z);

    auto creature = Creature::create(entity, profile);
    if (!creature) {
        return tl::unexpected(creature.error());
    }
    Ogre::AnimationState& clip = *entity.getAnimationState(clipName);
    clip.setEnabled(true);
    const Ogre::Vector3 velocity(0, 0, 1.5F * unit);
    for (int frame = 0; frame < 60; ++frame) {
        clip.addTime(frameSeconds);
        node.translate(velocity * frameSeconds);
        creature->update(frameSeconds);
    }
    printBones("alive", entity, unit);

    return creature->die(*world, velocity).map([&] {
        creature->update(0);
        printBones("dying", entity, unit);
        for (int frame = 0; frame < 600 && !creature->ragdoll().atRest(); ++frame) {
            world->stepSimulation(frameSeconds, 0);
            creature->update(frameSeconds);
        }
        printBones(creature->ragdoll().atRest() ? "resting" : "moving", entity, unit);
    });
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::cerr << "usage: ogre_creature MESH PROFILE CLIP\n";
        return 2;
    }
    Ogre::LogManager log;
    log.createLog("", true, false, true);
    Ogre::DefaultHardwareBufferManager buffers; // Stands in for a render system's.
    Ogre::Root root("", "", "");
    Ogre::MaterialManager::getSingleton().initialise();

    const std::filesystem::path mesh = std::filesystem::absolute(argv[1]);
    Ogre::ResourceGroupManager::getSingleton().addResourceLocation(mesh.parent_path(), "FileSystem");
    Ogre::SceneManager& scene = *root.createSceneManager();
    Ogre::Entity& entity = *scene.createEntity(mesh.filename());
    scene.getRootSceneNode()->createChildSceneNode()->attachObject(&entity);

    const auto played =
        ragsmith::loadProfile(argv[2]).and_then([&](const auto& profile) { return play(entity, profile, argv[3]); });
    if (!played) {
        std::cerr << describe(played.error()) << '\n';
    }
    return played ? 0 : 1;
} catch (const Ogre::Exception& error) {
    std::cerr << error.getDescription() << '\n';
    return 1;
}
