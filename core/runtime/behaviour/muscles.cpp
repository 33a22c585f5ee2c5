#include "core/runtime/behaviour/muscles.h"

#include "core/runtime/rig/jump.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float halvingBlow = 0.07F;   ///< m/s of the whole figure.
constexpr float guidingTone = 0.5F;    ///< From which a drive guides its body.
constexpr float strayDistance = 0.12F; ///< Metres.
constexpr float homingSpeed = 1;       ///< m/s.
constexpr float returnSpeed = 2;       ///< m/s at most, of the root's way back to the animation's.
constexpr float returnSpin = 8;        ///< rad/s, likewise of any joint's.
constexpr float settledGain = 1;       ///< m/s over its usual speed, under which a jump is over.
constexpr float reflexStrength = 0.4F; ///< The share that no hit takes from a behaviour.
constexpr float deathFade = 0.15F;     ///< Seconds in which a dying body comes to be drawn as it is simulated.

Transform mixed(const Transform& a, const Transform& b, float share) {
    return share == 0   ? a
           : share == 1 ? b
                        : Transform{glm::mix(a.position, b.position, share), glm::slerp(a.rotation, b.rotation, share)};
}

/// The way to a place that lies far to the body's side, and not far above it.
std::optional<Vec3> wayHome(const BodySense& body, const Vec3& place, Scale scale) {
    const Vec3 way = place - body.center;
    const Vec3 down = directionOr(body.gravity, Vec3(0));
    const Vec3 level = way - down * glm::dot(way, down);
    const float stray = strayDistance * scale.length;
    return glm::length(level) > stray && -glm::dot(way, down) < stray ? std::optional(glm::normalize(level))
                                                                      : std::nullopt;
}

bool isAttached(const Senses& senses, int body) {
    return body != 0 && senses.bodies[body].held;
}

bool guides(const Drive& drive, float share) {
    return drive.hertz > 0 && drive.strength > 0 && share > guidingTone;
}

/// How many joints lie between two bodies.
int jointsBetween(const RagdollDef& def, int a, int b) {
    int count = 0;
    for (; a != b; ++count) {
        int& later = a > b ? a : b;
        later = def.bodies[later].parent;
    }
    return count;
}

} // namespace

void Muscles::Fade::start(float to, float seconds) {
    goal = to;
    value = seconds > 0 ? value : to;
    rate = seconds > 0 ? std::abs(goal - value) / seconds : 0;
}

void Muscles::Fade::advance(float seconds) {
    const float left = goal - value;
    value = std::abs(left) <= rate * seconds ? goal : value + std::copysign(rate * seconds, left);
}

Muscles::Muscles(const RagdollDef& def)
    : def_(&def), muscles_(def.bodies.size()), frames_(def.bodies.size()), stiff_(findDrive(def.assembly, "stiff")) {
    for (int body = 1; body < std::ssize(def.bodies); ++body) {
        const bool held = def.bodies[body].joint == none;
        dyingSeconds_ = std::max(
            {dyingSeconds_, deathFade, held ? def.assembly.reactions.dropSeconds : def.bodies[body].letGo.back().x});
    }
}

void Muscles::begin(Control control, const Senses& senses) {
    following_ = control != Control::Limp;
    deadFor_.reset();
    jumpingFor_ = 0;
    if (!following_) {
        return;
    }
    const RagdollDef& def = *def_;
    for (int body = 0; body < std::ssize(muscles_); ++body) {
        const BodyDef& own = def.bodies[body];
        muscles_[body] = {.drive = findDrive(def.assembly, own.drive)};
        setControl(body, own.control.value_or(control), own.weight, 0);
        frames_[body] = senses.bodies[body].frame;
    }
    setCourses(0, senses);
}

/// From the frames of the last `aim` to `frames_`.
void Muscles::setCourses(float seconds, const Senses& senses) {
    const RagdollDef& def = *def_;
    const auto before = [&](int body) {
        return body == none ? Transform() : muscles_[body].animated * def.bodies[body].mass.bodyFromMass;
    };
    const auto after = [&](int body) {
        return body == none ? Transform() : frames_[body] * def.bodies[body].mass.bodyFromMass;
    };
    for (int body = 0; body < std::ssize(muscles_); ++body) {
        const int parent = def.bodies[body].parent;
        const Transform& joint = senses.bodies[body].jointFrame;
        const Transform from = before(body);
        const Transform to = after(body);
        muscles_[body].inWorld = Course::between(from, to, seconds);
        muscles_[body].inParent =
            Course::between(inverse(before(parent)) * from * joint, inverse(after(parent)) * to * joint, seconds);
    }
    for (size_t body = 0; body < muscles_.size(); ++body) {
        muscles_[body].animated = frames_[body];
    }
    span_ = seconds;
    elapsed_ = 0;
}

