#pragma once

#include "core/runtime/bullet/impact.h"
#include "core/runtime/bullet/nerves.h"

class btCollisionWorld;
class btPersistentManifold;

namespace ragsmith {

class WorldWatch;

/// What happens to a ragdoll after each step of any world: behaviours, events, breaks, the guard against
/// tunnelling.
class PuppetWatch {
public:
    /// Keeps a reference to `puppet`.
    PuppetWatch(Puppet& puppet, const CollapseSettings& collapse);
    PuppetWatch(const PuppetWatch&) = delete;
    PuppetWatch& operator=(const PuppetWatch&) = delete;

    void begin(const btDiscreteDynamicsWorld& world, const HandOver& handOver);

    /// Once the bodies have been carried elsewhere.
    void move(const Transform& newFromOld);
    void noteContacts(const PuppetBody& body, const btPersistentManifold& manifold);
    void afterStep(const btCollisionWorld& world, float seconds);

    /// Reports the joints that have parted, and lets what hung from them go limp.
    void watchBreaks();

    /// Puts bodies and joints back as they were after the last sound step.
    void undoStep();
    void freeze(int failedBody);
    int failedBody() const { return failedBody_; }

    Puppet& puppet() const { return *puppet_; }
    Nerves& nerves() { return nerves_; }
    Muscles& muscles() { return nerves_.muscles(); }
    const Motion& motionBefore(int body) const { return bodies_[body].before; }
    bool hasStepped() const { return hasStepped_; }

    std::span<const RagdollEvent> takeEvents();
    float secondsStill() const { return stillFor_; }
    bool atRest() const { return atRest_; }

    WorldWatch* worldWatch = nullptr; ///< Set while the ragdoll is in a world.

private:
    struct BodyWatch {
        Motion before;
        float quietFor = 0; ///< Seconds until it may report another impact.
        Impact impact;
    };
    struct JointWatch {
        btJointFeedback feedback;
        btVector3 load{0, 0, 0}; ///< The averaged force on the pivot.
        bool broken = false;
    };

    void report(const RagdollEvent& event);
    void watchBody(PuppetBody& body, const btCollisionWorld& world, float seconds);
    void watchLoad(int joint, float seconds);
    void watchRest(float seconds);

    Puppet* puppet_;
    Nerves nerves_;
    std::vector<BodyWatch> bodies_;
    std::vector<JointWatch> joints_;
    std::vector<RagdollEvent> events_; ///< Of a fixed size.
    size_t eventCount_ = 0;
    int failedBody_ = none;
    float mass_ = 0;
    float stillFor_ = 0;
    bool hasStepped_ = false;
    bool atRest_ = false;
};

} // namespace ragsmith
