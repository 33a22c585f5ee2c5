#include "core/runtime/internal/pacer.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

/// What one substep may hold, at a human's size.
struct Stride {
    float longest; ///< Seconds.
    float shortest;
    float turn;   ///< Radians of any body.
    float travel; ///< Metres of any body.
};

/// In the order of `Quality`.
constexpr std::array<Stride, 2> strides{
    {{1.0F / 60, 1.0F / 300, 0.2F, 0.04F}, {1.0F / 120, 1.0F / 720, 0.06F, 0.015F}}};

/// Errors grow with the square of a substep's motion, so only a body that moves fast needs short ones.
float longestSubstepOf(const PuppetBody& body) {
    const Stride& stride = strides[size_t(body.def->assembly.quality)];
    const Scale scale = body.def->scale;
    const float longest = stride.longest * scale.time();
    const float spin = body.getAngularVelocity().length() +
                       (body.getInvInertiaTensorWorld() * body.getTotalTorque()).length() * longest;
    const float speed = body.getLinearVelocity().length() + body.getTotalForce().length() * body.getInvMass() * longest;
    const float rate = std::max({1 / longest, spin / stride.turn, speed / (stride.travel * scale.length)});
    return std::max(1 / rate, stride.shortest * scale.time());
}

void setSittingOut(Puppet& puppet, bool out) {
    if (std::exchange(puppet.pace.sitsOut, out) == out) {
        return;
    }
    for (const auto& body : puppet.bodies) {
        body->heldState = out ? body->getActivationState() : body->heldState;
        body->forceActivationState(out ? DISABLE_SIMULATION : body->heldState);
    }
}

} // namespace

Pacer::Pacer() {
    moving_.reserve(1024);
}

void Pacer::add(btRigidBody& body) {
    if (const PuppetBody* own = PuppetBody::of(body); own && own->puppet->pace.bodiesInWorld++ == 0) {
        puppets_.push_back(own->puppet);
    }
}

void Pacer::remove(btRigidBody& body) {
    const PuppetBody* own = PuppetBody::of(body);
    if (own && body.isInWorld() && --own->puppet->pace.bodiesInWorld == 0) {
        std::erase(puppets_, own->puppet);
        own->puppet->pace = {};
    }
}

float Pacer::longestSubstep() {
    shortest_ = INFINITY;
    for (Puppet* puppet : puppets_) {
        if (Pace& pace = puppet->pace; !pace.sitsOut) {
            pace.longest = INFINITY;
            for (const auto& body : puppet->bodies) {
                pace.longest = body->isActive() ? std::min(pace.longest, longestSubstepOf(*body)) : pace.longest;
            }
        }
        shortest_ = std::min(shortest_, puppet->pace.longest);
    }
    return shortest_;
}

void Pacer::beginSubstep(float seconds, float next) {
    for (Puppet* puppet : puppets_) {
        Pace& pace = puppet->pace;
        // It takes part in the substep that ends nearest to its own.
        const bool slow = std::isfinite(pace.longest) && pace.longest > shortest_;
        setSittingOut(*puppet, slow && pace.alone && pace.owed + seconds + next / 2 <= pace.longest);
        pace.alone = true; // Until an island shows otherwise.
    }
}

void Pacer::recallThoseMet(const btAlignedObjectArray<btRigidBody*>& bodies, int islandCount) {
    if (std::ranges::none_of(puppets_, [](const Puppet* puppet) { return puppet->pace.sitsOut; })) {
        return;
    }
    moving_.assign(islandCount, false);
    for (int i = 0; i < bodies.size(); ++i) {
        if (bodies[i]->isActive() && bodies[i]->getIslandTag() >= 0) {
            moving_[bodies[i]->getIslandTag()] = true;
        }
    }
    const auto met = [&](const auto& body) {
        return body->getIslandTag() >= 0 && body->getIslandTag() < islandCount && moving_[body->getIslandTag()];
    };
    for (Puppet* puppet : puppets_) {
        if (puppet->pace.sitsOut && std::ranges::any_of(puppet->bodies, met)) {
            setSittingOut(*puppet, false);
        }
    }
}

void Pacer::endSubstep(float seconds) {
    for (Puppet* puppet : puppets_) {
        if (Pace& pace = puppet->pace; pace.sitsOut) {
            pace.owed += seconds;
        } else {
            pace.lastStep = std::exchange(pace.owed, 0.0F) + seconds;
        }
    }
}

} // namespace ragsmith
