#include "core/base/overloaded.h"
#include "tests/bench/deaths.h"

#include <algorithm>
#include <ctime>

namespace ragsmith::bench {
namespace {

float distanceTo(const Bounds& box, const Vec3& point) {
    const Vec3 out = glm::abs(point - box.center()) - box.size() / 2.0F;
    return glm::length(glm::max(out, 0.0F)) + std::min(0.0F, std::max({out.x, out.y, out.z}));
}

/// The distance to a box is convex along a segment, so a ternary search finds its least.
float segmentDepth(const Bounds& box, Vec3 a, Vec3 b, float radius) {
    if (distanceTo(box, (a + b) / 2.0F) > radius + glm::distance(a, b) / 2) {
        return 0;
    }
    const float atEnds = std::min(distanceTo(box, a), distanceTo(box, b));
    for (int i = 0; i < 16; ++i) {
        const Vec3 third = (b - a) / 3.0F;
        if (distanceTo(box, a + third) < distanceTo(box, b - third)) {
            b -= third;
        } else {
            a += third;
        }
    }
    return radius - std::min(atEnds, distanceTo(box, (a + b) / 2.0F));
}

float edgesDepth(const Bounds& box, std::span<const Vec3> corners) {
    float depth = 0;
    for (size_t i = 0; i < corners.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            depth = std::max(depth, segmentDepth(box, corners[i], corners[j], 0));
        }
    }
    return depth;
}

/// Shares no code with any engine's contacts.
float depthIn(const Bounds& box, const Shape& shape) {
    return std::visit(Overloaded{[&](const Capsule& c) { return segmentDepth(box, c.a, c.b, c.radius); },
                                 [&](const Sphere& s) { return s.radius - distanceTo(box, s.center); },
                                 [&](const Hull& hull) { return edgesDepth(box, hull.points); },
                                 [&](const Box& b) {
                                     if (distanceTo(box, b.center) > glm::length(b.halfExtents)) {
                                         return 0.0F;
                                     }
                                     std::array<Vec3, 8> corners{};
                                     for (int i = 0; i < 8; ++i) {
                                         const Vec3 signs(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
                                         corners[i] = b.center + b.rotation * (signs * b.halfExtents);
                                     }
                                     return edgesDepth(box, corners);
                                 }},
                      shape);
}

Vec3 centerOf(const RagdollDef& def, int body, const BodyState& state) {
    return state.frame * def.bodies[body].mass.bodyFromMass.position;
}

float energyOf(const RagdollDef& def, std::span<const BodyState> states) {
    float energy = 0;
    for (int body = 0; body < std::ssize(states); ++body) {
        const BodyState& state = states[body];
        const MassProperties& mass = def.bodies[body].mass;
        const Vec3 spin = glm::conjugate(state.frame.rotation * mass.bodyFromMass.rotation) * state.spin;
        energy += glm::dot(spin, spin * mass.inertia) / 2 +
                  def.assembly.bodies[body].mass *
                      (glm::dot(state.velocity, state.velocity) / 2 + standardGravity * centerOf(def, body, state).y);
    }
    return energy;
}

void notePeaks(const RagdollDef& def, const Death& death, const Run& run, std::span<const BodyState> states,
               Outcome& outcome) {
    for (size_t index = 0; index < def.joints.size(); ++index) {
        const Joint& joint = def.assembly.joints[index];
        const Transform& parent = states[def.joints[index].parent].frame;
        const Transform& child = states[def.joints[index].child].frame;
        outcome.gap = std::max(outcome.gap,
                               glm::distance(parent * joint.parentFrame.position, child * joint.childFrame.position));
        outcome.pastLimitDeg = std::max(
            outcome.pastLimitDeg, run.pastLimit(joint.limit, jointRotation(joint, parent.rotation, child.rotation)));
    }
    for (size_t body = 0; body < states.size(); ++body) {
        for (const Shape& shape : def.assembly.bodies[body].shapes) {
            const Shape placed = transformed(shape, states[body].frame);
            for (const Bounds& box : death.ground) {
                outcome.depth = std::max(outcome.depth, depthIn(box, placed));
            }
        }
    }
}

} // namespace

double cpuSeconds(const std::function<void()>& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
    };
    const double start = now();
    work();
    return now() - start;
}

Outcome measure(const RagdollDef& def, const Death& death, Run& run) {
    constexpr int lastSecond = 60;
    Outcome outcome;
    std::vector<BodyState> states = death.bodies;
    std::vector<float> squaredMoves(states.size());
    float leastEnergy = energyOf(def, states);
    int lastMoved = 0;
    for (int frame = 1; frame <= frameCount; ++frame) {
        const double seconds = cpuSeconds([&] { run.step(); });
        outcome.seconds += seconds;
        outcome.fallSeconds += frame <= fallFrames ? seconds : 0;
        for (int body = 0; body < std::ssize(states); ++body) {
            const BodyState now = run.body(body);
            const Vec3 move = centerOf(def, body, now) - centerOf(def, body, states[body]);
            squaredMoves[body] += frame > frameCount - lastSecond ? glm::dot(move, move) : 0;
            lastMoved = glm::length(now.velocity) < 0.05F && glm::length(now.spin) < 0.3F ? lastMoved : frame;
            states[body] = now;
        }
        notePeaks(def, death, run, states, outcome);
        const float energy = energyOf(def, states);
        leastEnergy = std::min(leastEnergy, energy);
        outcome.gain = std::max(outcome.gain, energy - leastEnergy);
    }
    outcome.restTime = frameCount - lastMoved >= lastSecond / 2 ? float(lastMoved + 1) * frameSeconds : INFINITY;
    outcome.jitter = std::sqrt(std::ranges::max(squaredMoves) / lastSecond) / frameSeconds;
    return outcome;
}

} // namespace ragsmith::bench