/// Where `frames_` are a jump, the animation is taken to have been there already, at its usual velocity.
void Muscles::skipJump(float seconds, const Senses& senses, Orders& orders) {
    const RagdollDef& def = *def_;
    const auto before = [&](int body) { return muscles_[body].animated; };
    const auto after = [&](int body) { return frames_[body]; };
    const auto jumpsFrom = [&](const std::optional<Vec3>& usual) { return isJump(def, before, after, seconds, usual); };
    // A game may send the animation after a body that has been thrown.
    const Vec3 own = senses.bodies[0].velocity;
    const bool first = span_ == 0;
    const Vec3 usual = first ? own : muscles_[0].inWorld.velocity;
    const bool jump = jumpsFrom(own) && jumpsFrom(first ? std::nullopt : std::optional(usual));
    // A jump's last frame may hold only a little of it.
    const float gain = glm::distance(before(0).position, after(0).position) / seconds - glm::length(usual);
    const bool goesOn = jumpingFor_ > 0 && gain > settledGain * def.scale.speed();
    if (!(jump || goesOn) || jumpingFor_ >= longestJump) {
        jumpingFor_ = 0;
        return;
    }
    jumpingFor_ += seconds;
    const auto start = [&](int body) { return Transform{-usual * seconds} * frames_[body]; };
    // What hangs from a carried body goes along, or it would be whipped.
    for (int body = 0; body < std::ssize(muscles_); ++body) {
        int top = body;
        while (!orders.bodies[top].carry && isAttached(senses, top)) {
            top = def.bodies[top].parent;
        }
        if (orders.bodies[top].carry) {
            orders.nudges.emplace_back(nudge::Shift{body, start(top) * inverse(before(top))});
        }
    }
    for (int body = 0; body < std::ssize(muscles_); ++body) {
        muscles_[body].animated = start(body);
    }
}

void Muscles::aim(std::span<const Transform> pose, const Transform& worldFromModel, float seconds, float lag,
                  const Senses& senses, Orders& orders) {
    for (size_t body = 0; body < frames_.size(); ++body) {
        frames_[body] = worldFromModel * pose[def_->bodies[body].bone];
    }
    skipJump(seconds, senses, orders);
    setCourses(seconds, senses);
    elapsed_ = -lag;
}

void Muscles::move(const Transform& newFromOld) {
    const auto moved = [&](const Course& course) {
        return Course{newFromOld * course.start, newFromOld.rotation * course.velocity,
                      newFromOld.rotation * course.spin};
    };
    for (Muscle& muscle : muscles_) {
        muscle.animated = newFromOld * muscle.animated;
        muscle.inWorld = moved(muscle.inWorld);
    }
    muscles_[0].inParent = moved(muscles_[0].inParent);
}

void Muscles::setControl(int body, Control control, float weight, float fadeSeconds) {
    Muscle& muscle = muscles_[body];
    if (muscle.lost) {
        return;
    }
    muscle.control = control;
    muscle.weight.start(control == Control::Animated ? 0 : weight, fadeSeconds);
    // Into and out of the animation, the weight's fade alone hides the change.
    if (control != Control::Animated) {
        muscle.power.start(control == Control::Limp ? 0 : 1, muscle.simulatedAs == Control::Animated ? 0 : fadeSeconds);
    }
    fade(muscle, 0);
}

void Muscles::stun(int body, float impulse) {
    const RagdollDef& def = *def_;
    const Reactions& reactions = def.assembly.reactions;
    const float halvings = reactions.stun * impulse / (def.bodies[0].limb.mass * halvingBlow * def.scale.speed());
    for (int other = 0; other < std::ssize(muscles_); ++other) {
        const float share = std::pow(reactions.stunSpread, float(jointsBetween(def, body, other)));
        muscles_[other].vigour *= std::exp2(-halvings * share / 2);
    }
}

void Muscles::lose(int top) {
    for (int body = top; body < std::ssize(muscles_) && following_; ++body) {
        if (def_->hangsFrom(body, top)) {
            setControl(body, Control::Limp, 1, 0);
            muscles_[body].lost = true;
        }
    }
}

void Muscles::die(const Orders& standing) {
    deadFor_ = 0;
    for (size_t body = 0; body < muscles_.size(); ++body) {
        Muscle& muscle = muscles_[body];
        muscle.control = Control::Powered;
        muscle.weight.start(1, standing.bodies[body].carry ? 0 : deathFade * def_->scale.time());
        muscle.power.start(body == 0 ? 0 : muscle.power.value, 0);
    }
}

void Muscles::fade(Muscle& muscle, float seconds) const {
    muscle.weight.advance(seconds);
    muscle.power.advance(seconds);
    const bool animated = muscle.control == Control::Animated && muscle.weight.value == 0;
    muscle.power = animated ? Fade() : muscle.power;
    muscle.simulatedAs = animated ? Control::Animated : muscle.power.value > 0 ? Control::Powered : Control::Limp;
    const RagdollDef& def = *def_;
    muscle.vigour =
        std::min(1.0F, muscle.vigour + seconds / (def.assembly.reactions.recoverySeconds * def.scale.time()));
}

