#pragma once

#include "core/base/bounds.h"
#include "core/base/result.h"
#include "core/runtime/ragdoll_def.h"
#include "core/runtime/skin_piece.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

class btCollisionObject;
class btDiscreteDynamicsWorld;
class btRigidBody;
class btTypedConstraint;

// Model space is the profile's, in metres. All that is "in the world" is in the world's unit. Bodies and joints have
// the indices that they have in the profile, and a pose has a frame for every bone of the bound skeleton.
namespace ragsmith {

/// The rotation of `worldFromModel` for a planar character that is drawn with a negative X scale. In the plane, half a
/// turn about Y is that mirror image, so shapes and limits are mirrored with it.
inline constexpr Quat planarFlip{0, 0, 1, 0};

/// How a dying figure loses its balance. Spins and times are for a 1.8 m character. Each is from 0 to 100.
struct CollapseSettings {
    float buckleSpin = 10;     ///< rad/s that a leg joint would get if its two bodies were free.
    float leanSpin = 0.4F;     ///< rad/s of the whole figure about its feet.
    float keelSpin = 1.5F;     ///< Likewise, of a creature that ends on its side.
    float slump = 1;           ///< Multiplies the drop of a humanoid's head, trunk and arms.
    float stumble = 0.5F;      ///< The share of the buckling that a figure gets if it is already moving.
    float slackGrip = 0.15F;   ///< The share of its friction that a landed body keeps while the figure sinks.
    float slackJoints = 0.3F;  ///< Likewise of a joint's.
    float longestSlack = 1.2F; ///< Seconds.
    float hardestPress = 0.6F; ///< Gravities with which a propped figure is pressed over. Under the floor's friction.
    float longestPress = 1.5F; ///< Seconds. A shape such as a huge head may leave no lower way to lie.
};

struct RagdollOptions {
    float scale = 1;          ///< The character's size over the profile's. Masses stay as authored.
    float unitsPerMetre = 1;  ///< 100 for a world in centimetres.
    int collisionGroup = 1;   ///< As for `addRigidBody`. Limbs meet each other only if the mask holds the group.
    int collisionMask = -1;   ///< Likewise.
    void* userData = nullptr; ///< The user pointer of every Bullet body and constraint.
    CollapseSettings collapse{};
};

/// The struck point gains at most 10 m/s on the figure as a whole. The rest of the impulse passes to the bodies toward
/// the root, and from there to all of the figure alike. What a loose or severed part cannot take is dropped.
struct Blow {
    Vec3 impulse{0};           ///< Kilograms times speed, in the world.
    int body = none;           ///< With none, head, chest and pelvis share it. The root stands in for those missing.
    std::optional<Vec3> point; ///< In the world, on `body`. Otherwise its centre of mass.
};

/// Throws the bodies away from a point, light ones faster than the figure as a whole.
struct Blast {
    Vec3 center{0};  ///< In the world, as are the others.
    float speed = 0; ///< At the centre. It falls evenly to nothing at `radius`.
    float radius = 1;

    Vec3 velocityAt(const Vec3& point) const;
};

/// Any of the behaviours.
class Behaviours {
public:
    Behaviours() = default;
    Behaviours(std::initializer_list<Behaviour> some) {
        for (const Behaviour one : some) {
            add(one);
        }
    }

