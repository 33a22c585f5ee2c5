#pragma once

#include "core/model/joint_limit.h"
#include "core/model/reactions.h"
#include "core/model/shape.h"
#include "core/model/skeleton.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ragsmith {

struct Body {
    std::string name; ///< Unique among the bodies.
    BoneRef bone;
    std::string role; ///< "pelvis", "thigh_l" and so on for a humanoid; free otherwise.
    float mass = 1;   ///< Kilograms, above 0.
    Transform bind;   ///< The bone's frame in model space in the reference pose. It is also the body's frame.
    std::vector<Shape> shapes;
    std::optional<Vec3> centerOfMass; ///< Metres in the body's frame. Otherwise from the shapes at uniform density.
    std::optional<Vec3> inertia;      ///< kg·m² about the body's axes through the centre of mass. Likewise.
    float friction = 0.8F;            ///< Coefficient; Bullet multiplies it by the other surface's.
    float restitution = 0;            ///< 0 to 1.
    float linearDamping = 0.05F;      ///< The share of the speed lost in a second, 0 to 1.
    float angularDamping = 0.05F;
    float gravityScale = 1;
    UnknownFields unknown;
    std::string zone{};            ///< Its hit zone. Empty: that of its role.
    std::optional<float> damage{}; ///< Multiplies that of a hit. Otherwise as is usual for its zone.
    Transform grip{};              ///< Where a prop is held, in its `bind` frame.

    bool operator==(const Body&) const = default;
};

struct Joint {
    std::string name;   ///< Unique among the joints.
    std::string parent; ///< Body names. The parent comes first in the list of bodies; a child has one joint.
    std::string child;
    Transform parentFrame; ///< In the parent body's frame.
    Transform childFrame;  ///< In the child body's frame.
    JointLimit limit;
    float friction = 0.1F; ///< Dry friction, as a share of the most torque that the limb's weight can put on the joint.
    std::optional<float> breakForce; ///< Newtons on the pivot, averaged over about 1/60 s, that part it for good.
    std::string drive;               ///< Empty: its child's chain's.
    UnknownFields unknown;

    bool operator==(const Joint&) const = default;
};

enum class ExtraJointType {
    Ball,  ///< Keeps its two points together.
    Fixed, ///< Also keeps the two bodies turned to each other as the animation last had them.
    Strap, ///< Keeps them within `length`.
};

/// A joint between any two bodies, beside those that make up the tree.
struct ExtraJoint {
    std::string name; ///< Unique among all joints.
    ExtraJointType type = ExtraJointType::Ball;
    std::string first; ///< Body names. In a pose, the second comes to the first as far as it can.
    std::string second;
    Vec3 firstPoint{0}; ///< Each in its body's frame.
    Vec3 secondPoint{0};
    float length = 0; ///< Metres of a strap.
    UnknownFields unknown;

    bool operator==(const ExtraJoint&) const = default;
};

/// A bone of a strand. The tools measure it on the skin.
struct StrandLink {
    BoneRef bone;
    Transform bind;   ///< As a body's.
    Vec3 tip{0};      ///< Its far end, in that frame.
    float radius = 0; ///< Metres.
    UnknownFields unknown;

    bool operator==(const StrandLink&) const = default;
};

/// Bones that swing, such as a braid or a strip of a cape. They have no bodies and no mass, so they move nothing else.
/// Times are for a 1.8 m character.
struct Strand {
    std::string name;              ///< Unique among the strands.
    std::vector<StrandLink> links; ///< Parents first. The others hang from the first.
    float hertz = 0.5F;            ///< At which a link springs back to its animated pose. At 0 it is a rope.
    float damping = 1.5F;          ///< The rate per second at which it comes to move as what it hangs from.
    float drag = 1;                ///< Likewise, at which the air stops it.
    float sag = 1;                 ///< 0 to 1: the share of its weight that the reference pose does not show yet.
    float limitDeg = 60;           ///< By which a link may leave its animated pose.
    float thickness = 1;           ///< Multiplies the links' radii.
    UnknownFields unknown;

