#include "core/check/verdict.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/geometry.h"
#include "core/runtime/rig/scale.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

class Judge {
public:
    Judge(const Assembly& ragdoll, const Take& take, const Thresholds& limits, float scale)
        : ragdoll_(ragdoll), take_(take), limits_(limits), scale_{scale}, last_(take.frames.size() - 1) {
        for (const Body& body : ragdoll.bodies) {
            const Bounds bounds = boundsOf(outlinePoints(body, {}));
            probes_.push_back({bounds.center(), bounds.low, bounds.high});
        }
    }

    std::vector<Fault> faults() {
        if (take_.failedBody != none) {
            return {{Rule::Explosion, take_.failedBody, none, last_, "flies off beyond all measure"}};
        }
        const bool weightless = std::ranges::any_of(
            take_.scenario.events, [](const Event& event) { return event.action == Action(event::Gravity{0}); });
        weightless ? judgeDrift() : judgeEnergy();
        judgeJoints();
        judgeDepth();
        if (!judgeJitter() && !weightless && !take_.measures.restTime) {
            const auto [speed, body] = fastestAt(last_);
            faults_.push_back(
                {Rule::Restless, body, none, last_,
                 fmt::format("still moves at {:.0f} mm/s after {:.1f} s", speed * 1000, take_.seconds())});
        }
        return faults_;
    }

private:
    Vec3 place(int body, size_t frame, size_t probe) const {
        return take_.frames[frame].bodies[body] * probes_[body][probe];
    }

    /// The greatest of a measure of each body, and that body.
    std::pair<float, int> worstBody(const auto& measure) const {
        std::pair<float, int> worst(0, 0);
        for (int body = 0; body < std::ssize(ragdoll_.bodies); ++body) {
            for (size_t probe = 0; probe < probes_[body].size(); ++probe) {
                worst = std::max(worst, {measure(body, probe), body});
            }
        }
        return worst;
    }

    /// In m/s, on the way to that frame.
    std::pair<float, int> fastestAt(size_t frame) const {
        return worstBody([&](int body, size_t probe) {
            return glm::distance(place(body, frame, probe), place(body, frame - std::min<size_t>(frame, 1), probe)) *
                   framesPerSecond;
        });
    }

    size_t peakOf(float Reading::* measure) const {
        return std::ranges::max_element(take_.readings, {}, measure) - take_.readings.begin();
    }

    void judgeDrift() {
        std::tuple<float, int, size_t> worst(0, 0, 0);
        for (size_t frame = 1; frame <= last_; ++frame) {
            const auto [speed, body] = fastestAt(frame);
            worst = std::max(worst, {speed, body, frame});
        }
        if (const auto [speed, body, frame] = worst; speed > limits_.driftMmPerS / 1000 * scale_.speed()) {
            faults_.push_back({Rule::Explosion, body, none, frame,
                               fmt::format("is thrown at {:.1f} m/s, though nothing pushes it", speed)});
        }
    }

    /// From the first frame after the trial's own push, a limp body can only lose energy.
    void judgeEnergy() {
        const float lift = totalMass(ragdoll_) * standardGravity * humanSize * scale_.length;
        float least = INFINITY;
        std::pair<float, size_t> gain(0, 0);
        for (size_t frame = 1; frame <= last_; ++frame) {
            least = std::min(least, take_.readings[frame].energy);
            gain = std::max(gain, {take_.readings[frame].energy - least, frame});
        }
        if (gain.first > limits_.energyPercent / 100 * lift) {
            faults_.push_back(
                {Rule::Explosion, fastestAt(gain.second).second, none, gain.second,
                 fmt::format("is thrown hardest as the ragdoll gains {:.3g} J from nowhere", gain.first)});
        }
    }

    void judgeJoints() {
        const auto add = [&](int joint, size_t frame, const std::string& what) {
            faults_.push_back({Rule::Stretch, findBody(ragdoll_, ragdoll_.joints[joint].child), joint, frame, what});
        };
        const size_t widest = peakOf(&Reading::jointGap);
        const size_t farthest = peakOf(&Reading::pastLimitDeg);
        if (const Reading& gap = take_.readings[widest]; gap.jointGap > limits_.stretchMm / 1000 * scale_.length) {
            add(gap.gapJoint, widest, fmt::format("opens by {:.1f} mm", gap.jointGap * 1000));
        } else if (const Reading& past = take_.readings[farthest]; past.pastLimitDeg > limits_.pastLimitDeg) {
            add(past.pastLimitJoint, farthest, fmt::format("is forced {:.1f}° past its limit", past.pastLimitDeg));
        }
    }

    void judgeDepth() {
        const size_t frame = peakOf(&Reading::groundDepth);
        const Reading& deepest = take_.readings[frame];
        if (deepest.groundDepth > limits_.depthMm / 1000 * scale_.length) {
            faults_.push_back({Rule::Tunnelling, deepest.deepestBody, none, frame,
                               fmt::format("sinks {:.1f} mm into the stage", deepest.groundDepth * 1000)});
            return;
        }
        // A body that crosses a wall between two frames leaves no contact.
        for (size_t next = 1; next <= last_; ++next) {
            for (int body = 0; body < std::ssize(ragdoll_.bodies); ++body) {
                const auto crossed = [&](const Box& block) {
                    return crosses(block, place(body, next - 1, 0), place(body, next, 0));
                };
                if (std::ranges::any_of(take_.stage->blocks, crossed)) {
                    faults_.push_back({Rule::Tunnelling, body, none, next, "passes through the stage"});
                    return;
                }
            }
        }
    }

    /// From one side of the block to the opposite one.
    static bool crosses(const Box& block, const Vec3& from, const Vec3& to) {
        const Transform blockFromModel = inverse(Transform{block.center, block.rotation});
        const Vec3 a = blockFromModel * from / block.halfExtents;
        const Vec3 b = blockFromModel * to / block.halfExtents;
        const bool through = glm::all(glm::lessThan(glm::abs(a + b), Vec3(2)));
        return through && glm::any(glm::greaterThan(glm::abs(a - b), Vec3(2)) && glm::lessThan(a * b, Vec3(0)));
    }

    /// The way that a body goes in the last half second, less what it gains by it in each tenth.
    bool judgeJitter() {
        constexpr size_t window = 6;
        const size_t frames = std::min(5 * window, last_ / window * window);
        const auto [wasted, shaker] = worstBody([&](int body, size_t probe) {
            float way = 0;
            for (size_t frame = last_; frame > last_ - frames; --frame) {
                way += glm::distance(place(body, frame, probe), place(body, frame - 1, probe));
                way -= (last_ - frame) % window == 0
                           ? glm::distance(place(body, frame, probe), place(body, frame - window, probe))
                           : 0;
            }
            return way;
        });
        const float speed = frames == 0 ? 0 : wasted / timeOf(frames);
        const bool jitters = speed > limits_.jitterMmPerS / 1000 * scale_.speed();
        if (jitters) {
            faults_.push_back(
                {Rule::Jitter, shaker, none, last_ - frames, fmt::format("shakes at {:.3g} mm/s", speed * 1000)});
        }
        return jitters;
    }

    const Assembly& ragdoll_;
    const Take& take_;
    const Thresholds& limits_;
    Scale scale_;
    size_t last_;
    std::vector<std::array<Vec3, 3>> probes_; ///< Per body: its middle and two corners, so that a spin shows too.
    std::vector<Fault> faults_;
};

} // namespace

std::vector<Fault> judgeTake(const Assembly& ragdoll, const Take& take, const Thresholds& limits, float scale) {
    return Judge(ragdoll, take, limits, scale).faults();
}

} // namespace ragsmith
