#pragma once

#include "core/runtime/internal/puppet.h"

namespace ragsmith {

/// Chooses the tuned world's substeps. A slow ragdoll that is near nothing else that moves sits out those that only
/// faster ones need, and makes up the time in its next.
class Pacer {
public:
    Pacer();

    /// For each body that enters or leaves the world. Any but a ragdoll's is ignored.
    void add(btRigidBody& body);
    void remove(btRigidBody& body);

    /// The longest substep, in seconds, that every ragdoll allows.
    float longestSubstep();

    /// `next` is the length of the substep after this one, and infinite after the step's last.
    void beginSubstep(float seconds, float next);

    /// Once the islands are known: a ragdoll that something has come near takes part after all.
    void recallThoseMet(const btAlignedObjectArray<btRigidBody*>& bodies, int islandCount);

    void endSubstep(float seconds);

private:
    std::vector<Puppet*> puppets_;
    float shortest_ = 0;       ///< Of their longest substeps.
    std::vector<bool> moving_; ///< Per island.
};

} // namespace ragsmith
