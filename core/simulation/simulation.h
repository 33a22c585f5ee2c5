#pragma once

#include "core/base/result.h"
#include "core/character/character.h"
#include "core/model/assembly.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace ragsmith {

inline constexpr float framesPerSecond = 60;

/// The character goes limp on a flat floor at y = 0.
struct Scenario {
    std::string clip;             ///< Played up to the hand-over. Empty: start still, from the reference pose.
    float clipTime = 0;           ///< Seconds into the clip of the hand-over.
    uint32_t seed = 0;            ///< Picks the small nudge that tips a balanced figure over.
    std::optional<float> seconds; ///< Otherwise until the body rests.
    bool collapse = true;         ///< Whether there is that nudge.
};

/// One instant, in model space.
struct Frame {
    Pose pose;                     ///< Per bone.
    std::vector<Transform> bodies; ///< Per body of the profile: where its `bind` frame is now.
};

/// The worst values of a run so far.
struct Measures {
    float jointGap = 0; ///< Metres between a joint's two pivots.
    float pastLimitDeg = 0;
    float groundDepth = 0;         ///< Metres of a shape inside the ground.
    std::optional<float> restTime; ///< Seconds after which the body has lain still.
};

/// A scenario being played, in a physics world of its own. It keeps no reference to its arguments.
class Simulation {
public:
    static Result<Simulation> start(const Character& character, const Assembly& ragdoll, const Scenario& scenario);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Advances by one frame.
    void step();

    /// Goes on from the present pose and motion with another ragdoll for the same character. It lets go of all holds.
    Result<> adopt(const Character& character, const Assembly& ragdoll);

    /// As a share of the Earth's.
    void setGravity(float share);

    /// Per body: whether it is held still where it is.
    void setPinned(const std::vector<bool>& pinned);

    /// Points and directions are in model space. A body that is let go keeps its speed.
    void grab(int body, const Vec3& point);
    void pullTo(const Vec3& target);
    void letGo();
    std::optional<std::array<Vec3, 2>> grip() const; ///< The point that is held, and where it is pulled to.

    /// A shove that would give the whole figure about 1 m/s.
    void poke(int body, const Vec3& point, const Vec3& direction);

    const Frame& frame() const;
    const Measures& measures() const;
    float time() const; ///< Seconds since the hand-over.
    bool finished() const;

private:
    struct State;
    explicit Simulation(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

/// A recorded run. The first frame is the hand-over.
struct Take {
    std::vector<Frame> frames;
    Measures measures;
};

Result<Take> simulate(const Character& character, const Assembly& ragdoll, const Scenario& scenario);

} // namespace ragsmith
