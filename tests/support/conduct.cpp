#include "tests/support/conduct.h"

#include "core/base/insist.h"
#include "core/check/verdict.h"
#include "core/geometry/bullet_math.h"
#include "core/geometry/extent.h"
#include "core/model/words.h"
#include "core/runtime/ragdoll.h"
#include "core/runtime/tuned_world.h"
#include "core/simulation/clip_search.h"
#include "core/simulation/performer.h"
#include "core/simulation/scenario_fit.h"
#include "core/simulation/scenario_io.h"
#include "tests/support/worlds.h"

#include <algorithm>

namespace ragsmith::test {
namespace {

constexpr float lifted = 0.012F; ///< Metres.
constexpr float down = 0.003F;

/// The body's corners toward the floor in the reference pose.
std::vector<Vec3> solePoints(const Body& foot) {
    std::vector<Vec3> points;
    for (const Vec3& way : {Vec3(1, -2, 1), Vec3(-1, -2, 1), Vec3(1, -2, -1), Vec3(-1, -2, -1)}) {
        points.push_back(supportPoint(foot.shapes[0], glm::conjugate(foot.bind.rotation) * glm::normalize(way)));
    }
    return points;
}

} // namespace

Scenario pushed(float speed, float wayDeg, float seconds) {
    return {.seed = uint32_t(wayDeg),
            .seconds = seconds,
            .gait = Gait::Idle,
            .start = Control::Powered,
            .events = {{0.5F, event::Push{glm::angleAxis(glm::radians(wayDeg), axisY) * axisZ, speed}}},
            .behaviours = {Behaviour::Balance, Behaviour::CatchFall, Behaviour::ProtectHead}};
}

Scenario limpTwin(Scenario scenario) {
    scenario.behaviours.clear();
    scenario.events.insert(scenario.events.begin(), {scenario.events.front().time, event::Die{}});
    return scenario;
}

Subject::Subject(const Character& character, const Assembly& ragdoll)
    : character_(&character), ragdoll_(&ragdoll), def_(bindRagdoll(ragdoll, character.skeleton).value()) {}

float Subject::heightOf(const Frame& frame, int body) const {
    return -reach(ragdoll_->bodies[body], frame.bodies[body], -axisY);
}

bool Subject::stands(const Take& take) const {
    const auto rise = [&](const Frame& frame) {
        float lowest = INFINITY;
        for (const JointDef& joint : def_->joints) {
            lowest = std::min(lowest, heightOf(frame, joint.child));
        }
        return (frame.bodies[0] * def_->bodies[0].mass.bodyFromMass.position).y - lowest;
    };
    return std::ranges::count(take.marks, Mark::Kind::Death, &Mark::kind) == 0 &&
           rise(take.frames.back()) > 0.85F * rise(take.frames.front());
}

Footwork Subject::footworkOf(const Take& take) const {
    Footwork work;
    for (const std::string side : {"_l", "_r"}) {
        int foot = none;
        for (const char* role : {"thigh", "shin", "foot"}) {
            foot = std::max(foot, findRole(*def_, role + side));
        }
        const Frame* planted = nullptr;
        bool inAir = true;
        for (const Frame& frame : take.frames) {
            const float height = heightOf(frame, foot) / def_->scale.length;
            if (height > lifted && !std::exchange(inAir, true)) {
                ++work.steps;
            }
            inAir = inAir && height > down;
            planted = height > down ? nullptr : planted ? planted : &frame;
            float least = planted ? INFINITY : 0;
            for (const Vec3& point : planted ? solePoints(ragdoll_->bodies[foot]) : std::vector<Vec3>()) {
                least = std::min(
                    least, glm::length((frame.bodies[foot] * point - planted->bodies[foot] * point) * Vec3(1, 0, 1)));
            }
            work.slide = std::max(work.slide, least);
        }
    }
    return work;
}

Landing Subject::landingOf(const Take& take, const std::string& role) const {
    const int body = findRole(*def_, role);
    const Vec3 center = def_->bodies[body].mass.bodyFromMass.position;
    const auto fall = [&](size_t frame) {
        return (take.frames[frame - 1].bodies[body] * center - take.frames[frame].bodies[body] * center).y *
               framesPerSecond;
    };
    // Thick thighs may keep a pelvis off the floor.
    float ground = body == 0 ? INFINITY : 0;
    for (const Frame& frame : take.frames) {
        ground = std::min(ground, heightOf(frame, body));
    }
    for (size_t frame = 2; frame < take.frames.size(); ++frame) {
        if (heightOf(take.frames[frame], body) < ground + (body == 0 ? 3 * lifted : lifted / 2)) {
            return {frame, std::max({fall(frame), fall(frame - 1), 0.0F})};
        }
    }
    return {};
}

float Subject::widestThighsDeg(float share, float back) const {
    Scenario scenario{.seconds = 3, .gait = Gait::Run, .start = Control::Animated};
    const Clip* clip = findGaitClip(*character_, Gait::Run);
    scenario.clipTime = clip ? std::optional(clip->duration * share) : std::nullopt;
    scenario.seed = uint32_t(share * 12);
    scenario.events = {{0.2F, event::Die{}}, {0.2F, event::Hit{.direction = axisZ * back, .impulse = 60}}};
    const Take take = play(scenario);
    float widest = 0;
    for (const Frame& frame : std::span(take.frames).subspan(frameAt(0.5F))) {
        const auto thigh = [&](const std::string& side) {
            const auto at = [&](const char* role) {
                return frame.pose[def_->bodies[findRole(*def_, role + side)].bone].position;
            };
            return glm::normalize(at("shin") - at("thigh"));
        };
        widest = std::max(widest, glm::degrees(std::acos(std::clamp(glm::dot(thigh("_l"), thigh("_r")), -1.0F, 1.0F))));
    }
    return widest;
}

float Subject::windmillDrift() const {
    Assembly undamped = *ragdoll_;
    for (Body& body : undamped.bodies) {
        body.linearDamping = body.angularDamping = 0;
    }
    const auto def = bindRagdoll(undamped, character_->skeleton).value();
    const auto world = makeTunedWorld();
    Ragdoll ragdoll = Ragdoll::create(def).value();
    const Pose& pose = character_->referencePose;
    float most = 0;
    for (const Vec3& spin : {axisX * 2.0F, Vec3(-1, 0.5F, 1.5F)}) {
        insist(ragdoll.activate(*world, {.pose = pose,
                                         .spin = spin,
                                         .collapse = false,
                                         .control = Control::Powered,
                                         .behaviours = {Behaviour::Windmill}}));
        ragdoll.die();
        // With what it holds, which it soon drops.
        const auto momentum = [&] {
            Vec3 sum(0);
            Vec3 moment(0);
            Vec3 linear(0);
            float mass = 0;
            for (int index = 0; index < std::ssize(def->bodies); ++index) {
                const btRigidBody& body = ragdoll.rigidBody(index);
                const btMatrix3x3& axes = body.getWorldTransform().getBasis();
                const Vec3 place =
                    fromBullet(body.getCenterOfMassPosition() - ragdoll.rigidBody(0).getCenterOfMassPosition());
                const Vec3 own =
                    fromBullet(body.getLinearVelocity() - ragdoll.rigidBody(0).getLinearVelocity()) * body.getMass();
                sum += glm::cross(place, own) +
                       fromBullet(axes * (body.getLocalInertia() * (body.getAngularVelocity() * axes)));
                moment += place * body.getMass();
                linear += own;
                mass += body.getMass();
            }
            return sum - glm::cross(moment / mass, linear);
        };
        const Vec3 first = momentum();
        for (size_t frame = 0; frame < frameAt(1.5F); ++frame) {
            insist(ragdoll.animate(pose, {}, timeOf(1)));
            world->stepSimulation(timeOf(1), 0);
            most = std::max(most, glm::distance(momentum(), first) / glm::length(first));
        }
    }
    return most;
}

std::vector<std::string> Subject::trialFaults() const {
    std::vector<std::string> faults;
    for (const char* trial : trialNames) {
        Scenario scenario = loadScenario(std::string(trialPrefix) + trial).value();
        scenario.start = Control::Powered;
        for (size_t one = 0; one < behaviourNames.size(); ++one) {
            scenario.behaviours.push_back(Behaviour(one));
        }
        scenario.events.push_back({0.1F, event::Die{}});
        for (const Fault& fault : judgeTake(*ragdoll_, play(scenario), {}, def_->scale.length)) {
            faults.push_back(std::string(trial) + ": " + ragdoll_->bodies[fault.body].name + ' ' + fault.what);
        }
    }
    return faults;
}

double Subject::costOf(const Scenario& scenario,
                       const std::function<double(const std::function<void()>&)>& time) const {
    Performer performer(*character_, def_, fitScenario(*character_, *def_, scenario).value());
    std::vector<Pose> poses(frameAt(*scenario.seconds));
    std::ranges::generate(poses, [&] { return performer.advance(timeOf(1)); });
    const auto world = makeTunedWorld();
    const Prop floor(*world, planeShape());
    Ragdoll ragdoll = Ragdoll::create(def_).value();
    HandOver handOver{.pose = poses[0], .control = Control::Powered};
    std::ranges::for_each(scenario.behaviours, [&](Behaviour one) { handOver.behaviours.add(one); });
    insist(ragdoll.activate(*world, handOver));
    const auto& push = std::get<event::Push>(scenario.events[0].action);
    return time([&] {
        for (size_t frame = 0; frame < poses.size(); ++frame) {
            insist(frame == frameAt(scenario.events[0].time) ? ragdoll.push(push.direction * push.speed) : Result<>());
            insist(ragdoll.animate(poses[frame], {}, timeOf(1)));
            world->stepSimulation(timeOf(1), 0);
        }
    });
}

} // namespace ragsmith::test
