#pragma once

#include "core/geometry/mass_properties.h"
#include "core/model/assembly.h"
#include "core/runtime/rig/scale.h"

#include <memory>
#include <string_view>

namespace ragsmith {

class BodyShape;

/// A body with all that hangs from it, about its joint's pivot in the reference pose.
struct LimbLoad {
    float mass = 0;
    float inertia = 0;      ///< kg·m², about any axis across it.
    float weightTorque = 0; ///< N·m, held out level.
};

struct BodyDef {
    int bone = none;
    int joint = none; ///< To its parent.
    MassProperties mass;
    std::shared_ptr<BodyShape> shape; ///< In the frame of `mass`. Physics fills it in.
    int parent = none; ///< The joint's, or the body that holds a prop in life. Always earlier; none for the root.
    LimbLoad limb;

    // What the joint, the chains and the profile's reactions say.
    std::optional<Control> control;
    float weight = 1;
    std::string drive;
    LetGoCurve letGo;

    std::vector<Shape> targets; ///< The shapes that rays meet, in metres.
    std::string zone;
    float damage = 1;
    bool gripped = false; ///< It has a grip, which has moved its `bind`.
};

struct JointDef {
    int parent = none; ///< Bodies.
    int child = none;
    float frictionTorque = 0; ///< N·m.
};

/// A muscle that crosses two joints. It keeps an axis of one body within an angle of an axis of another.
struct SpanDef {
    int first = none; ///< Bodies. Each axis is in its body's frame.
    int second = none;
    Vec3 firstAxis{0};
    Vec3 secondAxis{0};
    float limitDeg = 0;
};

struct ExtraJointDef {
    std::array<int, 2> bodies{};

    /// For each: the bodies whose joints may turn to bring it to the other, from its own upward.
    std::array<std::vector<int>, 2> limbs;
};

/// How a bone gets its frame from the bodies.
struct BoneDef {
    int bone = none;
    int carrier = none;    ///< The bone that it rides on, mostly its parent. None for the bone of a body with no joint.
    int body = none;       ///< The body that it turns with exactly.
    int rides = none;      ///< The body that moves it: its own, or its carrier's.
    int bendJoint = none;  ///< The joint whose rotation it shares.
    int twistJoint = none; ///< The joint whose twist it shares.
    float share = 0;
    Vec3 twistAxis{0};        ///< In the frame of the body that it rides.
    std::vector<int> carried; ///< The bodies whose bones its bend moves.
    float mostStray = 0;      ///< Metres that its bend may leave between those bones and their bodies.
    bool copied = false;      ///< Its carrier is its namesake, in the skeleton that its own is a copy of.
};

/// An assembly bound to a skeleton: all that any number of ragdolls share. Its unit is that of `scale`.
struct RagdollDef {
    Assembly assembly; ///< As physics sees it, with rotations of unit length.
    Skeleton skeleton;
    Scale scale;
    std::vector<BodyDef> bodies;  ///< In the assembly's order.
    std::vector<JointDef> joints; ///< Likewise.
    std::vector<BoneDef> bones;   ///< All of the skeleton, each after its carrier.
    /// Per chain: its bodies but the root, and the chainless that hang from them.
    std::vector<std::vector<int>> chains;
    std::vector<SpanDef> spans;
    std::vector<ExtraJointDef> extraJoints;
    std::vector<std::vector<int>> strands; ///< The bone of each link.

    /// True also where the two are the same.
    bool hangsFrom(int body, int top) const {
        while (body > top) {
            body = bodies[body].parent;
        }
        return body == top;
    }

    /// The root, or a body that hangs from it. Any other is a loose prop.
    bool isJointed(int body) const { return body == 0 || bodies[body].joint != none; }
};

/// The least radius of gyration, in metres at a human's size. A thinner body spins faster than its joints can hold it.
inline constexpr float leastGyration = 0.08F;

/// From the longest side of the jointed shapes in the reference pose.
Scale scaleOf(const Assembly& assembly);

/// As it is simulated: an inertia that the body does not state is raised to that of `leastGyration`.
MassProperties simulatedMass(const Body& body, Scale scale);

/// Fills in `joints`, and the bodies' joints, masses and limbs, from the assembly and the scale.
void derivePhysics(RagdollDef& def);

/// Fills in the rest of `bodies`, `chains`, `spans` and `extraJoints`, once there are `bones`.
void deriveReactions(RagdollDef& def);

/// A definition in metres, at another size and in another unit.
RagdollDef resized(RagdollDef def, float size, float unitsPerMetre);

/// The frame with its position scaled, and its rotation of unit length.
inline Transform scaled(const Transform& frame, float factor) {
    return {frame.position * factor, glm::normalize(frame.rotation)};
}

/// The first body with that role, or `none`.
int findRole(const RagdollDef& def, std::string_view role);

} // namespace ragsmith
