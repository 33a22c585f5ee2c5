#pragma once

#include "core/runtime/behaviour/collapse.h"
#include "core/runtime/behaviour/conduct.h"
#include "core/runtime/behaviour/muscles.h"
#include "core/runtime/bullet/puppet.h"

namespace ragsmith {

/// Runs a ragdoll's behaviours: tells them what its bodies are doing, and carries out their orders.
class Nerves final : private Surroundings {
public:
    /// Keeps a reference to `puppet`.
    Nerves(Puppet& puppet, const CollapseSettings& collapse);

    /// Once the bodies are in the world, in the hand-over's pose.
    void begin(const btDiscreteDynamicsWorld& world, const HandOver& handOver);
    void die();

    /// Gives the bodies back to physics alone.
    void letGo();

    /// As those of `Muscles`.
    void aim(std::span<const Transform> pose, const Transform& worldFromModel, float seconds, float lag);
    void blend(std::span<Transform> frames);

    /// Something has borne a body at a point, in this step.
    void noteSupport(int body, const Vec3& point, const btCollisionObject& other, const Vec3& normal, float impulse);

    /// As that of `Conduct`.
    void noteBlow(float speed);

    /// After each step.
    void advance(float seconds);

    /// Call `steer` after changing either.
    Muscles& muscles() { return muscles_; }
    Conduct& conduct() { return conduct_; }
    void steer();

    /// The sum of the forces that the behaviours have put on the bodies: at most, and over time.
    float mostAssist() const { return mostAssist_; }
    float assistImpulse() const { return assistImpulse_; }

private:
    std::optional<Surface> cast(const Vec3& from, const Vec3& to) const override;
    const Senses& sense();
    void behave(float seconds);
    void steerBySenses();
    void beginCollapse();
    void obeyBodyOrders();
    void obeyNudges();
    void obeySlack();

    Puppet* puppet_;
    const btDiscreteDynamicsWorld* world_ = nullptr;
    Muscles muscles_;
    Conduct conduct_;
    Collapse collapse_;
    std::optional<uint32_t> collapseSeed_; ///< Empty if the hand-over wants no collapse.
    bool collapseWaits_ = false;           ///< For the behaviours to end.
    Senses senses_;
    Orders orders_;
    Slack slack_;                               ///< As the bodies have it now.
    std::vector<float> frictions_;              ///< Per body: what it had before it went slack.
    std::vector<std::optional<Touch>> touches_; ///< With their loads as impulses.
    float mostAssist_ = 0;
    float assistImpulse_ = 0;
};

} // namespace ragsmith
