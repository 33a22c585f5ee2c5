#include "core/runtime/behaviour/conduct.h"

#include "core/geometry/extent.h"
#include "core/model/words.h"

#include <algorithm>
#include <utility>

namespace ragsmith {
namespace {

// At a human's size.
constexpr float upsettingBlow = 0.3F; ///< m/s.
constexpr float fellingBlow = 0.9F;   ///< Likewise, for a creature on four legs.
constexpr float blowSeconds = 0.3F;   ///< In which blows add up.
constexpr float stillTravel = 0.25F;  ///< m/s of the animation, under which it stands.
constexpr float leadingTravel = 0.5F;
constexpr float runningTravel = 2; ///< Which no step of its own can stop.
constexpr float travelSeconds = 0.15F;
constexpr float leadingTurn = 0.8F; ///< The cosine of a turn of the animation that its feet cannot follow.
constexpr float nearGround = 0.5F;  ///< Metres.
constexpr float hoverHeight = 0.1F;
constexpr float tiltOnFours = 0.85F;    ///< A cosine.
constexpr float lookAhead = 0.35F;      ///< Seconds.
constexpr float settlingSeconds = 0.2F; ///< On the ground.
constexpr float strongWrithing = 0.65F; ///< The share of its time.
constexpr float lyingSpeed = 1;         ///< m/s.
constexpr float stalledSpeed = 0.25F;
constexpr float tumblingSpeed = 2.5F;
constexpr float stunningSpeed = 9; ///< Of a landing, as from 4 m.

float approach(float value, float goal, float share) {
    return value + std::clamp(goal - value, -share, share);
}

} // namespace

Conduct::Conduct(const RagdollDef& def) : def_(&def), physique_(def), gestures_(def.bodies.size()) {
    for (size_t one = 0; one < behaviourNames.size(); ++one) {
        if (physique_.allows(Behaviour(one))) {
            possible_.add(Behaviour(one));
        }
    }
}

void Conduct::begin(Behaviours behaviours, uint32_t seed, const Senses& senses) {
    constexpr float goldenAngle = 2.39996F;
    posture_ = Posture::Led;
    behaviours_ = {};
    choose(behaviours);
    fall_ = {.phase = float(seed % 1024) * goldenAngle + 1};
    groundVelocity_ = Vec3(0);
    travel_ = senses.bodies[0].velocity;
}

void Conduct::choose(Behaviours behaviours) {
    // Blows fade only while it is active.
    if (!active()) {
        blow_ = 0;
        struck_ = false;
        balance_ = {};
    }
    behaviours_ = {};
    for (size_t one = 0; one < behaviourNames.size(); ++one) {
        if (behaviours.has(Behaviour(one)) && possible_.has(Behaviour(one))) {
            behaviours_.add(Behaviour(one));
        }
    }
    if (posture_ < Posture::Falling && !has(Behaviour::Balance)) {
        posture_ = Posture::Led;
    }
    gestures_.clear();
}

bool Conduct::holdsOffCollapse() const {
    const float writhing = has(Behaviour::Writhe) ? def_->assembly.reactions.writheSeconds * strongWrithing : 0;
    return active() && physique_.upright && fall_.downFor < std::max(writhing, settlingSeconds);
}

void Conduct::move(const Transform& newFromOld) {
    balance_.move(newFromOld);
    travel_ = newFromOld.rotation * travel_;
    fall_.way = newFromOld.rotation * fall_.way;
}

bool Conduct::noteBlow(float speed) {
    blow_ += speed / def_->scale.speed();
    balance_.noteBlow(speed);
    return !std::exchange(struck_, active() && blow_ >= upsettingBlow) && struck_ && posture_ == Posture::Led;
}

void Conduct::beginFall() {
    if (posture_ < Posture::Falling) {
        // One that has been staggering has had its moment to react.
        fall_ = {.time = posture_ == Posture::Staggering ? 0.08F : 0, .phase = fall_.phase};
        posture_ = Posture::Falling;
        gestures_.clear();
    }
}

void Conduct::advance(float seconds, const Senses& senses, const Vec3& animatedVelocity) {
    const float step = seconds / def_->scale.time();
    for (const BodySense& body : senses.bodies) {
        groundVelocity_ = body.touch && body.attached && body.touch->firm ? body.touch->velocity : groundVelocity_;
    }
    const Bearing bearing(*def_, physique_, senses, groundVelocity_);
    travel_ += (bearing.level(animatedVelocity - groundVelocity_) - travel_) * std::min(1.0F, step / travelSeconds);
    gestures_.clear();
    const auto animated = [&](const Limb& leg) { return senses.bodies[leg.top].carried; };
    if (posture_ < Posture::Falling &&
        (senses.bodies[0].strength == 0 || bearing.gravity == 0 || std::ranges::any_of(physique_.legs, animated))) {
        posture_ = Posture::Led;
    } else if (posture_ < Posture::Falling && !(lead(bearing) && stand(seconds, bearing))) {
        beginFall();
    }
    struck_ = false;
    blow_ *= std::max(0.0F, 1 - step / blowSeconds);
    if (posture_ >= Posture::Falling) {
        followFall(step, bearing);
        // With no weight there is no fall to meet.
        if (bearing.gravity == 0 || !react(bearing)) {
            behaviours_ = {};
        }
    }
}

bool Conduct::hasGround(const Bearing& bearing) const {
    float depth = 0;
    for (int body = 0; body < std::ssize(def_->bodies) && !bearing.touching; ++body) {
        const BodySense& sense = bearing.senses.bodies[body];
        depth = std::max(depth, sense.attached ? reach(def_->assembly.bodies[body], sense.frame, -bearing.up) +
                                                     bearing.heightOf(bearing.center)
                                               : 0);
    }
    return bearing.touching ||
           bearing.cast(bearing.center, bearing.center - bearing.up * (depth + nearGround * bearing.scale.length));
}

/// A foot is on the ground, or the animation holds it just above.
bool Conduct::hasFooting(const Bearing& bearing) const {
    return std::ranges::any_of(physique_.legs, [&](const Limb& leg) {
        const BodySense& foot = bearing.senses.bodies[leg.last];
        const float depth =
            reach(def_->assembly.bodies[leg.last], foot.frame, -bearing.up) + bearing.heightOf(foot.center);
        return bearing.touches(leg) ||
               bearing.cast(foot.center, foot.center - bearing.up * (depth + hoverHeight * bearing.scale.length));
    });
}

/// The animation walks off or turns round. One that comes after a figure which has staggered does not.
bool Conduct::isLedAway(const Bearing& bearing) const {
    const BodySense& root = bearing.senses.bodies[0];
    const Vec3 facing = directionOr(glm::cross(bearing.animatedTurnOf(0) * axisX, bearing.up), Vec3(0));
    return (glm::length(travel_) > leadingTravel * bearing.scale.speed() &&
            glm::dot(travel_, root.animated.position - root.frame.position) > 0) ||
           (physique_.upright && glm::dot(facing, balance_.firstHeading()) < leadingTurn);
}

/// Passes between the animation's lead and its own feet. False if it falls instead.
bool Conduct::lead(const Bearing& bearing) {
    if (posture_ == Posture::Standing && isLedAway(bearing)) {
        posture_ = Posture::Led;
    } else if (posture_ == Posture::Led) {
        const bool runs = glm::length(travel_) > runningTravel * bearing.scale.speed();
        const bool canStep = has(Behaviour::Balance) && !runs;
        if (!hasGround(bearing) || (blow_ >= upsettingBlow && !canStep)) {
            return false;
        }
        const bool still = glm::length(travel_) < stillTravel * bearing.scale.speed();
        const bool faces =
            !physique_.upright || glm::dot(bearing.turnOf(0) * axisX, bearing.animatedTurnOf(0) * axisX) > 0.98F;
        const bool settled = still && faces && hasFooting(bearing);
        if (canStep && (settled || blow_ >= upsettingBlow / 2)) {
            posture_ = Posture::Standing;
            physique_.upright ? balance_.begin(bearing, still) : void();
        }
    }
    return true;
}

/// False once it has lost its balance.
bool Conduct::stand(float seconds, const Bearing& bearing) {
    if (posture_ == Posture::Led) {
        return true;
    }
    if (!physique_.upright) {
        standOnFours(bearing, gestures_);
        return blow_ < fellingBlow && hasGround(bearing) &&
               glm::dot(bearing.turnOf(0) * axisY, bearing.animatedTurnOf(0) * axisY) > tiltOnFours;
    }
    const bool stands = balance_.advance(seconds, bearing, gestures_);
    posture_ = balance_.steady() ? Posture::Standing : Posture::Staggering;
    return stands;
}

void Conduct::followFall(float seconds, const Bearing& bearing) {
    const Scale scale = bearing.scale;
    const int chest = physique_.trunk.back();
    const BodySense& top = bearing.senses.bodies[chest];
    const float speed = glm::length(bearing.velocity) / scale.speed();
    const Vec3 way =
        bearing.level((top.velocity - groundVelocity_) / scale.speed() + bearing.turnOf(chest) * axisY * 1.5F);
    fall_.way += (capped(way, 1) - fall_.way) * std::min(1.0F, seconds / 0.05F);
    fall_.time += seconds;

    const float ahead = lookAhead * scale.time();
    const Vec3 path = top.velocity * ahead - bearing.up * (bearing.gravity * ahead * ahead / 2);
    fall_.ahead = bearing.cast(top.center, top.center + path + directionOr(path, Vec3(0)) * (0.9F * scale.length));
    const bool flying = !bearing.touching && !fall_.ahead && !hasGround(bearing);
    fall_.flying = approach(fall_.flying, flying ? 1 : 0, seconds / 0.15F);

    const bool trunkDown =
        std::ranges::any_of(physique_.trunk, [&](int body) { return bearing.senses.bodies[body].touch.has_value(); });
    fall_.tumbling =
        approach(fall_.tumbling, speed > tumblingSpeed && (trunkDown || fall_.tumbling > 0) ? 1 : 0, seconds / 0.25F);
    const float sinking = std::exchange(fall_.sinking, -bearing.heightOf(bearing.velocity) / scale.speed());
    fall_.stunned = fall_.stunned || (bearing.touching && sinking > stunningSpeed);
    // One that hangs by a pin touches nothing.
    fall_.slowFor = speed < lyingSpeed ? fall_.slowFor + seconds : 0;
    const bool stalled = (bearing.touching && speed < stalledSpeed && fall_.time > 0.6F) || fall_.slowFor > 1.5F;
    if (speed < lyingSpeed && (trunkDown || stalled || posture_ == Posture::Down)) {
        posture_ = Posture::Down;
        fall_.downFor += seconds;
    }
}

/// Later ones go over earlier ones. False once all are done.
bool Conduct::react(const Bearing& bearing) {
    bool busy = has(Behaviour::Balance) && !physique_.upright && buckle(bearing, fall_, gestures_);
    busy = (has(Behaviour::CatchFall) && catchFall(bearing, fall_, gestures_)) || busy;
    busy = (has(Behaviour::ProtectHead) && protectHead(bearing, fall_, !has(Behaviour::CatchFall), gestures_)) || busy;
    busy = (has(Behaviour::Windmill) && windmill(bearing, fall_, gestures_)) || busy;
    return (has(Behaviour::Writhe) && writhe(bearing, fall_, gestures_)) || busy;
}

void Conduct::steer(Orders& orders) const {
    if (active() && (posture_ != Posture::Led || struck_)) {
        gestures_.layOver(orders);
        if (std::optional<JointAim>& root = orders.bodies[0].aim) {
            root->turn = root->move = {};
        }
    }
}

} // namespace ragsmith
