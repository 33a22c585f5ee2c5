#include "core/runtime/behaviour/bearing.h"

namespace ragsmith {

Bearing::Bearing(const RagdollDef& definition, const Physique& parts, const Senses& sensed, const Vec3& ground)
    : def(definition),
      physique(parts),
      senses(sensed),
      scale(def.scale),
      gravity(glm::length(senses.bodies[0].gravity)),
      up(directionOr(-senses.bodies[0].gravity, axisY)),
      groundVelocity(ground) {
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        if (const BodySense& sense = senses.bodies[body]; sense.attached) {
            const float own = def.assembly.bodies[body].mass;
            mass += own;
            center += (sense.center - senses.bodies[0].center) * own;
            velocity += sense.velocity * own;
            touching = touching || sense.touch;
        }
    }
    center = senses.bodies[0].center + center / mass;
    velocity = velocity / mass - groundVelocity;
}

Quat Bearing::turnOf(int body) const {
    return senses.bodies[body].frame.rotation * glm::conjugate(def.assembly.bodies[body].bind.rotation);
}

Quat Bearing::animatedTurnOf(int body) const {
    return senses.bodies[body].animated.rotation * glm::conjugate(def.assembly.bodies[body].bind.rotation);
}

Vec3 Bearing::carried(int body, const Vec3& point) const {
    return senses.bodies[body].frame * (inverse(def.assembly.bodies[body].bind) * point);
}

bool Bearing::touches(const Limb& limb) const {
    return senses.bodies[limb.last].touch || loadOn(limb) > 0;
}

float Bearing::loadOn(const Limb& leg) const {
    const std::optional<Touch>& own = senses.bodies[leg.last].touch;
    const std::optional<Touch>& above = senses.bodies[def.bodies[leg.last].parent].touch;
    return (own ? own->load : 0) +
           (above && leg.end != none ? above->load * std::max(0.0F, heightOf(above->normal)) : 0);
}

} // namespace ragsmith
