// Built-in scenarios, played by a game through the C interface and compared with the editor's take.
#include "core/runtime/rig/posed_joint.h"
#include "core/simulation/dice.h"
#include "core/simulation/performer.h"
#include "core/simulation/scenario_fit.h"
#include "core/simulation/scenario_io.h"
#include "core/simulation/simulation.h"
#include "core/simulation/stage_world.h"
#include "tests/core/c/equipped.h"

namespace ragsmith::test {
namespace {

void build(Host& host, const Stage& stage) {
    host.collider({.type = RagsmithPlane}, {axisY * stage.floor});
    for (const Box& block : stage.blocks) {
        host.collider({.type = RagsmithBox, .halfExtents = toC(block.halfExtents)}, {block.center, block.rotation});
    }
}

/// The take's marks say where each pellet struck.
void shoot(RagsmithRagdoll ragdoll, const Assembly& profile, const Take& take, const event::Hit& hit, Dice dice) {
    const Vec3 meant = directionOr(glm::normalize(hit.direction), axisZ);
    const Vec3 direction = fromRotationVector(dice.across(meant) * glm::radians(hit.spreadDeg)) * meant;
    for (const Mark& mark : take.marks) {
        if (mark.path) {
            ok(ragsmithHit(ragdoll, findBody(profile, mark.label.substr(4)), at(toC((*mark.path)[1])),
                           at(toC(direction * hit.impulse / float(hit.pellets)))));
        }
    }
}

/// Metres between the two last poses. Strands count after 0.25 s: they start a rounding error apart, which a
/// tumble down stairs makes centimetres of.
float missOf(const Project& project, const std::string& name, uint32_t seed) {
    const Character& character = *project.character;
    const std::string text = formatProfile(project.profile);
    const Profile profile = parseProfile(text).value();
    Scenario scenario = loadScenario(name).value();
    scenario.seed = seed;
    const Take take = simulate(character, profile, scenario).value();
    const auto def = bindRagdoll(profile, character.skeleton).value();
    // A game's animation knows nothing of grips and extra joints.
    Assembly bare = profile;
    bare.extraJoints.clear();
    std::ranges::for_each(bare.bodies, [](Body& body) { body.grip = {}; });
    Performer performer(character, bindRagdoll(bare, character.skeleton).value(), take.scenario);
    performer.shift(axisY *
                    std::max(0.0F, StageWorld(*take.stage, 1).groundUnder(axisY * humanSize * def->scale.length)));

    Host host;
    build(host, *take.stage);
    ok(host.tryRig(text, character.skeleton));
    const RagsmithRagdoll ragdoll = host.spawn(performer.clipPose());
    const float span = performer.hasPlayed(tick / 2) ? tick / 2 : -tick / 2;
    const auto earlier = framesOf(performer.clipPose(-span));
    const RagsmithHandOver handOver{
        .size = sizeof handOver, .seed = seed, .earlierPose = earlier.data(), .secondsEarlier = span};
    ok(ragsmithActivate(ragdoll, scenario.start == Control::Limp ? RagsmithLimp : RagsmithAnimated, &handOver));
    float early = 0;
    for (uint32_t frame = 0; frame + 1 < take.frames.size(); ++frame) {
        uint32_t index = 0;
        for (const auto& [time, action] : take.scenario.events) {
            if (frameAt(time) != frame) {
                continue;
            }
            Dice dice{seed, frame, index++};
            if (const auto* hit = std::get_if<event::Hit>(&action)) {
                shoot(ragdoll, profile, take, *hit, dice);
            } else if (const auto* blast = std::get_if<event::Blast>(&action)) {
                const Vec3 center =
                    centerOfMass(*def, host.drawn(ragdoll), 0) + blast->offset + dice.across(axisY) * blast->scatter;
                ok(ragsmithBlast(ragdoll, at(toC(center)), blast->speed, blast->radius));
            } else {
                ok(ragsmithDie(ragdoll, nullptr));
            }
        }
        if (stateOf(ragdoll).needsPoses != 0) {
            host.animate(ragdoll, performer.advance(tick));
        }
        host.run(tick);
        if (frame + 1 == frameAt(0.25F)) {
            early = farthestApart(host.drawn(ragdoll), take.frames[frame + 1].pose);
        }
    }
    EXPECT_GT(farthestApart(take.frames.front().pose, take.frames.back().pose), 1);
    Pose last = host.drawn(ragdoll);
    for (const std::vector<int>& links : def->strands) {
        std::ranges::for_each(links, [&](int bone) { last[bone] = take.frames.back().pose[bone]; });
    }
    return std::max(early, farthestApart(last, take.frames.back().pose));
}

TEST(CInterface, EndsWithinAMillimetreOfTheEditorsTake) {
    for (const char* name : {"collapse", "headshot", "shotgun", "explosion", "stairs", "ledge"}) {
        for (const uint32_t seed : {0, 7}) {
            const float miss = missOf(fittedSample(), name, seed);
            const float equipped = missOf(equippedSample(), name, seed);
            std::printf("%s, seed %u: %.4f mm, and %.4f mm with a braid and a two-handed rifle\n", name, seed,
                        miss * 1000, equipped * 1000);
            EXPECT_LT(std::max(miss, equipped), 0.001F) << name;
        }
    }
}

} // namespace
} // namespace ragsmith::test
