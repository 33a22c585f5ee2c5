// When and where a balancing figure steps.
#include "core/runtime/behaviour/balance.h"

namespace ragsmith {
namespace {

// Lengths are shares of a leg's, and times are a human's seconds.
constexpr float allowedMiss = 0.0268F; ///< By which the capture point may lie outside the feet.
constexpr float reactionSeconds = 0.0413F;
constexpr float shortestStance = 0.027F; ///< On both feet, between two steps.
constexpr float stepSeconds = 0.251F;
constexpr float sideStepShare = 0.782F; ///< Of those, that a step straight out to the side takes.
constexpr float climbSeconds = 0.107F;  ///< More, for each length that it goes up or down.
constexpr float weakSlowness = 0.2F;    ///< The share by which its last step is slower.
constexpr float weakShortness = 0.16F;  ///< By which that falls short.
constexpr float restedAfter = 0.6F;

// Where a foot lands.
constexpr float runaway = 0.853F;      ///< Of the pendulum's rate, since the hips sink meanwhile.
constexpr float safeSole = 0.562F;     ///< The share of a sole that it counts on.
constexpr float overshoot = -0.00524F; ///< Beyond the capture point. Just short, the weight comes onto it by itself.
constexpr float outward = 0.0167F;
constexpr float farthestFromCenter = 0.394F;
constexpr float longestStep = 0.961F;
constexpr float narrowest = 0.17F;      ///< Between two soles side by side.
constexpr float highestStep = 0.33F;    ///< Up or down.
constexpr float steepestGround = 0.75F; ///< The cosine of its slope.
constexpr float wallGap = 0.2F;
constexpr float shortfallCost = 4.3F;      ///< How much a step that falls short counts against its leg.
constexpr float replanSpeed = 1.81F;       ///< Lengths a second at which it may change its mind.
constexpr float committedSeconds = 0.115F; ///< Before it lands, in which it no longer does.

// How it gets there.
constexpr float footLift = 0.0524F;
constexpr float travelFrom = 0.0677F; ///< The shares of a step between which the foot travels.
constexpr float travelTo = 0.969F;
constexpr float arcPower = 0.923F;   ///< Under 1, it leaves and meets the ground more steeply.
constexpr float droopUntil = 0.985F; ///< The share of a step for which it allows for a hanging toe.
constexpr float toeReach = 1.16F;    ///< Of the toe, over that of the part of the sole that it presses on.
constexpr float stuckPace = 0.664F;  ///< Of its usual one, while it has not left the ground.

// The step that brings the other foot home.
constexpr float untidy = 0.183F; ///< Between that foot and its place.
constexpr float widestStance = 0.505F;
constexpr float tidyMiss = 0.119F;     ///< By which the capture point may lie short of the foot that will bear it.
constexpr float bearingShare = 0.194F; ///< Of its weight, that this foot bears first.
constexpr float tidySeconds = 0.364F;

std::array<Footprint, 2> safely(std::array<Footprint, 2> feet) {
    feet[0].half *= safeSole;
    feet[1].half *= safeSole;
    return feet;
}

} // namespace

/// Where a sole belongs, beside the other.
Vec3 Balance::homeOf(const Moment& now, int leg) const {
    const float width = std::min(1.0F, widestStance * now.bearing.physique.legs[leg].length / glm::length(stance_));
    return now.feet[1 - leg].frame.position + axesOf(now.bearing, heading_) * stance_ * (leg == 0 ? width : -width);
}

/// The foot that takes the weight, so that the other may come home. None in a tidy stance.
int Balance::leadingFoot(const Moment& now) const {
    const Bearing& bearing = now.bearing;
    const auto distance = [&](int leg) {
        return glm::length(bearing.level(now.capture - now.feet[leg].frame.position));
    };
    const float stray = glm::length(bearing.level(homeOf(now, 0) - now.feet[0].frame.position));
    return steps_ == 0 || tidied_ || stray < untidy * bearing.physique.legs[0].length ? none
           : distance(0) < distance(1)                                                ? 0
                                                                                      : 1;
}

/// The other foot can bear it for a step, or this one is about to be dragged.
bool Balance::canSpare(const Moment& now, int leg) const {
    const Bearing& bearing = now.bearing;
    const Limb& limb = bearing.physique.legs[leg];
    const float span = glm::distance(bearing.carried(limb.top, limb.root), bearing.carried(limb.last, limb.tip));
    const bool dragged = span > 0.98F * limb.length && shares_[leg] < 0.1F;
    const bool borne = loads_[1 - leg] > bearingShare * bearing.mass * bearing.gravity;
    return borne && (dragged || glm::length(Footing(bearing, safely(now.feet), now.capture, 1 - leg).miss) <
                                    tidyMiss * limb.length);
}

/// False if it needs a step that it cannot take.
bool Balance::moveFeet(float seconds, const Moment& now) {
    const Bearing& bearing = now.bearing;
    const float length = bearing.physique.legs[0].length;
    if (step_) {
        // A foot that is slow to leave the ground would be dragged.
        const bool stuck = bearing.touches(bearing.physique.legs[step_->leg]) &&
                           step_->time > 0.12F * step_->duration && step_->time < 0.5F * step_->duration;
        step_->time += stuck ? seconds * stuckPace : seconds;
        const float left = std::max(0.0F, step_->duration - step_->time);
        if (left > committedSeconds) {
            const Vec3 shift =
                reachableLanding(now, step_->leg, left, idealLanding(now, step_->leg, left)) - step_->to.position;
            const Vec3 landing = step_->to.position + capped(bearing.level(shift), replanSpeed * length * seconds);
            step_->to = findFoothold(now, step_->leg, landing).value_or(step_->to);
        }
        const Vec3 facing = glm::cross(bearing.turnOf(0) * axisX, bearing.up);
        heading_ = directionOr(bearing.level(heading_ + facing * (seconds / 0.5F)), heading_);
        const bool lands = step_->time > 0.7F * step_->duration && bearing.touches(bearing.physique.legs[step_->leg]);
        if (lands || step_->time > 1.6F * step_->duration) {
            lastLeg_ = step_->leg;
            step_.reset();
            bothDownFor_ = 0;
        }
        return true;
    }
    bothDownFor_ += seconds;
    const float miss = glm::length(Footing(bearing, now.feet, now.capture).miss);
    settlingFor_ = std::max(0.0F, settlingFor_ - seconds);
    offFor_ = miss > (settlingFor_ > 0 ? tidyMiss : allowedMiss) * length ? offFor_ + seconds : 0;
    if (offFor_ > reactionSeconds && bothDownFor_ > shortestStance) {
        return steps_ + 1 <= bearing.def.assembly.reactions.staggerSteps + 0.5F &&
               (beginStep(now, none) || miss < 0.25F * length);
    }
    const int lead = leadingFoot(now);
    if (lead != none && offFor_ == 0 && bothDownFor_ > shortestStance && canSpare(now, 1 - lead) &&
        !beginStep(now, 1 - lead)) {
        tidied_ = true;
    }
    if (!step_ && bothDownFor_ > (lead == none ? restedAfter : 2 * restedAfter)) {
        credit_ = steps_ > 0 ? 0 : credit_;
        steps_ = 0;
        lastLeg_ = none;
    }
    return true;
}

/// With the leg that serves best, or only to tidy its stance with that one. False if there is no foothold.
bool Balance::beginStep(const Moment& now, int onlyLeg) {
    const Bearing& bearing = now.bearing;
    float least = INFINITY;
    for (const int leg : {0, 1}) {
        const Vec3 way = directionOr(Footing(bearing, now.feet, now.capture).miss, Vec3(0));
        const float aside =
            std::max(0.0F, glm::dot(way, glm::cross(bearing.up, heading_)) * bearing.physique.legs[leg].side);
        const float duration =
            onlyLeg != none ? tidySeconds
                            : stepSeconds * glm::mix(1.0F, sideStepShare, aside) * (1 + weakSlowness * weakness_);
        const Vec3 ideal = idealLanding(now, leg, duration);
        const auto hold =
            leg == 1 - onlyLeg ? std::nullopt : findFoothold(now, leg, reachableLanding(now, leg, duration, ideal));
        if (!hold) {
            continue;
        }
        const float travel = glm::length(bearing.level(hold->position - now.feet[leg].frame.position));
        const float length = bearing.physique.legs[leg].length;
        const float cost = shortfallCost * glm::length(bearing.level(ideal - hold->position)) +
                           glm::length(bearing.level(ideal - now.feet[1 - leg].frame.position)) * 0.7F + travel * 0.2F +
                           (leg == lastLeg_ ? 0.2F * length : 0);
        if (cost < least && travel > 0.05F * length) {
            least = cost;
            const float climb = std::abs(bearing.heightOf(hold->position - now.feet[leg].frame.position)) / length;
            step_ = {leg, 0, duration + climbSeconds * climb, now.feet[leg].frame, *hold};
        }
    }
    tidied_ = step_ ? onlyLeg != none : tidied_;
    steps_ += !step_ ? 0 : onlyLeg != none ? 0.25F : 1;
    return step_.has_value();
}

/// Home, if that will stop it. Otherwise where the capture point will be.
Vec3 Balance::idealLanding(const Moment& now, int leg, float secondsLeft) const {
    const Bearing& bearing = now.bearing;
    const Limb& limb = bearing.physique.legs[leg];
    const Footing stance(bearing, now.feet, now.capture, 1 - leg);
    const Vec3 capture =
        stance.center() + stance.miss * std::exp(runaway * now.rate * secondsLeft * bearing.scale.time());
    std::array<Footprint, 2> homely = safely(now.feet);
    homely[leg].frame = {homeOf(now, leg), now.feet[1 - leg].frame.rotation};
    const float miss = glm::length(Footing(bearing, homely, capture).miss);
    const Vec3 beyond = directionOr(stance.miss, Vec3(0)) * (overshoot - weakShortness * weakness_) +
                        glm::cross(bearing.up, heading_) * (limb.side * outward);
    return glm::mix(homely[leg].frame.position, capture + beyond * limb.length,
                    glm::smoothstep(0.0F, 0.05F * limb.length, miss));
}

/// Within the leg's reach, and across the other leg only well ahead of it or behind.
Vec3 Balance::reachableLanding(const Moment& now, int leg, float secondsLeft, Vec3 landing) const {
    const Bearing& bearing = now.bearing;
    const Limb& limb = bearing.physique.legs[leg];
    const Vec3 other = now.feet[1 - leg].frame.position;
    const auto tether = [&](const Vec3& from, float most) {
        const Vec3 way = bearing.level(landing - from);
        landing -= way * std::max(0.0F, 1 - most * limb.length / std::max(glm::length(way), 1e-12F));
    };
    tether(bearing.center + bearing.velocity * secondsLeft * bearing.scale.time(), farthestFromCenter);
    tether(other, longestStep);
    const Vec3 out = glm::cross(bearing.up, heading_) * limb.side;
    const float clear = glm::smoothstep(0.25F, 0.55F, std::abs(glm::dot(landing - other, heading_)) / limb.length);
    const float gap = std::min(narrowest * limb.length, std::abs(stance_.x)) * (1 - 1.5F * clear);
    return landing + out * std::max(0.0F, gap - glm::dot(landing - other, out));
}

/// The sole on the ground there, or nearer where a wall or a drop is in the way.
std::optional<Transform> Balance::findFoothold(const Moment& now, int leg, const Vec3& landing) const {
    const Bearing& bearing = now.bearing;
    const float length = bearing.physique.legs[leg].length;
    const Vec3 rise = bearing.up * (highestStep * length);
    const Vec3 start = now.feet[1 - leg].frame.position;
    const Vec3 from = start + bearing.level((step_ ? step_->from : now.feet[leg].frame).position - start);
    Vec3 way = bearing.level(landing - from);
    const Vec3 gap = directionOr(way, Vec3(0)) * (wallGap * length);
    if (const auto wall = bearing.cast(from + rise, from + rise + way + gap)) {
        const Vec3 free = bearing.level(wall->point - from) - gap;
        way = glm::dot(free, way) > 0 ? free : Vec3(0);
    }
    const Quat facing = glm::angleAxis(toeing_[leg], bearing.up) * axesOf(bearing, heading_);
    const Vec3 toe = facing * axisZ * bearing.physique.soles[leg].half.y * 0.7F;
    for (const float share : {1.0F, 0.85F, 0.7F, 0.5F, 0.3F}) {
        // Heel and toe both need the same ground.
        const Vec3 place = from + way * share;
        const auto front = bearing.cast(place + toe + rise, place + toe - rise);
        const auto back = front ? bearing.cast(place - toe + rise, place - toe - rise) : std::nullopt;
        if (back && bearing.heightOf(back->normal) > steepestGround &&
            std::abs(glm::dot(front->point - back->point, back->normal)) < 0.04F * length) {
            return Transform{(front->point + back->point) / 2.0F, rotationBetween(bearing.up, back->normal) * facing};
        }
    }
    return {};
}

/// It lifts before it travels, goes round the other foot, and feels on for the ground if that is late.
Transform Balance::swingingSole(const Moment& now, float time) const {
    const Bearing& bearing = now.bearing;
    const Limb& leg = bearing.physique.legs[step_->leg];
    const float phase = time / step_->duration;
    const float along = glm::smoothstep(travelFrom, travelTo, phase);
    const Vec3 way = step_->to.position - step_->from.position;
    const float arc = std::pow(std::max(0.0F, std::sin(glm::pi<float>() * std::min(phase, 1.0F))), arcPower);
    const float climb = bearing.heightOf(way);
    const float lift = footLift * leg.length * std::clamp(glm::length(way) / (0.4F * leg.length), 0.6F, 1.2F);
    const float height = lift * arc +
                         climb * (climb > 0 ? glm::smoothstep(0.0F, 0.5F, phase) : glm::smoothstep(0.5F, 1.0F, phase)) -
                         0.3F * leg.length * std::max(0.0F, phase - 0.95F);
    // An ankle at its limit lets the toe hang.
    const Footprint& foot = now.feet[step_->leg];
    const Vec3 tilt = glm::abs(glm::conjugate(foot.frame.rotation) * (step_->to.rotation * axisY));
    const float droop = (tilt.x * foot.half.x + tilt.z * foot.half.y) * toeReach * glm::smoothstep(0.0F, 0.2F, phase) *
                        (1 - glm::smoothstep(droopUntil, droopUntil + 0.2F, phase));
    Vec3 place = step_->from.position + bearing.level(way) * along + bearing.up * (height + droop);
    const Vec3 out = glm::cross(bearing.up, heading_) * leg.side;
    const Vec3 apart = place - now.feet[1 - step_->leg].frame.position;
    const float beside = 1 - glm::smoothstep(0.25F, 0.5F, std::abs(glm::dot(apart, heading_)) / leg.length);
    place += out * (std::max(0.0F, narrowest * leg.length - glm::dot(apart, out)) * beside * std::min(1.0F, 3 * arc));
    return {place, glm::slerp(step_->from.rotation, step_->to.rotation, along)};
}

} // namespace ragsmith
