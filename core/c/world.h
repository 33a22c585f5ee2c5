#pragma once

#include "core/base/bounds.h"
#include "core/c/calls.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <optional>
#include <vector>

namespace ragsmith::c {

class Collider;
class Figure;

// Bullet's collision groups: the host has the low 30.
inline constexpr int hostLayers = (1 << 30) - 1;
inline constexpr int looseLayer = 1 << 30;
inline constexpr int ragdollLayer = INT32_MIN;

inline int layersOrAll(uint32_t layers) {
    return (layers & hostLayers) != 0 ? int(layers & hostLayers) : hostLayers;
}

/// A tuned world, with the host's colliders. The user pointer of all in it is the `Object` that owns it.
class World final : public Object {
public:
    static constexpr const char* kind = "world";

    explicit World(float unitsPerMetre);

    btDiscreteDynamicsWorld& bullet() const { return *world_; }
    float unitsPerMetre() const { return unitsPerMetre_; }

    void step(float seconds);

    /// Wakes what lies in a box, as when its support moves or goes.
    void wake(const Bounds& box) const;

    /// Against gravity, or +Y with none.
    Vec3 up() const;

    /// The first collider of those layers under a point.
    std::optional<Vec3> groundUnder(const Vec3& point, float within, int mask) const;

    float heaviestRagdoll = 0; ///< Kilograms, of all that it has had.

    // Each enters and leaves by itself.
    std::vector<Figure*> figures;
    std::vector<Collider*> driven; ///< Those that nothing can push, while they move.

private:
    void afterSubstep(float seconds);

    float unitsPerMetre_;
    std::unique_ptr<btDiscreteDynamicsWorld> world_;
};

} // namespace ragsmith::c
