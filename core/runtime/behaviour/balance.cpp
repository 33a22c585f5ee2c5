#include "core/runtime/behaviour/balance.h"

namespace ragsmith {
namespace {

// Lengths and times are a human's. The gains were found by a search on the pushes of tests/bench/behaviours.cpp.
constexpr float captureGain = 1.23F;    ///< How far beyond the capture point it presses, over that point's error.
constexpr float shortOfLead = 0.0409F;  ///< Metres. From the outer edge of the leading foot there is no way back.
constexpr float soleMargin = 0.859F;    ///< The share of a sole that it presses on. At the edge, the foot would tip.
constexpr float steepestPush = 0.6F;    ///< Of the level force over the load. More would slide a foot.
constexpr float lightestLoad = 0.0716F; ///< The share of its weight that keeps a foot down.
constexpr float leanSpeed = 0.494F;     ///< m/s at which a leg lengthens, if all the weight is on the wrong one.
constexpr float leanSeconds = 0.467F;   ///< In which that fades.
constexpr float yawDamping = 0.0143F;   ///< Metres of lever on its weight, for each rad/s.
constexpr float mostUntwist = 0.022F;   ///< Likewise in all. More would spin a sole.
constexpr float yielding = 13.2F; ///< The share of its weight that it lets go of, for each metre that it is too high.
constexpr float mostYield = 0.474F;
constexpr float mostLean = 0.0154F; ///< Metres.

constexpr Vec2 smallestSole{0.02F, 0.075F}; ///< Half sizes. What a sole lacks of them, the assist makes up.
constexpr float assistReach = 0.652F;       ///< As `captureGain`, for the pressure that the assist stands in for.
constexpr float assistGain = 1.39F;
constexpr float settlingHelp = 3; ///< Times the speed that would just bring it over its feet.
constexpr float settlingSeconds = 0.6F;
constexpr float slowSway = 0.3F; ///< m/s. Over this, it must step before it gets any help.

constexpr float lowestCenter = 0.62F;  ///< Of its standing height.
constexpr float leastUpright = 0.55F;  ///< The cosine of the pelvis's tilt.
constexpr float hopelessMiss = 1.1F;   ///< Metres from its feet to the capture point.
constexpr float hopelessSpeed = 2.1F;  ///< m/s.
constexpr float longestFlight = 0.25F; ///< Seconds.

/// Just under 100 N on anyone of 75 to 100 kg, and in proportion beyond those.
float mostAssist(const Bearing& bearing) {
    return 99.5F * bearing.scale.unitsPerMetre * std::clamp(1.0F, bearing.mass / 100, bearing.mass / 75) *
           bearing.def.assembly.reactions.assist;
}

} // namespace

Quat Balance::axesOf(const Bearing& bearing, const Vec3& heading) const {
    return rotationFromAxes(glm::normalize(glm::cross(bearing.up, heading)), bearing.up);
}

void Balance::begin(const Bearing& bearing, bool asAnimated) {
    const auto headingOf = [&](const Quat& turn) {
        return directionOr(glm::cross(turn * axisX, bearing.up), anyPerpendicular(bearing.up));
    };
    const float credit = credit_;
    *this = {};
    credit_ = credit;
    asAnimated_ = asAnimated;
    asPosed_.fill(asAnimated ? 1 : 0);
    up_ = bearing.up;
    firstHeading_ = headingOf(bearing.animatedTurnOf(0));
    heading_ = headingOf(bearing.turnOf(0));
    std::array<Vec3, 2> places{};
    for (const int leg : {0, 1}) {
        const int foot = bearing.physique.legs[leg].last;
        const Transform sole = (asAnimated ? Transform{.rotation = glm::conjugate(axesOf(bearing, firstHeading_))} *
                                                 bearing.senses.bodies[foot].animated
                                           : bearing.def.assembly.bodies[foot].bind) *
                               bearing.physique.soles[leg].frame;
        places[leg] = sole.position;
        toeing_[leg] = std::atan2((sole.rotation * axisZ).x, (sole.rotation * axisZ).z);
    }
    stance_ = (places[0] - places[1]) * Vec3(1, 0, 1);
    const Moment now = momentOf(bearing);
    standingHeight_ = now.height;
    planted_ = {now.feet[0].frame.position, now.feet[1].frame.position};
    hipHeight_ = bearing.heightOf(bearing.hips());
    // An animator's pose need not have its weight over its feet.
    if (credit_ <= 0) {
        credit_ = settlingHelp * now.rate * glm::length(Footing(bearing, now.feet, now.capture).miss);
        settlingFor_ = settlingSeconds;
    }
}

void Balance::move(const Transform& newFromOld) {
    hipHeight_ += glm::dot(newFromOld * planted_[0] - planted_[0], up_);
    for (Vec3& place : planted_) {
        place = newFromOld * place;
    }
    for (Vec3* way : {&firstHeading_, &heading_, &tipping_}) {
        *way = newFromOld.rotation * *way;
    }
    if (step_) {
        step_->from = newFromOld * step_->from;
        step_->to = newFromOld * step_->to;
    }
}

Balance::Moment Balance::momentOf(const Bearing& bearing) const {
    std::array<Footprint, 2> feet;
    for (const int leg : {0, 1}) {
        const Sole& sole = bearing.physique.soles[leg];
        feet[leg] = {bearing.senses.bodies[bearing.physique.legs[leg].last].frame * sole.frame,
                     glm::max(sole.half * soleMargin,
                              smallestSole * bearing.scale.length * bearing.def.assembly.reactions.assist)};
    }
    const float height =
        std::max({bearing.heightOf(bearing.center - feet[0].frame.position),
                  bearing.heightOf(bearing.center - feet[1].frame.position), 0.1F * bearing.scale.length});
    const float rate = std::sqrt(bearing.gravity / height);
    return {bearing, feet, height, rate, bearing.center + bearing.level(bearing.velocity) / rate};
}

bool Balance::advance(float seconds, const Bearing& bearing, Gestures& gestures) {
    const float step = seconds / bearing.scale.time();
    const Moment now = momentOf(bearing);
    const std::vector<Limb>& legs = bearing.physique.legs;
    airborneFor_ = bearing.touches(legs[0]) || bearing.touches(legs[1]) ? 0 : airborneFor_ + step;
    const Vec3 miss =
        Footing(bearing, now.feet, now.capture, step_ ? 1 - step_->leg : none).miss / bearing.scale.length;
    const auto lame = [&](const Limb& leg) {
        return !bearing.senses.bodies[leg.last].attached || bearing.senses.bodies[leg.top].strength == 0;
    };
    if (now.height < lowestCenter * standingHeight_ || bearing.heightOf(bearing.turnOf(0) * axisY) < leastUpright ||
        glm::length(miss) > hopelessMiss ||
        glm::length(bearing.level(bearing.velocity)) > hopelessSpeed * bearing.scale.speed() ||
        airborneFor_ > longestFlight || std::ranges::any_of(legs, lame) || !moveFeet(step, now)) {
        return false;
    }
    const Vec3 tipping = capped(bearing.level(bearing.velocity) / (0.6F * bearing.scale.speed()), 1);
    tipping_ += (tipping - tipping_) * std::min(1.0F, step / 0.08F);
    const float alarm = std::min(1.0F, glm::length(miss) / 0.12F);
    alarm_ += (alarm - alarm_) * std::min(1.0F, step / (alarm > alarm_ ? 0.08F : 0.45F));

    const float weakness =
        std::clamp((steps_ - 2) / std::max(bearing.def.assembly.reactions.staggerSteps - 2, 1.0F), 0.0F, 1.0F);
    weakness_ += (weakness - weakness_) * std::min(1.0F, step / (weakness > weakness_ ? 0.1F : 0.5F));

    carryHips(seconds, now);
    bearWeight(step, now, gestures);
    poseLegs(now, gestures);
    poseUpperBody(now, gestures);
    return true;
}

// The legs' work is given as forces between the soles and the rest of the body. They add up to nothing, as do their
// moments, so only the ground moves the figure. The assist alone comes from outside.
void Balance::bearWeight(float seconds, const Moment& now, Gestures& gestures) {
    const Bearing& bearing = now.bearing;
    const Physique& physique = bearing.physique;
    // Legs that bore all of it would be too slow to let it down a step.
    const float above = std::max(0.0F, bearing.heightOf(bearing.hips()) - hipHeight_);
    const float load = bearing.mass * bearing.gravity *
                       (1 - std::min(mostYield, yielding * std::min(above, dropOf(now)) / bearing.scale.length));

    const int only = step_ ? 1 - step_->leg : none;
    const int lead = step_ ? only : leadingFoot(now);
    const auto placeOf = [&](int leg) {
        return (step_ && step_->leg == leg ? step_->to : now.feet[leg].frame).position;
    };
    const Vec3 middle = (placeOf(0) + placeOf(1)) / 2.0F;
    const Vec3 goal =
        lead == none ? middle : placeOf(lead) + capped(middle - placeOf(lead), shortOfLead * bearing.scale.length);
    const Footing footing(bearing, now.feet, now.capture + (now.capture - goal) * captureGain, only);
    // The legs' own stiffness shares the load too, so one is made a little longer until each bears what it should.
    const float lacking = step_ ? 0 : footing.share - firmness_[1] / std::max(firmness_[0] + firmness_[1], 0.1F);
    lean_ = std::clamp(lean_ + (lacking * leanSpeed - lean_ / (step_ ? 0.05F : leanSeconds)) * seconds, -mostLean,
                       mostLean);
    // An ankle's own damping is a foot's, and would leave the whole body twisting to and fro on it.
    const float yaw = step_ ? 0 : bearing.heightOf(bearing.senses.bodies[0].spin) / bearing.scale.spin();
    const Vec3 untwist = bearing.up * (std::clamp(-yaw * yawDamping, -mostUntwist, mostUntwist) * bearing.scale.length);
    Vec3 total(0);
    Vec3 moment(0);
    Vec3 assist(0);
    for (const int leg : {0, 1}) {
        shares_[leg] +=
            ((leg == 0 ? 1 - footing.share : footing.share) - shares_[leg]) * std::min(1.0F, seconds / 0.03F);
        if (leg == 1 - only) {
            continue;
        }
        float share = std::max(leg == 0 ? 1 - footing.share : footing.share, lightestLoad);
        const Footprint real{now.feet[leg].frame, physique.soles[leg].half * soleMargin};
        const Vec3 wanted = real.toward(footing.points[leg] - real.frame.position);
        // A foot that bears less than its share would be tipped, and shoved away.
        const float borne = std::min(1.0F, loads_[leg] / (load * share));
        const Vec3 neutral =
            real.toward(bearing.carried(physique.legs[leg].last, physique.legs[leg].tip) - real.frame.position);
        const Vec3 point = glm::mix(neutral, wanted, borne);
        const float height = std::max(bearing.heightOf(bearing.center - point), now.height / 2);
        const Vec3 force =
            (bearing.up + capped(bearing.level(bearing.center - point) / height, steepestPush) * borne) * load * share;
        gestures.press(bearing, physique.legs[leg].last, -force, point);
        const Vec3 torque = untwist * (load * share * borne);
        gestures.twist(physique.legs[leg].last, -torque);
        total += force;
        moment += glm::cross(point - bearing.center, force) + torque;
        assist += bearing.level(wanted - footing.points[leg]) * (load * share / height);
    }
    const float most = mostAssist(bearing);
    if ((lastLeg_ != none ||
         (!step_ && offFor_ == 0 && glm::length(bearing.velocity) < slowSway * bearing.scale.speed())) &&
        credit_ > 0) {
        const Vec3 help =
            capped(-Footing(bearing, now.feet, now.capture + (now.capture - goal) * assistReach, only).miss *
                       (assistGain * load / now.height),
                   most);
        credit_ -= glm::length(help) * seconds * bearing.scale.time() / bearing.mass;
        assist += help;
    }
    total += capped(assist, most);

    float trunkMass = 0;
    for (int body = 0; body < std::ssize(bearing.def.bodies); ++body) {
        const float own = bearing.def.assembly.bodies[body].mass;
        if (bearing.senses.bodies[body].attached) {
            gestures.press(bearing, physique.bearers[body], total * own / bearing.mass,
                           bearing.senses.bodies[body].center);
        }
        trunkMass += std::ranges::count(physique.trunk, body) > 0 ? own : 0;
    }
    for (const int body : physique.trunk) {
        gestures.twist(body, moment * bearing.def.assembly.bodies[body].mass / trunkMass);
    }
}

} // namespace ragsmith
