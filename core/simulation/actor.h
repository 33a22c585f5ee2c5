#pragma once

#include "core/runtime/ray_hit.h"
#include "core/runtime/swinging.h"
#include "core/simulation/dice.h"
#include "core/simulation/grip.h"
#include "core/simulation/performer.h"
#include "core/simulation/stage_world.h"
#include "core/simulation/take.h"

namespace ragsmith {

/// The character on the stage. It uses the runtime as a game would, and does what events say.
class Actor {
public:
    /// Keeps a reference to the stage's world. The scenario has been fitted.
    Actor(StageWorld& stage, std::shared_ptr<const RagdollDef> def, Performer performer, const Scenario& scenario);

    /// Enters the world in the performer's pose.
    Result<> enter();

    /// Goes on from the present pose and motion with another ragdoll, and lets go of all holds.
    Result<> adopt(std::shared_ptr<const RagdollDef> def);

    /// Its names have been checked.
    void perform(const Action& action, Dice dice);

    /// Steps the world by one frame.
    void step();

    /// What has happened since the last call, with no times yet.
    std::vector<Mark> takeMarks() { return std::exchange(marks_, {}); }

    const Character& character() const { return performer_.character(); }
    const RagdollDef& def() const { return *def_; }
    Ragdoll& ragdoll() { return ragdoll_; }
    const Pose& pose() const { return pose_; }       ///< As it is drawn.
    Transform bodyFrame(int body) const;             ///< Likewise.
    const Scales& scales() const { return scales_; } ///< The clip's. The dead keep those that they died with.
    const auto& skinPieces() const { return pieces_; }
    float swingSpeed() const { return swinging_.speed(); }
    const Pose& animatedPose() const { return animated_; }
    std::optional<std::array<Vec3, 2>> grip() const;

    /// Something that an event has started is not yet over.
    bool busy() const {
        return getUpWait_ || trip_ ||
               (ragdoll_.alive() && (performer_.busy() || ragdoll_.posture() == Posture::Staggering));
    }

private:
    struct Wound {
        int bone = none;
        Vec3 point{0}; ///< In that bone's frame, a hand's thickness outside the body.
    };

    void apply(const event::Hit& hit, Dice& dice);
    void apply(const event::Blast& blast, Dice& dice);
    void apply(const event::Push& push, Dice& dice);
    void apply(const event::Die& die);
    void apply(const event::SetChain& change);
    void apply(const event::Reach& reach);
    void apply(const event::Trip& trip);
    void apply(const event::GetUp& getUp);
    void apply(const event::Grab& grab);
    void apply(const event::Pull& pull);
    void apply(const event::Release& release);
    void apply(const event::Pin& pin);
    void apply(const event::Gravity& gravity);
    void apply(const event::Sever& sever);

    Result<> draw(Ragdoll& ragdoll, float seconds);
    Result<> activate(Ragdoll& ragdoll, HandOver handOver);
    Vec3 usualVelocity() const;
    RayHit aim(int body, const Vec3& point, const Vec3& direction, const Vec3& miss = Vec3(0)) const;
    Wound woundAt(const RayHit& hit, const Vec3& direction) const;
    void push(int body, const Vec3& point, const Vec3& impulse);
    void changeChain(const event::SetChain& change);
    void powerAnimatedBodies();
    void keepUp();
    void loosenRoot();
    bool fallen() const { return !ragdoll_.alive() || ragdoll_.tone(0) == 0; }
    void getUp();
    void dropProps();
    float weight() const;

    /// As it is, or for a planar character its part in the plane.
    Vec3 inPlane(const Vec3& v) const { return def_->assembly.planar ? v * Vec3(1, 1, 0) : v; }

    StageWorld* stage_;
    std::shared_ptr<const RagdollDef> def_;
    Performer performer_;
    Ragdoll ragdoll_;
    Swinging swinging_;
    Vec3 forward_;
    HandOver life_;                        ///< How the present life began, less its poses.
    std::vector<event::SetChain> changes_; ///< In that life.
    Pose pose_;
    Pose unswung_;
    Pose animated_;
    std::shared_ptr<const std::vector<SkinPiece>> pieces_;
    Scales scales_;
    std::optional<Wound> wound_;
    std::optional<Grip> grip_;
    std::optional<Grip> trip_;
    float tripSeconds_ = 0;          ///< That are left.
    std::optional<float> getUpWait_; ///< Seconds that it will still wait for rest.
    bool rose_ = false;              ///< It has got up, and has left its props behind.
    bool regainsPower_ = false;      ///< Once it has got up.
    bool loose_ = false;             ///< The root's drive is weak, for a hold.
    std::vector<Mark> marks_;
};

} // namespace ragsmith
