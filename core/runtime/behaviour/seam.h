#pragma once

#include "core/runtime/rig/course.h"

#include <limits>
#include <optional>
#include <variant>
#include <vector>

// All that passes between behaviour and physics. A behaviour reads `Senses` and writes `Orders`, so it is tested with
// no world. Everything is in the world's space and unit, and bodies and joints have the profile's indices.
namespace ragsmith {

/// Where a ray has met something that is no ragdoll.
struct Surface {
    Vec3 point{0};
    Vec3 normal{0};
};

class Surroundings {
public:
    virtual ~Surroundings() = default;
    virtual std::optional<Surface> cast(const Vec3& from, const Vec3& to) const = 0;
};

/// What a body lies against, that is no part of its own ragdoll.
struct Touch {
    Vec3 normal{0};
    Vec3 velocity{0};  ///< Of the other's surface.
    bool firm = false; ///< Nothing can push the other.
    float load = 0;    ///< The force along the normals of all that it touches.
};

struct BodySense {
    Transform frame; ///< Where its `bind` frame is.
    Vec3 center{0};  ///< Of mass.
    Vec3 velocity{0};
    Vec3 spin{0};
    Vec3 gravity{0};
    Transform jointFrame; ///< The child frame of its joint or tether, in the frame of its mass.
    bool held = true;     ///< That joint or tether is whole.
    bool inWorld = true;

    // Only for a figure with behaviours.
    bool attached = true;       ///< It hangs from the root.
    std::optional<Touch> touch; ///< In the last step.
    Transform animated;         ///< Where the animation has its `bind` frame.
    float strength = 1;         ///< The share that hits have left to its joint. 0 if it is limp or animated.
    bool carried = false;       ///< The animation places it.
};

/// The span of heights at which something has borne the figure in the last step. Empty if nothing has.
struct Support {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();
};

struct Senses {
    std::vector<BodySense> bodies;
    Vec3 up{0}; ///< Against the world's gravity as it was at death. Zero with none.
    Support support;
    const Surroundings* surroundings = nullptr;
};

struct Spring {
    float stiffness = 0;
    float damping = 0;
    float most = 0;    ///< Force or torque.
    float fastest = 0; ///< The speed at which it makes up an error, at most.

    bool pulls() const { return stiffness > 0 && most > 0; }
};

/// Where a joint's child frame should be, in the frame of the parent's mass, and how hard it is drawn there.
struct JointAim {
    Transform frame;
    Vec3 velocity{0};
    Vec3 spin{0};
    Spring turn;
    Spring move;       ///< For a joint with no limit.
    bool idle = false; ///< Both bodies are carried, and need no rows.
    float give = 0;    ///< Radians by which it may swing past its limit.
};

/// It stands until the next. As it is made, it leaves the body to physics.
struct BodyOrder {
    std::optional<Course> carry; ///< Of its mass. It keeps that motion whatever it meets.
    bool guided = false;         ///< It is on its way back to the animation, and must not catch on anything.
    std::optional<Vec3> homing;  ///< The velocity at which the ground draws a guided body there.
    std::optional<JointAim> aim;
    bool release = false; ///< Its tether lets go, until the next activation.
    bool grips = false;   ///< It is a sole that presses on the ground, and holds better than a limb that lies there.
    Vec3 force{0};        ///< Through its centre of mass.
    Vec3 torque{0};
};

/// What is done once.
namespace nudge {

/// Takes a body elsewhere, with its motion.
struct Shift {
    int body = 0;
    Transform newFromOld;
};

/// Adds a spin about a point to a body and all that hangs from it.
struct SpinLimb {
    int top = 0;
    Vec3 pivot{0};
    Vec3 spin{0};
};

/// The torque impulse that would turn a joint at `turn × spin` if its two bodies were free.
struct KickJoint {
    int joint = 0;
    Vec3 turn{0}; ///< At most of unit length.
    float spin = 0;
};

struct PushRoot {
    Vec3 impulse{0};
    Vec3 lever{0}; ///< From the root body's centre of mass.
};

} // namespace nudge

using Nudge = std::variant<nudge::Shift, nudge::SpinLimb, nudge::KickJoint, nudge::PushRoot>;

/// The shares of their friction that the jointed bodies and the joints have.
struct Slack {
    float grip = 1;
    float joints = 1;

    bool operator==(const Slack&) const = default;
};

struct Orders {
    std::vector<BodyOrder> bodies;
    std::vector<Nudge> nudges; ///< In order. Physics empties the list.
    Slack slack;
};

} // namespace ragsmith
