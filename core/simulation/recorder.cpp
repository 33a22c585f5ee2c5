#include "core/simulation/recorder.h"

#include "core/base/overloaded.h"
#include "core/runtime/internal/bullet_math.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float landingSpeed = 1;      ///< m/s, for a 1.8 m character.
constexpr float landingSeconds = 0.3F; ///< Likewise. Impacts nearer together are one landing.
constexpr float landingWeight = 0.06F; ///< The least share of the figure that a body has whose impact is a landing.

void addMark(Take& take, Mark mark) {
    take.marks.insert(std::ranges::upper_bound(take.marks, mark.time, {}, &Mark::time), std::move(mark));
}

float energyOf(Actor& actor, float floor) {
    float energy = 0;
    for (int index = 0; index < std::ssize(actor.def().bodies); ++index) {
        const btRigidBody& body = actor.ragdoll().rigidBody(index);
        const Vec3 spin = fromBullet(body.getAngularVelocity() * body.getWorldTransform().getBasis());
        const float fall = -body.getGravity().y() * (body.getCenterOfMassPosition().y() - floor);
        energy += glm::dot(spin, spin * actor.def().bodies[index].mass.inertia) / 2 +
                  actor.def().assembly.bodies[index].mass * (body.getLinearVelocity().length2() / 2 + fall);
    }
    return energy;
}

Reading readingOf(Actor& actor, float floor) {
    Reading reading{.energy = energyOf(actor, floor), .grip = actor.grip()};
    const Ragdoll& ragdoll = actor.ragdoll();
    for (int joint = 0; joint < std::ssize(actor.def().joints); ++joint) {
        if (!ragdoll.isAnimated(actor.def().joints[joint].child)) {
            reading.jointGap = std::max(reading.jointGap, ragdoll.jointGap(joint));
            reading.pastLimitDeg = std::max(reading.pastLimitDeg, ragdoll.degreesPastLimit(joint));
        }
    }
    return reading;
}

bool isLanding(const Take& take, Actor& actor, const ImpactEvent& impact) {
    const RagdollDef& def = actor.def();
    const auto recent = [&](const Mark& mark) {
        return mark.kind == Mark::Kind::Landing && take.seconds() - mark.time < landingSeconds * def.scale.time();
    };
    return !actor.ragdoll().alive() && impact.speed > landingSpeed * def.scale.speed() &&
           def.assembly.bodies[impact.body].mass > landingWeight * def.bodies[0].limb.mass &&
           std::ranges::none_of(take.marks, recent);
}

void markEvents(Take& take, Actor& actor) {
    const Assembly& ragdoll = actor.def().assembly;
    const float now = take.seconds();
    for (const RagdollEvent& event : actor.ragdoll().takeEvents()) {
        std::visit(Overloaded{[&](const ImpactEvent& impact) {
                                  if (isLanding(take, actor, impact)) {
                                      addMark(take, {now, Mark::Kind::Landing,
                                                     fmt::format("{} lands at {:.1f} m/s",
                                                                 ragdoll.bodies[impact.body].name, impact.speed)});
                                  }
                              },
                              [&](const BreakEvent& broken) {
                                  addMark(take,
                                          {now, Mark::Kind::Break, ragdoll.joints[broken.joint].name + " breaks"});
                              },
                              [&](const RestEvent& /*rest*/) {
                                  addMark(take, {take.measures.restTime.value_or(now), Mark::Kind::Rest, "At rest"});
                              }},
                   event);
    }
}

} // namespace

void record(Take& take, Actor& actor, const StageWorld& stage) {
    Frame& frame = take.frames.emplace_back(actor.pose(), Pose(), stage.crateFrames());
    for (int body = 0; body < std::ssize(actor.def().bodies); ++body) {
        frame.bodies.push_back(actor.bodyFrame(body));
    }
    const Ragdoll& ragdoll = actor.ragdoll();
    const Reading& reading = take.readings.emplace_back(readingOf(actor, take.stage->floor));
    const Measures& worst = take.measures;
    take.measures = {std::max(worst.jointGap, reading.jointGap), std::max(worst.pastLimitDeg, reading.pastLimitDeg),
                     std::max(worst.groundDepth, stage.depthOf(ragdoll)),
                     ragdoll.atRest() ? std::optional(take.seconds() - ragdoll.secondsStill()) : std::nullopt};
    recordDeeds(take, actor);
    markEvents(take, actor);
}

void recordDeeds(Take& take, Actor& actor) {
    for (Mark& mark : actor.takeMarks()) {
        mark.time = take.seconds();
        addMark(take, std::move(mark));
    }
}

} // namespace ragsmith
