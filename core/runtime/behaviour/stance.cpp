// How a balancing figure holds its hips, its legs and the rest of its body.
#include "core/runtime/behaviour/balance.h"

namespace ragsmith {
namespace {

// Lengths and times are a human's.
constexpr float heightRate = 8.52F;     ///< rad/s.
constexpr float dropHaste = 5.35F;      ///< The share by which that is faster, for each metre that it steps down.
constexpr float hipLeash = 0.0641F;     ///< Metres between the hips and where they are to be.
constexpr float foresight = 0.124F;     ///< Seconds by which the hips sink before a leg runs out.
constexpr float leastBearing = 0.04F;   ///< The share of its weight under which a foot is leaving the ground.
constexpr float firmSeconds = 0.011F;   ///< Over which a foot's load is smoothed.
constexpr float longestSlide = 0.0227F; ///< Metres that a foot is drawn back.
constexpr float gropingSpeed = 0.206F;  ///< m/s.
constexpr float steppingYaw = 0.292F;   ///< The share of a turn that one foot resists. More would spin it.

constexpr float leastSlope = 0.05F; ///< Radians, as is the next.
constexpr float mostGive = 0.4F;
constexpr float giveFade = 0.5F; ///< rad/s.

// Shares of a leg's length, by which it bends.
constexpr float alarmCrouch = 0.012F;
constexpr float weakCrouch = 0.12F;
constexpr float landingBend = 0.00781F;
constexpr float deepestLunge = 0.384F;

constexpr float plantedLoad = 0.0574F; ///< The share of its weight that a foot must bear not to skim.
constexpr Effort swingEffort{.hertz = 11.7F, .torque = 0.208F};
constexpr Effort liftingEffort{.hertz = swingEffort.hertz, .torque = 0.114F}; ///< More would throw the body up.
constexpr Effort swingFootEffort{.hertz = 8, .torque = 0.03F};
constexpr Effort stanceEffort{.hertz = 2.5F, .torque = 0.35F};
constexpr Effort stanceFootEffort{.hertz = 20, .torque = 0.0455F};
constexpr Effort trunkEffort{.hertz = 3.5F, .torque = 0.25F};
constexpr Effort neckEffort{.hertz = 3, .torque = 0.025F};
constexpr Effort armEffort{.hertz = 2.2F, .torque = 0.025F};

} // namespace

/// How far the hips' goal is above where both legs reach their ground, as bent as they should be.
float Balance::sinkOf(const Moment& now) const {
    const Bearing& bearing = now.bearing;
    const Transform pelvis = wantedPelvis(bearing);
    float sink = -INFINITY;
    for (const int index : {0, 1}) {
        const Limb& leg = bearing.physique.legs[index];
        const auto animated = [&](int body, const Vec3& point) {
            return bearing.senses.bodies[body].animated * (inverse(bearing.def.assembly.bodies[body].bind) * point);
        };
        const float wanted = asAnimated_ ? bearing.heightOf(animated(leg.top, leg.root) - animated(leg.last, leg.tip))
                                         : (leg.root.y - leg.tip.y) * (1 - alarmCrouch);
        const Vec3 hip = pelvis * (inverse(bearing.def.assembly.bodies[0].bind) * leg.root);
        Vec3 way = hip - bearing.carried(leg.last, leg.tip) + now.feet[index].frame.position - planted_[index];
        const Vec3 soon = way + bearing.level(bearing.velocity) * (foresight * bearing.scale.time());
        way = glm::length(soon) > glm::length(way) ? soon : way;
        if (step_ && step_->leg == index) {
            const Sole& sole = bearing.physique.soles[index];
            const Vec3 ankle = step_->to * (inverse(bearing.def.assembly.bodies[leg.last].bind * sole.frame) * leg.tip);
            const float late = std::max(0.0F, step_->time / step_->duration - 1);
            way =
                hip +
                bearing.level(bearing.velocity) * std::max(0.0F, step_->duration - step_->time) * bearing.scale.time() -
                ankle + bearing.up * (leg.length * (landingBend + 0.1F * late));
        }
        const float longest = straightest * leg.length;
        const float reaches =
            std::sqrt(std::max(0.0F, longest * longest - glm::dot(bearing.level(way), bearing.level(way))));
        const float bent = wanted - leg.length * (alarmCrouch * alarm_ + weakCrouch * weakness_);
        sink = std::max(sink, bearing.heightOf(way) - std::min(bent, std::max(reaches, longest * (1 - deepestLunge))));
    }
    return sink;
}

/// How far the foot that steps will land below the other.
float Balance::dropOf(const Moment& now) const {
    return step_ ? std::max(0.0F, now.bearing.heightOf(now.feet[1 - step_->leg].frame.position - step_->to.position))
                 : 0;
}

/// Radians: the slope under a foot, or that down to the other. Under load, a real ankle bends so much further.
float Balance::unevennessUnder(const Moment& now, int leg) const {
    const Bearing& bearing = now.bearing;
    const Limb& limb = bearing.physique.legs[leg];
    const std::optional<Touch>& touch = bearing.senses.bodies[limb.last].touch;
    const float level = touch && bearing.heightOf(touch->normal) > 0.7F ? bearing.heightOf(touch->normal) : 1;
    const float slope = std::max(std::acos(std::min(level, 1.0F)), 2 * dropOf(now) / limb.length);
    return slope < leastSlope ? 0 : std::min(slope, mostGive);
}

void Balance::carryHips(float seconds, const Moment& now) {
    const Bearing& bearing = now.bearing;
    const float rate = heightRate * bearing.scale.spin() * (1 + dropHaste * dropOf(now) / bearing.scale.length);
    const float hardest = 0.6F * bearing.gravity;
    hipRise_ += std::clamp(-rate * (rate * sinkOf(now) + 2 * hipRise_), -hardest, hardest) * seconds;
    const float actual = bearing.heightOf(bearing.hips());
    const float leash = hipLeash * bearing.scale.length;
    // Legs that bent faster than the body can drop would leave the ground.
    const int bearer = shares_[0] > shares_[1] ? 0 : 1;
    if (loads_[bearer] < leastBearing * bearing.mass * bearing.gravity) {
        hipRise_ = std::max(hipRise_, bearing.heightOf(bearing.velocity));
        hipHeight_ = std::max(hipHeight_, actual);
    }
    hipHeight_ = std::clamp(hipHeight_ + (hipRise_ + bearing.heightOf(bearing.groundVelocity)) * seconds,
                            actual - leash, actual + leash);
    for (const int leg : {0, 1}) {
        const float load = bearing.loadOn(bearing.physique.legs[leg]);
        const bool touch = load > plantedLoad * bearing.mass * bearing.gravity;
        const float firm = std::min(1.0F, load / (bearing.mass * bearing.gravity));
        firmness_[leg] += (firm - firmness_[leg]) * std::min(1.0F, seconds / (firmSeconds * bearing.scale.time()));
        const Vec3& sole = now.feet[leg].frame.position;
        ankleGive_[leg] =
            std::max(unevennessUnder(now, leg), ankleGive_[leg] - giveFade * seconds / bearing.scale.time());
        if (asPosed_[leg] < 1 || (step_ && step_->leg == leg)) {
            asPosed_[leg] = std::max(0.0F, asPosed_[leg] - seconds / (0.2F * bearing.scale.time()));
        }
        // A foot that has lost the ground, or only skims it, feels for it.
        const Vec3 way =
            planted_[leg] +
            (bearing.groundVelocity - bearing.up * (touch ? 0 : gropingSpeed * bearing.scale.speed())) * seconds - sole;
        const float most = longestSlide * bearing.scale.length;
        const float depth = std::clamp(bearing.heightOf(way), -3 * most, 0.0F) *
                            (touch ? std::max(0.0F, 1 - seconds / (0.05F * bearing.scale.time())) : 1);
        planted_[leg] =
            sole + (step_ && step_->leg == leg ? Vec3(0) : capped(bearing.level(way), most) + bearing.up * depth);
        loads_[leg] =
            std::min(load, glm::mix(loads_[leg], load, std::min(1.0F, seconds / (0.03F * bearing.scale.time()))));
    }
}

/// Upright and at its height, wherever it has swayed to.
Transform Balance::wantedPelvis(const Bearing& bearing) const {
    const Quat axes = axesOf(bearing, heading_);
    const Quat turn =
        asAnimated_ ? axes * glm::conjugate(axesOf(bearing, firstHeading_)) * bearing.animatedTurnOf(0) : axes;
    const Vec3 between = (bearing.physique.legs[0].root + bearing.physique.legs[1].root) / 2.0F;
    return Transform{bearing.level(bearing.hips()) + bearing.up * hipHeight_, turn} * Transform{-between} *
           bearing.def.assembly.bodies[0].bind;
}

/// The axis that a knee is to bend about: across the foot, or as the animation has it until that leg has stepped.
Vec3 Balance::kneeAxis(const Bearing& bearing, int index, const Quat& sole) const {
    const Vec3 usual = directionOr(bearing.level(sole * axisX) + glm::cross(bearing.up, heading_) * 0.5F, axisX);
    const Limb& leg = bearing.physique.legs[index];
    if (leg.middle == none || asPosed_[index] == 0) {
        return usual;
    }
    const Joint& knee = bearing.def.assembly.joints[bearing.def.bodies[leg.middle].joint];
    const Vec3 posed = axesOf(bearing, heading_) * glm::conjugate(axesOf(bearing, firstHeading_)) *
                       bearing.senses.bodies[leg.middle].animated.rotation * knee.childFrame.rotation * axisX;
    return glm::mix(usual, glm::dot(posed, usual) < 0 ? -posed : posed, asPosed_[index]);
}

void Balance::poseLegs(const Moment& now, Gestures& gestures) const {
    const Bearing& bearing = now.bearing;
    const Transform& pelvis = bearing.senses.bodies[0].frame;
    const Transform wanted = wantedPelvis(bearing);
    const Vec3 whole = toRotationVector(wanted.rotation * glm::conjugate(pelvis.rotation));
    const Vec3 error = glm::mix(bearing.level(whole), whole, step_ ? steppingYaw : 1);
    for (const int index : {0, 1}) {
        const Limb& leg = bearing.physique.legs[index];
        const bool swings = step_ && step_->leg == index;
        // A leg holds the pelvis as far as it bears weight. Otherwise the pelvis would swing the foot.
        const float borne = steps_ > 0 ? std::min(shares_[index], firmness_[index]) : shares_[index];
        const float hold = swings ? 0 : glm::smoothstep(0.1F, 0.45F, borne);
        const Vec3 hip = inverse(bearing.def.assembly.bodies[0].bind) * leg.root;
        const BodySense& root = bearing.senses.bodies[0];
        const Vec3 hipVelocity =
            root.velocity + glm::cross(root.spin, pelvis * hip - root.center) - bearing.groundVelocity;
        Transform sole{planted_[index] + bearing.up * (lean_ * bearing.scale.length * leg.side),
                       now.feet[index].frame.rotation};
        Vec3 velocity = -glm::mix(hipVelocity, bearing.level(hipVelocity) + bearing.up * hipRise_, hold);
        if (swings) {
            constexpr float soon = 0.01F;
            sole = swingingSole(now, step_->time);
            velocity +=
                (swingingSole(now, step_->time + soon).position - sole.position) / (soon * bearing.scale.time());
        }
        const Vec3 ankle =
            sole *
            (inverse(bearing.def.assembly.bodies[leg.last].bind * bearing.physique.soles[index].frame) * leg.tip);
        const Vec3 way = ankle - glm::mix(pelvis * hip, wanted * hip, hold);
        gestures.reach(bearing, leg,
                       {way, glm::cross(way, kneeAxis(bearing, index, sole.rotation)), velocity,
                        fromRotationVector(error * hold), hold},
                       !swings                ? stanceEffort
                       : bearing.touches(leg) ? liftingEffort
                                              : swingEffort);
        if (!swings) {
            const std::optional<Touch>& touch = bearing.senses.bodies[leg.last].touch;
            const Vec3 flat = touch && bearing.heightOf(touch->normal) > 0.7F ? touch->normal : bearing.up;
            sole.rotation = glm::angleAxis(-bearing.heightOf(error) * hold, flat) *
                            rotationBetween(sole.rotation * axisY, flat) * sole.rotation;
        }
        if (leg.end != none) {
            gestures.loosen(leg.end, ankleGive_[index]);
            gestures.turnTo(bearing, leg.end,
                            sole.rotation * glm::conjugate(bearing.physique.soles[index].frame.rotation),
                            swings ? swingFootEffort : stanceFootEffort);
        }
        for (int body = leg.last; body >= leg.top; body = bearing.def.bodies[body].parent) {
            gestures.grip(body);
        }
    }
}

/// The trunk and the head give to a blow, and the arms go out, and against the way that it tips.
void Balance::poseUpperBody(const Moment& now, Gestures& gestures) const {
    const Bearing& bearing = now.bearing;
    const Physique& physique = bearing.physique;
    const Quat chest = bearing.turnOf(physique.trunk.back());
    const Vec3 fold =
        glm::cross(bearing.up, heading_) * (0.25F * weakness_) - glm::cross(bearing.up, tipping_) * (0.2F * alarm_);
    for (const int body : std::span(physique.trunk).subspan(1)) {
        gestures.bend(bearing, body, fold / float(physique.trunk.size() - 1), trunkEffort);
    }
    for (const int body : physique.neck) {
        Effort effort = neckEffort;
        effort.weight = alarm_ - 0.05F;
        gestures.bend(bearing, body, fold / float(physique.neck.size()), effort);
    }
    for (const Limb& arm : physique.arms) {
        const Vec3 out = chest * axisX * arm.side;
        const Vec3 way = glm::normalize(out * 0.75F + heading_ * 0.35F - bearing.up * 0.8F - tipping_ * 0.55F);
        Effort effort = armEffort;
        effort.weight = glm::smoothstep(0.05F, 0.6F, alarm_);
        gestures.reach(
            bearing, arm,
            {.way = way * (0.88F * arm.length), .pole = -heading_ - bearing.up * 0.5F + out * 0.3F, .hold = 1}, effort);
    }
}

} // namespace ragsmith
