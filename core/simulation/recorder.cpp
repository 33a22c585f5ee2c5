#include "core/simulation/recorder.h"

#include "core/base/overloaded.h"
#include "core/geometry/bullet_math.h"
#include "core/runtime/bullet/puppet_watch.h"
#include "core/runtime/rig/posed_joint.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float landingSpeed = 1;        ///< m/s, for a 1.8 m character.
constexpr float landingSeconds = 0.3F;   ///< Likewise. Impacts nearer together are one landing.
constexpr float swingRestSeconds = 0.3F; ///< Likewise. A strand is slow for less at the end of a swing.
constexpr float landingWeight = 0.06F;   ///< The least share of the figure that a body has whose impact is a landing.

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

float Recorder::degreesPastLimit(Actor& actor, int joint) {
    const Ragdoll& ragdoll = actor.ragdoll();
    const int child = actor.def().joints[joint].child;
    const float past = ragdoll.degreesPastLimit(joint);
    float& inherited = inheritedDeg_[joint];
    inherited = std::min(inherited, past);
    if (ragdoll.following()) {
        const PosedJoint wanted(actor.def(), actor.animatedPose(), child);
        inherited = std::max(inherited, ragsmith::degreesPastLimit(*wanted.limit, wanted.rotation));
        inherited = std::max(inherited, glm::degrees(PuppetBody::of(actor.ragdoll().rigidBody(child))->joint->give()));
    }
    return std::max(0.0F, past - inherited);
}

void Recorder::record(Take& take, Actor& actor, const StageWorld& stage) {
    Frame& frame =
        take.frames.emplace_back(actor.pose(), Pose(), stage.crateFrames(), actor.scales(), actor.skinPieces());
    for (int body = 0; body < std::ssize(actor.def().bodies); ++body) {
        frame.bodies.push_back(actor.bodyFrame(body));
    }
    const Ragdoll& ragdoll = actor.ragdoll();
    take.failedBody = take.failedBody == none ? ragdoll.failedBody() : take.failedBody;
    Reading& reading =
        take.readings.emplace_back(Reading{.energy = energyOf(actor, take.stage->floor), .grip = actor.grip()});
    inheritedDeg_.resize(actor.def().joints.size(), INFINITY);
    for (int joint = 0; joint < std::ssize(inheritedDeg_); ++joint) {
        const float past = degreesPastLimit(actor, joint);
        if (!ragdoll.isAnimated(actor.def().joints[joint].child)) {
            const float gap = ragdoll.jointGap(joint);
            reading.gapJoint = gap > reading.jointGap ? joint : reading.gapJoint;
            reading.pastLimitJoint = past > reading.pastLimitDeg ? joint : reading.pastLimitJoint;
            reading.jointGap = std::max(reading.jointGap, gap);
            reading.pastLimitDeg = std::max(reading.pastLimitDeg, past);
        }
    }
    // Contacts are found in a step, so the first frame after a hand-over still counts as the animation's.
    const auto [depth, deepestBody] = stage.depthOf(ragdoll);
    inheritedDepth_ = ragdoll.isAnimated(0)    ? INFINITY
                      : take.frames.size() > 1 ? std::min(inheritedDepth_, depth)
                                               : inheritedDepth_;
    reading.groundDepth = std::max(0.0F, depth - inheritedDepth_);
    reading.deepestBody = deepestBody;
    const Nerves& nerves = PuppetBody::of(actor.ragdoll().rigidBody(0))->watch->nerves();
    swingStillFor_ = actor.swingSpeed() < stillSpeed * actor.def().scale.speed() ? swingStillFor_ + timeOf(1) : 0;
    const bool rests = ragdoll.atRest() && swingStillFor_ > swingRestSeconds * actor.def().scale.time();
    const Measures& worst = take.measures;
    take.measures = {std::max(worst.jointGap, reading.jointGap),
                     std::max(worst.pastLimitDeg, reading.pastLimitDeg),
                     std::max(worst.groundDepth, reading.groundDepth),
                     rests ? std::optional(take.seconds() - std::min(ragdoll.secondsStill(), swingStillFor_))
                           : std::nullopt,
                     nerves.mostAssist(),
                     nerves.assistImpulse()};
    recordDeeds(take, actor);
    markEvents(take, actor);
}

void Recorder::recordDeeds(Take& take, Actor& actor) {
    for (Mark& mark : actor.takeMarks()) {
        mark.time = take.seconds();
        addMark(take, std::move(mark));
    }
}

} // namespace ragsmith
