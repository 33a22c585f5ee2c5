#pragma once

#include "core/runtime/behaviour/balance.h"
#include "core/runtime/behaviour/reflexes.h"
#include "core/runtime/ragdoll.h"

namespace ragsmith {

/// Decides which behaviours act: it leaves a figure to its animation, stands it on its feet, or sees it to the ground.
class Conduct {
public:
    /// Keeps a reference to `def`.
    explicit Conduct(const RagdollDef& def);

    void begin(Behaviours behaviours, uint32_t seed, const Senses& senses);
    void choose(Behaviours behaviours);

    /// It has something to do, now or later.
    bool active() const { return behaviours_.any(); }
    Posture posture() const { return posture_; }

    /// Its limbs would be undone by a collapse that took their friction. That ends while they still give way, or it
    /// would lie still and then slump.
    bool holdsOffCollapse() const;

    /// By the speed that a blow has given the whole figure. True if that changes its orders at once.
    bool noteBlow(float speed);

    /// The figure has been teleported.
    void move(const Transform& newFromOld);

    /// It has died, or has lost its balance.
    void beginFall();

    /// After each step while it is active. `animatedVelocity` is the root's.
    void advance(float seconds, const Senses& senses, const Vec3& animatedVelocity);

    /// Over the muscles' orders.
    void steer(Orders& orders) const;

private:
    bool has(Behaviour one) const { return behaviours_.has(one); }
    bool hasGround(const Bearing& bearing) const;
    bool hasFooting(const Bearing& bearing) const;
    bool isLedAway(const Bearing& bearing) const;
    bool lead(const Bearing& bearing);
    bool stand(float seconds, const Bearing& bearing);
    void followFall(float seconds, const Bearing& bearing);
    bool react(const Bearing& bearing);

    const RagdollDef* def_;
    Physique physique_;
    Behaviours possible_;
    Behaviours behaviours_;
    Posture posture_ = Posture::Led;
    Gestures gestures_;
    Balance balance_;
    Fall fall_;
    Vec3 groundVelocity_{0};
    Vec3 travel_{0};      ///< The animation's velocity over the ground, smoothed.
    float blow_ = 0;      ///< m/s at a human's size, of the blows of the last moment.
    bool struck_ = false; ///< Since the last step. The root's drive would soak the blow up in the next.
};

} // namespace ragsmith
