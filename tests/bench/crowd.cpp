// Prints the CPU microseconds a frame of 20 ragdolls that die at once on a floor.    usage: crowd_bench PROFILE
#include "core/authoring/project.h"
#include "core/base/insist.h"
#include "core/runtime/tuned_world.h"
#include "tests/bench/deaths.h"
#include "tests/support/worlds.h"

#include <fmt/format.h>

using namespace ragsmith;
using namespace ragsmith::bench;

int main(int argc, char** argv) {
    const Project project = openProfile(argc > 1 ? argv[1] : "").value();
    const SharedDef def = bindRagdoll(project.profile, project.character->skeleton).value();
    const Pose& standing = project.character->referencePose;
    const auto world = makeTunedWorld();
    const test::Prop floor(*world, test::boxShape({100, 0.5F, 100}), Vec3(0, -0.5F, 0));
    const auto placeOf = [](int index) { return Transform{Vec3(index % 5, 0, index / 5) * 5.0F}; }; // NOLINT
    std::vector<Ragdoll> ragdolls;
    for (int index = 0; index < 20; ++index) {
        Ragdoll& ragdoll = ragdolls.emplace_back(Ragdoll::create(def).value());
        insist(ragdoll.activate(*world, {.pose = standing,
                                         .worldFromModel = placeOf(index),
                                         .seed = uint32_t(index),
                                         .control = Control::Powered}));
        ragdoll.die();
    }
    Pose drawn = standing;
    const double seconds = cpuSeconds([&] {
        for (int frame = 0; frame < fallFrames; ++frame) {
            for (int index = 0; index < std::ssize(ragdolls); ++index) {
                if (ragdolls[index].following()) {
                    insist(ragdolls[index].animate(standing, placeOf(index), frameSeconds));
                }
            }
            world->stepSimulation(frameSeconds, 0);
            for (Ragdoll& ragdoll : ragdolls) {
                insist(ragdoll.readPose(drawn));
            }
        }
    });
    fmt::print("{:.0f}\n", 1e6 * seconds / fallFrames);
}
