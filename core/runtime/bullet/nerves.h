#pragma once

#include "core/runtime/behaviour/collapse.h"
#include "core/runtime/behaviour/muscles.h"
#include "core/runtime/bullet/puppet.h"

namespace ragsmith {

/// Runs a ragdoll's behaviours: tells them what its bodies are doing, and carries out their orders.
class Nerves {
public:
    /// Keeps a reference to `puppet`.
    Nerves(Puppet& puppet, const CollapseSettings& collapse);

    /// Once the bodies are in the hand-over's pose.
    void begin(const Vec3& gravity, const HandOver& handOver);
    void die(const Vec3& gravity);

    /// Gives the bodies back to physics alone.
    void letGo();

    /// As those of `Muscles`.
    void aim(std::span<const Transform> pose, const Transform& worldFromModel, float seconds, float lag);
    void blend(std::span<Transform> frames);

    /// A point at which something has borne the figure in this step.
    void noteSupport(const Vec3& point);

    void noteBlow(float /*speed*/) {}
    void setBehaviours(Behaviours /*behaviours*/) {}
    Posture posture() const { return Posture::Led; }

    /// After each step.
    void advance(float seconds);

    /// Call `steer` after changing them.
    Muscles& muscles() { return muscles_; }
    void steer(float seconds = 0);

private:
    const Senses& sense();
    void beginCollapse(const Vec3& gravity);
    void obeyBodyOrders();
    void obeyNudges();
    void obeySlack();

    Puppet* puppet_;
    Muscles muscles_;
    Collapse collapse_;
    std::optional<uint32_t> collapseSeed_; ///< Empty if the hand-over wants no collapse.
    Senses senses_;
    Orders orders_;
    Slack slack_;                  ///< As the bodies have it now.
    std::vector<float> frictions_; ///< Per body: what it had before it went slack.
};

} // namespace ragsmith
