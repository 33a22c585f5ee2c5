#pragma once

#include "core/runtime/internal/collapse.h"
#include "core/runtime/ragdoll.h"

class btCollisionWorld;
class btPersistentManifold;

namespace ragsmith {

class WorldWatch;

/// What happens to a ragdoll after each step of any world: events, breaks, the collapse, the guard against tunnelling.
class PuppetWatch {
public:
    /// Keeps a reference to `puppet`.
    explicit PuppetWatch(Puppet& puppet);
    PuppetWatch(const PuppetWatch&) = delete;
    PuppetWatch& operator=(const PuppetWatch&) = delete;

    void begin(const Vec3& gravity, const HandOver& handOver);
    void noteContacts(const PuppetBody& body, const btPersistentManifold& manifold);
    void afterStep(const btCollisionWorld& world, float seconds);

    std::span<const RagdollEvent> takeEvents();
    float secondsStill() const { return stillFor_; }
    bool atRest() const { return atRest_; }

    WorldWatch* worldWatch = nullptr; ///< Set while the ragdoll is in a world.

private:
    struct BodyWatch {
        btVector3 velocity{0, 0, 0}; ///< Before the step.
        btVector3 spin{0, 0, 0};
        float quietFor = 0; ///< Seconds until it may report another impact.
    };
    struct JointWatch {
        btJointFeedback feedback;
        btVector3 load{0, 0, 0}; ///< The averaged force on the pivot.
        bool broken = false;
    };

    void report(const RagdollEvent& event);
    void watchJoint(int joint, float seconds);
    void watchRest(float seconds);

    Puppet* puppet_;
    Collapse collapse_;
    std::vector<BodyWatch> bodies_;
    std::vector<JointWatch> joints_;
    std::vector<RagdollEvent> events_; ///< Of a fixed size.
    size_t eventCount_ = 0;
    float stillFor_ = 0;
    bool atRest_ = false;
};

} // namespace ragsmith
