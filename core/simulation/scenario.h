#pragma once

#include "core/base/result.h"
#include "core/model/assembly.h"

#include <cstdint>

// Directions and points are in model space unless they are said to be on a body. A body is given by its name or role.
namespace ragsmith {

namespace event {

/// A shot. It is a ray toward a point of a body, and strikes whichever body is drawn first along it. An animated body
/// flinches; any other takes the impulse.
struct Hit {
    std::string body = "chest";
    std::optional<Vec3> point; ///< In the body's frame. Otherwise its centre of mass.
    Vec3 direction{0, 0, -1};
    float impulse = 30; ///< N·s, shared among the pellets.
    int pellets = 1;
    float scatter = 0;   ///< Metres by which each pellet may miss the point.
    float spreadDeg = 0; ///< By which the shot as a whole may come from another direction.
    float scaledBy =
        0; ///< How many times a built-in blow's it has been made. 0 for an impulse that was given as it is.
    bool severs = false; ///< It cuts the joint of the first body that it strikes, unless that is of the trunk.

    bool operator==(const Hit&) const = default;
};

/// Throws bodies and crates away from a point.
struct Blast {
    Vec3 offset{0, -0.8F, 1}; ///< Of that point from the root body.
    float speed = 8;          ///< m/s at the point. It falls evenly to nothing at `radius`.
    float radius = 4;
    float scatter = 0;  ///< Metres by which the point may lie to a side.
    float scaledBy = 0; ///< As a shot's, of the speed that it would give this character in the real world.

    bool operator==(const Blast&) const = default;
};

/// The muscles let go.
struct Die {
    std::string clip; ///< They pull toward it meanwhile. Empty: the clip that is playing.

    bool operator==(const Die&) const = default;
};

/// Changes a chain of a living character, or all of it.
struct SetChain {
    std::string chain; ///< Empty: every body.
    std::optional<Control> control;
    float weight = 1;
    float fadeSeconds = 0.2F;
    std::string drive; ///< Empty: as it is.

    bool operator==(const SetChain&) const = default;
};

/// The end of a chain goes to a point, stays there, and comes back.
struct Reach {
    std::string chain = "arm_l";
    std::string body;          ///< That the point is on. Empty: it is fixed in space.
    std::optional<Vec3> point; ///< Otherwise where the last shot struck.
    float seconds = 2;

    bool operator==(const Reach&) const = default;
};

/// Something catches a foot.
struct Trip {
    float seconds = 0.15F;

    bool operator==(const Trip&) const = default;
};

/// The character gets up, as soon as it has come to rest.
struct GetUp {
    bool operator==(const GetUp&) const = default;
};

struct Grab {
    std::string body;
    Vec3 point{0}; ///< In the body's frame.

    bool operator==(const Grab&) const = default;
};

struct Pull {
    Vec3 target{0};

    bool operator==(const Pull&) const = default;
};

struct Release {
    bool operator==(const Release&) const = default;
};

/// Holds these bodies still, and no others.
struct Pin {
    std::vector<std::string> bodies;

    bool operator==(const Pin&) const = default;
};

struct Gravity {
    float share = 1; ///< Of the Earth's.

    bool operator==(const Gravity&) const = default;
};

/// Adds a speed to every body.
struct Push {
    Vec3 direction{0, 0, -1};
    float speed = 0.7F;  ///< m/s.
    float spreadDeg = 0; ///< By which it may go another way, about the vertical.

    bool operator==(const Push&) const = default;
};

/// Cuts a joint or an extra joint.
struct Sever {
    std::string joint = "forearm_l"; ///< Its name, or the name or role of the body that hangs from it.

    bool operator==(const Sever&) const = default;
};

} // namespace event

using Action =
    std::variant<event::Hit, event::Blast, event::Die, event::SetChain, event::Reach, event::Trip, event::GetUp,
                 event::Grab, event::Pull, event::Release, event::Pin, event::Gravity, event::Push, event::Sever>;

/// An event's `type` in a file, in the variant's order.
inline constexpr std::array actionNames{"hit",  "blast", "die",     "chain", "reach",   "trip", "get_up",
                                        "grab", "pull",  "release", "pin",   "gravity", "push", "sever"};

struct Event {
    float time = 0; ///< Seconds from the start. It happens on the nearest frame.
    Action action;

    bool operator==(const Event&) const = default;
};

/// The character starts at the origin, facing +Z. Stairs, slope and ledge go down ahead of it; wall and crates stand
/// behind it. A planar character faces along X.
enum class StageKind { Floor, Stairs, Slope, Ledge, Wall, Crates, Mesh };
inline constexpr std::array stageNames{"floor", "stairs", "slope", "ledge", "wall", "crates", "mesh"};

/// A kind of clip, which is looked for by name.
enum class Gait { Idle, Walk, Run };
inline constexpr std::array gaitNames{"idle", "walk", "run"};

inline constexpr float longestRun = 600; ///< Seconds. A take holds every frame.

/// What happens to a character. As it is made, the character goes limp on a flat floor at y = 0.
struct Scenario {
    std::string clip;              ///< It plays on. Empty: one of the `gait`, or else the reference pose.
    std::optional<float> clipTime; ///< Seconds into it. Otherwise 0, or for a gait a moment that the seed picks.
    uint32_t seed = 0;             ///< Picks the nudge that tips a balanced figure over, and all that may scatter.
    std::optional<float> seconds;  ///< Otherwise until all has happened and the body rests.
    bool collapse = true;          ///< Whether there is that nudge.
    std::optional<Gait> gait;
    std::optional<float> speed;    ///< m/s forward. Otherwise the clip's, also where it runs on the spot.
    Control start = Control::Limp; ///< Limp is dead from the first frame.
    StageKind stage = StageKind::Floor;
    std::string stageFile; ///< The model of a `Mesh` stage.

    /// Its figures are for a character of 1.8 m and 75 kg, and are scaled to the one at hand. A body that this one
    /// lacks gets a stand-in, and an event for a chain that it lacks is left out.
    bool generic = false;
    std::vector<Event> events; ///< By time.
    float drop = 0;            ///< Metres by which the whole stage is lowered.
    bool flipped = false;      ///< A planar character is mirrored, and the stage and generic events with it.

    /// Built-in blows and weapons strike as hard as they would a person, and are not scaled to the character.
    bool realForces = false;

    std::vector<Behaviour> behaviours{}; ///< They act on a character that starts powered.

    bool operator==(const Scenario&) const = default;
};

/// A scenario that is kept in a profile under a name.
struct SavedTake {
    std::string name;
    Scenario scenario;
    bool ticked = true; ///< It is among those that are baked or compared together.
    UnknownFields unknown;

    bool operator==(const SavedTake&) const = default;
};

/// Finds the first value out of range. The error's place is a JSON pointer. Names are not looked up.
Result<> validateScenario(const Scenario& scenario);

/// Caps the lengths, speeds, impulses and times that scaling has taken out of range.
void capFigures(Scenario& scenario);

} // namespace ragsmith
