// The cost of a ten-link braid on a running character, over that of the same character's limp ragdoll as it falls.
// usage: strands_bench [BRAIDED.glb]    That file gets the model, to look at.
#include "core/authoring/extras/strand_edits.h"
#include "core/base/insist.h"
#include "core/export/bake.h"
#include "core/platform/disk/files.h"
#include "core/runtime/swinging.h"
#include "core/runtime/tuned_world.h"
#include "core/simulation/poser.h"
#include "tests/bench/deaths.h"
#include "tests/support/rigs.h"
#include "tests/support/worlds.h"

#include <fmt/format.h>

using namespace ragsmith;
using namespace ragsmith::bench;

int main(int argc, char** argv) {
    Project project = test::fitRig(test::sampleWithBraid());
    const Character& character = *project.character;
    project = withStrands(project, {test::boneNamed(character, "braid1")}, strandPresets()[0]).value();
    const SharedDef def = bindRagdoll(project.profile, character.skeleton).value();
    const Clip& run = *findClip(character, "run").value();
    std::vector<NamedTake> clips{{"run"}};
    for (size_t frame = 0; frame <= frameAt(run.duration); ++frame) {
        clips[0].take.frames.push_back({samplePose(character, run, timeOf(frame))});
    }
    if (argc > 1) {
        insist(writeFileAtomically(argv[1], bakeGlb(character, project.profile, clips).value()));
    }

    const auto world = makeTunedWorld();
    const test::Prop floor(*world, test::boxShape({100, 0.5F, 100}), Vec3(0, -0.5F, 0));
    Ragdoll ragdoll = Ragdoll::create(def).value();
    Swinging swinging(def);
    Pose pose = character.referencePose;
    std::array<double, 3> seconds{};
    constexpr int rounds = 30;
    for (uint32_t round = 0; round < rounds; ++round) {
        insist(ragdoll.activate(*world, {.pose = character.referencePose, .seed = round}));
        seconds[0] += cpuSeconds([&] {
            for (int frame = 0; frame < fallFrames; ++frame) {
                world->stepSimulation(frameSeconds, 0);
                insist(ragdoll.readPose(pose));
            }
        });
        ragdoll.deactivate();
        for (const bool inWorld : {false, true}) {
            seconds[inWorld ? 2 : 1] += cpuSeconds([&] {
                for (int frame = 0; frame < fallFrames; ++frame) {
                    pose = clips[0].take.frames[frame % frameAt(run.duration)].pose;
                    insist(swinging.advance(pose, {.world = inWorld ? world.get() : nullptr}));
                    insist(swinging.apply(pose));
                }
            });
        }
    }
    fmt::print(
        "A limp ragdoll: {:.0f} µs a frame. Ten links: {:.3f} of that, and {:.3f} against a world. Goal: 0.333.\n",
        1e6 * seconds[0] / (rounds * fallFrames), seconds[1] / seconds[0], seconds[2] / seconds[0]);
    return seconds[2] < seconds[0] / 3 ? 0 : 1;
}
