// A character runs, is shot, and falls until it lies still.    usage: game_loop PROFILE
#include <btBulletDynamicsCommon.h>
#include <ragsmith/profile_io.h>
#include <ragsmith/ragdoll.h>
#include <ragsmith/tuned_world.h>

#include <iostream>

using namespace ragsmith;

template <class T>
T orExit(Result<T> result) {
    if (!result) {
        std::cerr << describe(result.error()) << '\n';
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

int main(int argc, char** argv) {
    Profile profile = orExit(loadProfile(argc > 1 ? argv[1] : "hero.ragdoll.json"));

    // A game has its own skeleton and animation. This stand-in has one bone for each body, and holds one pose.
    Skeleton skeleton;
    Pose pose;
    profile.followers.clear();
    for (const Body& body : profile.bodies) {
        const int joint = findJointOfChild(profile, body.name);
        skeleton.push_back({body.bone.name, joint == none ? none : findBody(profile, profile.joints[joint].parent)});
        pose.push_back(body.bind);
    }

    btStaticPlaneShape plane({0, 1, 0}, 0);
    btRigidBody ground(0, nullptr, &plane);
    ground.setFriction(1);
    const auto world = makeTunedWorld(); // Or the game's own btDiscreteDynamicsWorld.
    world->addRigidBody(&ground);

    const auto def = orExit(bindRagdoll(profile, skeleton)); // Once for each kind of character.
    Ragdoll ragdoll = orExit(Ragdoll::create(def));          // Once for each character.

    const float frameSeconds = 1.0F / 60;
    const Vec3 velocity(0, 0, 4);
    Transform worldFromModel;
    for (int frame = 0; frame < 600 && !ragdoll.atRest(); ++frame) {
        if (frame < 60) {
            worldFromModel.position += velocity * frameSeconds;
        } else if (frame == 60) {
            orExit(ragdoll.activate(*world, {.pose = pose,
                                             .worldFromModel = worldFromModel,
                                             .velocity = velocity,
                                             .blow = Blow{.impulse = {40, 0, -60}}}));
        }
        world->stepSimulation(frameSeconds, 0);
        if (ragdoll.active()) {
            worldFromModel = orExit(ragdoll.readModelPose(pose)); // Draw the skin with these two.
        }
        for (const RagdollEvent& event : ragdoll.takeEvents()) {
            if (const auto* impact = std::get_if<ImpactEvent>(&event); impact && impact->speed > 2) {
                std::cout << "thud: " << profile.bodies[impact->body].name << " at " << impact->speed << " m/s\n";
            }
        }
    }
    const Vec3 pelvis = worldFromModel * pose[0].position;
    std::cout << (ragdoll.atRest() ? "at rest: " : "moving: ") << pelvis.x << ' ' << pelvis.y << ' ' << pelvis.z
              << '\n';
}
