// A 2D character follows a clip on motors, and then falls. Each line of output is a frame: "alive" or "falling", then
// the x, y and angle of each body.    usage: box2d PROFILE BAKED_CLIP.glb [--flipped]
#include "baked_clip.h"

#include <ragsmith/profile_io.h>

#include <iostream>

namespace {

constexpr int substeps = 8; // Box2D's joints give under a long step.
constexpr float stepSeconds = 1.0F / 60 / substeps;

void step(b2World& world) {
    world.Step(stepSeconds, 40, 10);
}

void print(const char* state, const Box2dRagdoll& ragdoll) {
    std::cout << state;
    for (const b2Body* body : ragdoll.bodies()) {
        std::cout << ' ' << body->GetPosition().x << ' ' << body->GetPosition().y << ' ' << body->GetAngle();
    }
    std::cout << '\n';
}

FlatPose between(FlatPose from, const FlatPose& to, float share) {
    for (size_t body = 0; body < from.size(); ++body) {
        b2Transform& bone = from[body];
        bone.Set(bone.p + share * (to[body].p - bone.p),
                 bone.q.GetAngle() + share * b2MulT(bone.q, to[body].q).GetAngle());
    }
    return from;
}

} // namespace

int main(int argc, char** argv) {
    const auto profile = ragsmith::loadProfile(argc > 1 ? argv[1] : "hero.ragdoll.json");
    if (!profile) {
        std::cerr << describe(profile.error()) << '\n';
        return 1;
    }
    const std::vector<FlatPose> clip = readBakedClip(argc > 2 ? argv[2] : "hero.glb", *profile);
    if (!profile->planar || clip.empty()) {
        std::cerr << "Give a planar profile, and a clip that was baked from it.\n";
        return 1;
    }

    RagdollFilter filter;
    b2World world({0, -9.81F});
    world.SetContactFilter(&filter);
    const b2BodyDef fixed;
    b2PolygonShape ground;
    ground.SetAsBox(200, 1, {0, -1}, 0);
    world.CreateBody(&fixed)->CreateFixture(&ground, 0)->SetFriction(1);

    Box2dRagdoll ragdoll(world, *profile, clip[0], argc > 3 && std::string_view(argv[3]) == "--flipped");
    print("alive", ragdoll);
    for (size_t frame = 1; frame < clip.size(); ++frame) {
        for (int substep = 1; substep <= substeps; ++substep) {
            ragdoll.follow(between(clip[frame - 1], clip[frame], float(substep) / substeps), stepSeconds);
            step(world);
        }
        print("alive", ragdoll);
    }
    ragdoll.letGo();
    for (int frame = 0; frame < 900 && ragdoll.bodies()[0]->IsAwake(); ++frame) {
        for (int substep = 0; substep < substeps; ++substep) {
            step(world);
        }
        print("falling", ragdoll);
    }
}