    void add(Behaviour one) { bits_ |= 1U << unsigned(one); }
    bool has(Behaviour one) const { return (bits_ >> unsigned(one) & 1U) != 0; }
    bool any() const { return bits_ != 0; }

private:
    uint32_t bits_ = 0;
};

/// Whether a figure has the limbs for a behaviour. If not, the error says what it lacks.
Result<> canDo(const RagdollDef& def, Behaviour behaviour);

/// How far a character with behaviours has come. Later releases may add to these.
enum class Posture {
    Led,        ///< The animation moves its root, as with no behaviours.
    Standing,   ///< On its own feet.
    Staggering, ///< Stepping, to find its balance.
    Falling,    ///< It has lost that, and is no longer alive.
    Down,
};

/// Where the animation leaves off, or begins to drive the ragdoll.
struct HandOver {
    std::span<const Transform> pose;        ///< In model space.
    std::span<const Transform> earlierPose; ///< Gives each body its velocity. Empty: the limbs are still.
    float secondsEarlier = 1.0F / 60;       ///< Negative where that pose lies ahead.
    Transform worldFromModel;               ///< Applied after `scale` and `unitsPerMetre`.
    Vec3 velocity{0};                       ///< In the world: the character's own, on top of what the poses hold.
    Vec3 spin{0};                           ///< Likewise, in rad/s about the model's origin.
    std::optional<Blow> blow;
    bool collapse = true; ///< Nudges the figure off balance, so that it does not stay standing, sitting or kneeling.
    uint32_t seed = 0;    ///< Picks the nudge.

    /// `Limp` is dead at once. Otherwise the character lives, with this for the root and each chain that has no
    /// `control`.
    Control control = Control::Limp;

    /// Poses that lie further apart than a figure can move are a jump in the animation, which gives no velocity. This
    /// is how the root was moving in the poses just before, in model space. It stands in for a jump, and lets smaller
    /// ones be told from motion. Give it where the poses themselves travel at over 13 m/s.
    std::optional<Vec3> usualVelocity;

    Behaviours behaviours{}; ///< As for `Ragdoll::setBehaviours`. `seed` also varies them.
};

/// A body has struck something that is no part of its ragdoll.
struct ImpactEvent {
    int body = none;
    const btCollisionObject* other = nullptr;
    Vec3 point{0};     ///< In the world.
    Vec3 normal{0};    ///< From `other` toward the body.
    float speed = 0;   ///< At which they met, along the normal.
    float impulse = 0; ///< Kilograms times speed, along the normal. Estimated where they are still closing.
};

/// A joint has been severed, has passed its break force, or its constraint was disabled. It is whole again at the next
/// activation.
struct BreakEvent {
    int joint = none;
};

/// The ragdoll has come to rest. It comes again if the ragdoll is disturbed and settles.
struct RestEvent {};

using RagdollEvent = std::variant<ImpactEvent, BreakEvent, RestEvent>;

/// One character's bodies and joints. They are made at once, and are in a world only while the ragdoll is active.
class Ragdoll {
public:
    /// Fails where a size in `options` is not a number above 0, or a setting is out of range.
    static Result<Ragdoll> create(std::shared_ptr<const RagdollDef> def, const RagdollOptions& options = {});

    /// What was moved from is not active. It may be deactivated, assigned to and destroyed, and nothing else.
    Ragdoll(Ragdoll&&) noexcept;
    Ragdoll& operator=(Ragdoll&&) noexcept;
    ~Ragdoll();

    /// Enters the world in exactly the given pose, leaving any world that it was in. The world must outlive its stay.
    /// A pose of the wrong length, or a value that is not finite, is an error and changes nothing.
    Result<> activate(btDiscreteDynamicsWorld& world, const HandOver& handOver);
    void deactivate();
    bool active() const;

    /// Each wakes the ragdoll and weakens the drives near what it hits; an animated body does not yield. They fail as
    /// `activate` does, and while the ragdoll is not active.
    Result<> strike(const Blow& blow);
    Result<> blast(const Blast& blast);

    /// Adds a velocity to every simulated body, and weakens nothing. It fails as `strike` does.
    Result<> push(const Vec3& velocity);

    /// For a living character whose root is powered. Those that it `canDo` act until it is down and has stopped moving,
    /// also through `die`. With any of them, it falls and dies once it has lost its balance or its ground.
    void setBehaviours(Behaviours behaviours);
    Posture posture() const;

    /// Before each step of the world, with the step's `seconds`: where the animation is at its end. The pose is in
    /// model space. It fails as `activate` does, and does nothing once the muscles have let go.
    Result<> animate(std::span<const Transform> pose, const Transform& worldFromModel, float seconds);

