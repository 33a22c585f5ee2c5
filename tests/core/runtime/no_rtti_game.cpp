// A program of its own, built with -fno-rtti. Among the other tests it is empty.
#ifndef __cpp_rtti

#include "core/runtime/ragdoll.h"
#include "core/runtime/tuned_world.h"

#include <btBulletDynamicsCommon.h>

namespace {

struct Crate : btRigidBody {
    using btRigidBody::btRigidBody;
};

struct Rope : btPoint2PointConstraint {
    using btPoint2PointConstraint::btPoint2PointConstraint;
};

} // namespace

int main() {
    using namespace ragsmith;
    const Assembly ball{.bodies = {{.name = "a", .bone = {"a"}, .mass = 1, .shapes = {Sphere{Vec3(0), 0.5F}}}}};
    btSphereShape shape(0.5F);
    Crate crate(0, nullptr, &shape);
    const auto world = makeTunedWorld();
    world->addRigidBody(&crate);
    Ragdoll ragdoll = Ragdoll::create(bindRagdoll(ball, {{"a", none}}).value()).value();
    const bool active = ragdoll.activate(*world, {.pose = Pose(1), .worldFromModel = {axisY}}).has_value();
    Rope rope(ragdoll.rigidBody(0), {0, 0, 0});
    world->addConstraint(&rope);
    world->stepSimulation(1.0F / 60, 0);
    world->removeConstraint(&rope);
    return active && ragdoll.bodyIndex(crate) == none && ragdoll.bodyIndex(ragdoll.rigidBody(0)) == 0 ? 0 : 1;
}

#endif
