#pragma once

#include "core/runtime/behaviour/seam.h"
#include "core/runtime/rig/definition.h"

#include <span>

namespace ragsmith {

/// Ties a living ragdoll to its animation: it carries the animated bodies, aims the drives, and lets go at death.
class Muscles {
public:
    /// Keeps a reference to `def`.
    explicit Muscles(const RagdollDef& def);

    /// Once the bodies are in the hand-over's pose. With `Limp`, there is no life.
    void begin(Control control, const Senses& senses);

    /// The next `steer` gives the bodies back to physics alone.
    void end() { following_ = false; }

    bool alive() const { return following_ && !deadFor_; }

    /// Alive, or not yet done with dying.
    bool following() const { return following_; }

    /// `pose` is where the animation will be in `seconds`, in the world's unit. The world is `lag` seconds behind now.
    void aim(std::span<const Transform> pose, const Transform& worldFromModel, float seconds, float lag,
             const Senses& senses, Orders& orders);

    /// Takes the animation along with bodies that have been moved.
    void move(const Transform& newFromOld);

    void setControl(int body, Control control, float weight, float fadeSeconds);
    void setDrive(int body, const Drive& drive) { muscles_[body].drive = &drive; }
    void stun(int body, float impulse);

    /// The body and all that hangs from it go limp for good.
    void lose(int top);
    void die(const Orders& standing);

    /// Lets so many seconds of simulation pass. With `lingering`, a dead figure goes on following.
    void advance(float seconds, bool lingering = false);

    /// Gives each body its order, as things stand.
    void steer(const Senses& senses, Orders& orders) const;

    /// Turns the bodies' simulated frames into those to draw.
    void blend(std::span<Transform> frames, const Senses& senses) const;

    /// The share of its drive that a body's joint has now.
    float tone(int body) const;

    /// Fills in what a behaviour needs to know of a body's muscle.
    void describe(int body, BodySense& sense) const;
    const Vec3& rootVelocity() const { return muscles_[0].inWorld.velocity; }

private:
    /// A value that goes to its goal at a steady rate.
    struct Fade {
        float value = 1;
        float goal = 1;
        float rate = 0; ///< Per second.

        void start(float to, float seconds);
        void advance(float seconds);
    };

    struct Muscle {
        Control control = Control::Limp;
        Control simulatedAs = Control::Limp; ///< It becomes `Animated` only once the weight has faded.
        bool lost = false;
        Fade weight;
        Fade power;       ///< The square root of the share of the drive that the control leaves.
        float vigour = 1; ///< The square root of the share of the drive that hits have left.
        const Drive* drive = nullptr;
        Transform animated; ///< The body's `bind` frame in the world.
        Course inWorld;     ///< Of its centre of mass.
        Course inParent;    ///< Of its joint's child frame, in the frame of its parent's mass.
    };

    void skipJump(float seconds, const Senses& senses, Orders& orders);
    void setCourses(float seconds, const Senses& senses);
    void fade(Muscle& muscle, float seconds) const;
    BodyOrder orderFor(int body, const BodySense& sense, bool parentCarried) const;

    const RagdollDef* def_;
    std::vector<Muscle> muscles_;
    std::vector<Transform> frames_;
    const Drive* stiff_;
    float span_ = 0;       ///< Seconds of the courses.
    float elapsed_ = 0;    ///< Of those.
    float jumpingFor_ = 0; ///< Seconds for which the animation has seemed to jump.
    bool following_ = false;
    std::optional<float> deadFor_; ///< Seconds at a human's size.
    float dyingSeconds_ = 0;       ///< Likewise, until the last muscle has let go.
};

} // namespace ragsmith