    /// A `part` is a chain, or else a body or its joint; an empty name is every body. A chain never holds the root
    /// body, whose drive draws it to the animation's. `weight` is how much of the simulation is drawn. Both fail for an
    /// unknown name, and change only a ragdoll that is alive.
    Result<> setControl(std::string_view part, Control control, float weight = 1, float fadeSeconds = 0);
    Result<> setDrive(std::string_view part, std::string_view drive);

    /// Carries the ragdoll elsewhere in the world, with its motion and its animation, as for a respawn. After a
    /// jump in `animate`, a powered figure would glide there. It fails as `strike` does.
    Result<> teleport(const Transform& newFromOld);

    /// Lets go of a prop that has no joint, until the next activation. Any other body is left as it is.
    void drop(int body);

    /// Cuts a joint or an extra joint until the next activation. A body's name stands for its joint. What hung from it
    /// goes limp. It fails for any other name, and while the ragdoll is not active.
    Result<> sever(std::string_view name);

    /// Per extra joint, for `applyHolds`: 1, which fades to 0 in `animate` once the joint is cut. Empty while it is not
    /// active.
    std::span<const float> holds() const;

    /// As of the last pose that was read. Empty while it is whole. The first piece has the root body.
    std::span<const SkinPiece> skinPieces() const;

    /// Frees the root, starts the collapse, and lets the muscles go over their curves. Go on animating meanwhile.
    void die();
    bool alive() const;

    /// Alive, or dead with muscles that have not yet let go. While this holds, it needs `animate`.
    bool following() const;

    /// Whether the animation alone moves the body. It is then immovable in Bullet.
    bool isAnimated(int body) const;

    /// The share of its drive that the body's joint has now, after hits and dying. 0 if it is limp.
    float tone(int body) const;

    /// Writes every bone's frame in the world, for drawing: in a world with a fixed step it is interpolated, to the
    /// same moment as Bullet's motion states. A pose of the wrong length is an error, and is left as it is.
    Result<> readPose(std::span<Transform> pose);

    /// Likewise in model space, and returns the `worldFromModel` that goes with the frames. That has the hand-over's
    /// rotation and has moved as far as the root body has.
    Result<Transform> readModelPose(std::span<Transform> pose);

    /// In the world, around all shapes as they are drawn and the profile's `bounds_padding`.
    Bounds bounds() const;

    /// The events since the last call, oldest first. They last until the world next steps. Past 64, impacts are lost.
    std::span<const RagdollEvent> takeEvents();

    /// How long every body has stayed under 0.05 m/s and 0.3 rad/s, or what matches those at its size.
    float secondsStill() const;

    /// True from 0.5 s of that, or longer for a giant, once the muscles have let go.
    bool atRest() const;

    /// `none`, or the body whose state ceased to be finite. The ragdoll is then frozen in its last finite pose, dead
    /// and touching nothing, until the next activation.
    int failedBody() const;

    /// What was bound, with its names and indices: less the shapes for queries only, and with grips in the `bind`s.
    const Assembly& profile() const;

    /// A Bullet body's frame is its centre of mass and principal axes. By name, null where there is no such name.
    ///
    /// Between steps, a caller may push, move, pin and wake a body, set its material and user data, and tie it with a
    /// constraint of its own. It may disable a joint. It may remove a body from the world once the body's joints are
    /// disabled; the bone stays where it was, until the next activation brings all back. It must not delete either,
    /// remove a joint, change a body's shape, or add a body to a world other than the one that the ragdoll is active
    /// in.
    btRigidBody& rigidBody(int body);
    btRigidBody* rigidBody(std::string_view name);
    btTypedConstraint& constraint(int joint);
    btTypedConstraint* constraint(std::string_view name);

    /// The index of what a ray or a contact has met, or `none` if that is no body of this ragdoll.
    int bodyIndex(const btCollisionObject& object) const;

    /// Where a body's `bind` frame is in the world, as last simulated.
    Transform bodyFrame(int body) const;

    /// How far a joint has given: the distance in the world between its two pivots, and the angle. Zero once broken.
    float jointGap(int joint) const;
    float degreesPastLimit(int joint) const;

private:
    struct State;
    explicit Ragdoll(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace ragsmith