    bool operator==(const Strand&) const = default;
};

enum class FollowMode {
    Bend,   ///< The bone lies between the body and its parent body, and takes `share` of their joint's rotation.
    Twist,  ///< On top of its parent's motion, the bone turns by `share` of the twist of the body's joint.
    Attach, ///< The bone rides on the body, though it does not hang from the body's bone: a foot under an IK root.
};

/// A bone with no body that does more than ride on its parent bone.
struct Follower {
    BoneRef bone;
    std::string body;
    FollowMode mode = FollowMode::Bend;
    float share = 1; ///< -1 to 1; negative for a twist bone that undoes its own limb's twist. Attach ignores it.
    UnknownFields unknown;

    bool operator==(const Follower&) const = default;
};

/// A named run of bodies: a limb, the spine, a tail. For a body in several, the last that gives a setting counts.
struct Chain {
    std::string name;
    std::vector<std::string> bodies;
    std::optional<Control> control; ///< While the character lives. Otherwise as the hand-over says.
    float weight = 1; ///< With a `control`: how much of the simulation is drawn, over the animation. 0 to 1.
    std::string drive;
    LetGoCurve letGo;
    UnknownFields unknown;

    bool operator==(const Chain&) const = default;
};

using BodyPair = std::array<std::string, 2>;

/// How finely the tuned world steps a ragdoll. `Game` is cheaper, and lets joints give more under a blow.
enum class Quality { Game, High };

/// The ragdoll proper: all of a profile that a game reads.
struct Assembly {
    std::vector<Body> bodies; ///< Parents first; the first is the root.
    std::vector<Joint> joints;
    std::vector<BodyPair> noCollide; ///< Every pair that does not collide, jointed ones too.
    std::vector<Follower> followers;
    std::vector<Chain> chains;
    std::vector<Drive> drives; ///< Beside the built-in ones. One of the same name replaces that.
    Reactions reactions;
    float boundsPadding = 0;         ///< Metres that the skin reaches beyond the shapes.
    bool sleeping = true;            ///< Whether Bullet may stop simulating a ragdoll that lies still.
    bool continuousCollision = true; ///< Whether fast bodies are kept from passing through thin ground.
    Quality quality = Quality::High;
    UnknownFields unknown;
    bool planar = false;    ///< A 2D figure: its bodies keep to the plane z = 0, and turn about Z alone.
    bool facesLeft = false; ///< A planar figure looks along -X, and not along +X.
    std::string plan{};     ///< The body plan that it was fitted as: "humanoid", "quadruped". May be empty.

    // Muscles that span two joints of a humanoid's legs. They give way to an animation that drives the legs.
    std::optional<float> straightLegDeg{}; ///< How far a leg can rise ahead. Each degree of its knee's bend adds one.
    std::optional<float> splitsDeg{};      ///< How far the two thighs can part, in any direction.

    std::vector<ExtraJoint> extraJoints{};
    std::vector<Strand> strands{};

    bool operator==(const Assembly&) const = default;
};

/// The way that the character faces in model space: +Z, or along X for a planar one.
Vec3 forwardOf(const Assembly& assembly);

/// Its own, or else "head", "torso", "arm", "leg", "wing", "tail", "prop" or "other" by its role.
std::string zoneOf(const Body& body);
float damageOf(const Body& body);

/// Indices, or `none`.
int findBody(const Assembly& assembly, std::string_view name);
int findBodyOnBone(const Assembly& assembly, const Skeleton& skeleton, int bone);
int findJointOfChild(const Assembly& assembly, std::string_view child);
int findChain(const Assembly& assembly, std::string_view name);

/// The profile's own or a built-in one, or null.
const Drive* findDrive(const Assembly& assembly, std::string_view name);

/// The built-in ones, then the profile's others.
std::vector<std::string> driveNames(const Assembly& assembly);

/// The rotation that the joint's limit applies to, given the rotations of its two bodies in one space.
Quat jointRotation(const Joint& joint, const Quat& parentBody, const Quat& childBody);

} // namespace ragsmith