void Muscles::advance(float seconds, bool lingering) {
    elapsed_ += seconds;
    if (deadFor_) {
        *deadFor_ += seconds / def_->scale.time();
    }
    if (deadFor_ > dyingSeconds_ && !lingering) {
        end();
    }
    for (Muscle& muscle : muscles_) {
        fade(muscle, seconds);
    }
}

float Muscles::tone(int body) const {
    const Muscle& muscle = muscles_[body];
    if (!following_) {
        return 0;
    }
    const float root = muscle.vigour * muscle.power.value;
    return root * root * (deadFor_ ? shareLeft(def_->bodies[body].letGo, *deadFor_) : 1);
}

void Muscles::describe(int body, BodySense& sense) const {
    const Muscle& muscle = muscles_[body];
    sense.carried = muscle.simulatedAs == Control::Animated;
    const float power = sense.carried ? 0 : muscle.power.value;
    sense.animated = muscle.inWorld.at(std::min(elapsed_, span_)) * inverse(def_->bodies[body].mass.bodyFromMass);
    sense.strength = power * power * glm::mix(reflexStrength, 1.0F, muscle.vigour * muscle.vigour);
}

void Muscles::steer(const Senses& senses, Orders& orders) const {
    for (int body = 0; body < std::ssize(muscles_); ++body) {
        const BodyDef& own = def_->bodies[body];
        orders.bodies[body] = following_
                                  ? orderFor(body, senses.bodies[body], body != 0 && orders.bodies[own.parent].carry)
                                  : BodyOrder{.release = own.joint == none};
    }
}

BodyOrder Muscles::orderFor(int body, const BodySense& sense, bool parentCarried) const {
    const RagdollDef& def = *def_;
    const BodyDef& own = def.bodies[body];
    const Muscle& muscle = muscles_[body];
    const bool prop = !def.isJointed(body);
    BodyOrder order{.release = prop && (!sense.inWorld || deadFor_ >= def.assembly.reactions.dropSeconds)};
    const bool attached = body == 0 || (sense.held && !order.release);

    // An animation that is no longer fed stands still.
    const float moving = elapsed_ > span_ * 1.01F ? 0 : 1;
    const float time = std::min(elapsed_, span_);
    const bool animated = muscle.simulatedAs == Control::Animated;
    if (animated && attached && (body == 0 || parentCarried)) {
        const bool fed = span_ > 0 || elapsed_ > 0; // Until then it has the hand-over's velocity.
        order.carry = Course{muscle.inWorld.at(time), fed ? muscle.inWorld.velocity * moving : sense.velocity,
                             fed ? muscle.inWorld.spin * moving : sense.spin};
    }

    // Under a simulated parent, an animated body can only be held to its pose.
    const bool rigid = animated || prop;
    const Drive& drive = rigid ? *stiff_ : *muscle.drive;
    const float share = rigid ? 1 : tone(body);
    const float rate = glm::two_pi<float>() * drive.hertz * def.scale.spin() * std::sqrt(share);
    order.guided = alive() && !order.carry && attached && guides(drive, share) && guides(*muscles_[0].drive, tone(0));
    if (const auto way = order.guided ? wayHome(sense, muscle.inWorld.at(time).position, def.scale) : std::nullopt) {
        order.homing = muscle.inWorld.velocity * moving + *way * homingSpeed * def.scale.speed();
    }
    const auto spring = [&](float inertia, float weight, float fastest) {
        return Spring{inertia * rate * rate, 2 * drive.dampingRatio * inertia * rate, drive.strength * weight * share,
                      rigid ? INFINITY : fastest};
    };
    order.aim =
        JointAim{.frame = muscle.inParent.at(time),
                 .velocity = muscle.inParent.velocity * moving,
                 .spin = muscle.inParent.spin * moving,
                 .turn = spring(own.limb.inertia, own.limb.weightTorque, returnSpin * def.scale.spin()),
                 .move = spring(own.limb.mass, own.limb.mass * def.scale.gravity(), returnSpeed * def.scale.speed()),
                 .idle = order.carry.has_value()};
    return order;
}

void Muscles::blend(std::span<Transform> frames, const Senses& senses) const {
    const std::vector<BodyDef>& bodies = def_->bodies;
    for (int body = int(frames.size()) - 1; body > 0; --body) {
        if (isAttached(senses, body)) {
            const int parent = bodies[body].parent;
            frames[body] = mixed(inverse(muscles_[parent].animated) * muscles_[body].animated,
                                 inverse(frames[parent]) * frames[body], muscles_[body].weight.value);
        }
    }
    frames[0] = mixed(muscles_[0].animated, frames[0], muscles_[0].weight.value);
    for (int body = 1; body < std::ssize(frames); ++body) {
        if (isAttached(senses, body)) {
            frames[body] = scaled(frames[bodies[body].parent] * frames[body], 1);
        }
    }
}

} // namespace ragsmith
