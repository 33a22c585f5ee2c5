#include "core/runtime/behaviour/reflexes.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float reactionSeconds = 0.0441F;
constexpr float catchFadesBy = 1; ///< Seconds on the ground, in which the arms let it down.
constexpr float guardFadesBy = 1.5F;
constexpr float armTorque = 0.06F; ///< As in `Effort`. A young adult's arms take about a third of a fall.
constexpr float legTorque = 0.03F;
constexpr float legLift = 0.45F;      ///< Radians.
constexpr float sittingBend = 0.25F;  ///< Of its length.
constexpr float legExtension = 0.9F;  ///< Of its length.
constexpr float hindLegsHold = 0.55F; ///< Seconds.

float rise(float from, float to, float value) {
    return glm::smoothstep(from, to, value);
}

float reacted(const Fall& fall) {
    return rise(reactionSeconds / 2, reactionSeconds * 1.5F, fall.time);
}

/// The axes of a body of the trunk, as model space has them, with X outward for one side.
struct Axes {
    Axes(const Bearing& bearing, int body, float side) : turn(bearing.turnOf(body)), mirror(side, 1, 1) {}

    Vec3 operator()(float out, float up, float ahead) const { return turn * (Vec3(out, up, ahead) * mirror); }

    Quat turn;
    Vec3 mirror;
};

/// With the tip at `place` from the limb's root, in lengths of the limb. Its end keeps the animated pose.
void poseLimb(const Bearing& bearing, const Limb& limb, const Vec3& place, const Vec3& pole, Effort effort,
              Gestures& gestures) {
    gestures.reach(bearing, limb, {.way = place * limb.length, .pole = pole, .hold = 1}, effort);
    if (limb.end != none) {
        effort.torque /= 8;
        gestures.bend(bearing, limb.end, Vec3(0), effort);
    }
}

/// A leg by its angles: `lift` radians ahead from hanging, and drawn in to `extension` of its length.
void poseLeg(const Bearing& bearing, const Limb& leg, float lift, float extension, float apart, const Effort& effort,
             Gestures& gestures) {
    const Axes hips(bearing, 0, leg.side);
    poseLimb(bearing, leg, glm::normalize(hips(apart, -std::cos(lift), std::sin(lift))) * extension,
             hips(0.15F, std::sin(lift), std::cos(lift)), effort, gestures);
}

void bendAll(const Bearing& bearing, std::span<const int> bodies, const Vec3& turn, const Effort& effort,
             Gestures& gestures) {
    for (const int body : bodies) {
        gestures.bend(bearing, body, turn / float(bodies.size()), effort);
    }
}

std::span<const int> spineOf(const Physique& physique) {
    return std::span(physique.trunk).subspan(1);
}

/// From -1 to 1, and never quite repeating.
float wave(float radians) {
    return 0.7F * std::sin(radians) + 0.3F * std::sin(1.618F * radians + 1);
}

/// Any joint, about the middle of its range.
Quat wriggled(const JointLimit& limit, float radians) {
    if (const auto* hinge = std::get_if<HingeLimit>(&limit)) {
        return glm::angleAxis(
            glm::radians(glm::mix(hinge->angleDeg.low, hinge->angleDeg.high, 0.45F + 0.3F * wave(radians))), axisX);
    }
    const auto* cone = std::get_if<SwingTwistLimit>(&limit);
    return cone ? fromSwingTwist({glm::radians(cone->swingDeg) * Vec2(wave(radians), wave(0.8F * radians + 2)) * 0.5F})
                : noRotation;
}

void holdPose(const Bearing& bearing, const Limb& leg, const Effort& effort, Gestures& gestures) {
    for (int body = leg.last; body >= leg.top; body = bearing.def.bodies[body].parent) {
        gestures.bend(bearing, body, Vec3(0), effort);
        gestures.grip(body);
    }
}

constexpr Effort standingEffort{.hertz = 8, .torque = 0.9F};

} // namespace

bool catchFall(const Bearing& bearing, const Fall& fall, Gestures& gestures) {
    const Physique& physique = bearing.physique;
    const float left = fall.stunned ? 0 : 1 - rise(0, catchFadesBy, fall.downFor);
    const float strength = bearing.def.assembly.reactions.catchStrength * left * left;
    const int chest = physique.trunk.back();
    const Vec3 toward = fall.ahead ? -fall.ahead->normal : -bearing.up;
    // The hands lead while it is high, and come under the shoulders as it lands.
    const float upright = std::max(0.0F, bearing.heightOf(bearing.turnOf(chest) * axisY));
    for (const Limb& arm : physique.arms) {
        const Axes axes(bearing, chest, arm.side);
        const Vec3 aim = toward + fall.way * (0.45F + 0.8F * upright);
        const float across = std::max(0.0F, -glm::dot(glm::normalize(aim), axes(1, 0, 0)));
        const Vec3 way = directionOr(aim + axes(0.3F, 0, 1.2F * across), toward);
        poseLimb(bearing, arm, way * 0.94F, axes(0.6F, -0.6F, -0.6F),
                 {.hertz = 5, .torque = armTorque, .share = strength, .weight = reacted(fall)}, gestures);
    }
    // The legs give, and so let it down. Going backward or aside, it sits.
    const Vec3 aside = bearing.level(bearing.turnOf(0) * axisX);
    const float sitting =
        std::max(-glm::dot(fall.way, glm::cross(aside, bearing.up)), std::abs(glm::dot(fall.way, aside)));
    for (const Limb& leg : physique.upright ? std::span(physique.legs) : std::span<const Limb>()) {
        const float stride = 0.2F * std::sin(fall.phase) * leg.side;
        poseLeg(bearing, leg, legLift + stride, legExtension - sittingBend * sitting, 0.12F,
                {.hertz = 1.5F, .torque = legTorque, .share = strength, .weight = reacted(fall)}, gestures);
    }
    bendAll(bearing, spineOf(physique), Vec3(0),
            {.hertz = 2, .torque = 0.1F, .share = strength, .weight = reacted(fall)}, gestures);
    return left > 0;
}

bool protectHead(const Bearing& bearing, const Fall& fall, bool withArms, Gestures& gestures) {
    const Physique& physique = bearing.physique;
    const float left = 1 - rise(0.2F, guardFadesBy, fall.downFor);
    const float strength = bearing.def.assembly.reactions.guardStrength * left * left;
    const int chest = physique.trunk.back();
    const Axes axes(bearing, chest, 1);
    // Away from the ground: the chin tucks in a fall on the back, and lifts in one on the front.
    const Vec3 away = glm::normalize((fall.ahead ? fall.ahead->normal : bearing.up) - fall.way * 0.7F);
    const Vec3 turn = glm::cross(axes(0, 1, 0), away);
    const float onBack = std::max(0.0F, glm::dot(axes(0, 0, 1), away));
    bendAll(bearing, physique.neck, turn * 0.7F,
            {.hertz = 6, .torque = 0.06F, .share = strength, .weight = reacted(fall)}, gestures);
    if (physique.upright) {
        bendAll(bearing, spineOf(physique), turn * (0.25F + 0.45F * onBack),
                {.hertz = 3, .torque = 0.2F, .share = strength, .weight = reacted(fall)}, gestures);
    }
    const Vec3 head = bearing.senses.bodies[physique.neck.back()].center;
    for (const Limb& arm : physique.arms) {
        const Axes own(bearing, chest, arm.side);
        const Vec3 place = (head - bearing.carried(arm.top, arm.root)) / arm.length + own(0.22F, 0.1F, 0.3F);
        poseLimb(
            bearing, arm, place, own(0.35F, -0.6F, 1),
            {.hertz = 4, .torque = 0.05F, .share = strength, .weight = reacted(fall) * (withArms ? 1 : fall.tumbling)},
            gestures);
    }
    return left > 0;
}

bool windmill(const Bearing& bearing, const Fall& fall, Gestures& gestures) {
    const Physique& physique = bearing.physique;
    const float angle = fall.phase + glm::two_pi<float>() * bearing.def.assembly.reactions.windmillHertz * fall.time;
    for (const Limb& arm : physique.arms) {
        const Axes axes(bearing, physique.trunk.back(), arm.side);
        const float own = arm.side > 0 ? angle : 1.07F * angle + 2.4F; // Two arms never keep time.
        poseLimb(bearing, arm,
                 glm::normalize(axes(0.75F, 0.1F + 0.7F * std::sin(own), 0.25F + 0.6F * std::cos(own))) * 0.9F,
                 axes(0, -0.7F, -0.7F), {.hertz = 4, .torque = 0.06F, .weight = fall.flying}, gestures);
    }
    for (const Limb& leg : physique.upright ? std::span(physique.legs) : std::span<const Limb>()) {
        const float own = 1.2F * angle + (leg.side > 0 ? glm::pi<float>() : 0);
        poseLeg(bearing, leg, 0.3F + 0.35F * std::sin(own), 0.83F - 0.12F * std::cos(own), 0.14F,
                {.hertz = 3, .torque = 0.12F, .weight = fall.flying}, gestures);
    }
    bendAll(bearing, spineOf(physique), Vec3(0), {.hertz = 3, .torque = 0.2F, .weight = fall.flying}, gestures);
    bendAll(bearing, physique.neck, Vec3(0), {.hertz = 3, .torque = 0.03F, .weight = fall.flying}, gestures);
    return fall.downFor == 0;
}

bool writhe(const Bearing& bearing, const Fall& fall, Gestures& gestures) {
    const RagdollDef& def = bearing.def;
    const Physique& physique = bearing.physique;
    const Reactions& settings = def.assembly.reactions;
    const float spent = std::min(1.0F, fall.downFor / std::max(settings.writheSeconds, 0.01F));
    // It slows as it weakens.
    const float angle = fall.phase + 4 * fall.downFor * (1 - 0.25F * spent);
    const auto effort = [&](float hertz, float torque) {
        return Effort{hertz, torque, settings.writheStrength * (1 - spent * spent) * (1 - spent),
                      rise(0.2F, 0.8F, fall.downFor)};
    };
    if (!physique.upright || physique.planar) {
        for (const JointDef& joint : def.joints) {
            const JointLimit& limit = def.assembly.joints[def.bodies[joint.child].joint].limit;
            gestures.setJoint(bearing, joint.child, wriggled(limit, angle + 1.3F * float(joint.child)),
                              effort(1.5F, 0.02F));
        }
        return spent < 1;
    }
    const Axes chest(bearing, physique.trunk.back(), 1);
    const Vec3 curl =
        chest(0.3F + 0.35F * wave(0.7F * angle), 0.35F * wave(0.5F * angle + 2), 0.25F * wave(0.6F * angle + 4));
    bendAll(bearing, spineOf(physique), curl, effort(1.5F, 0.13F), gestures);
    bendAll(bearing, physique.neck, chest(0.3F * wave(0.7F * angle - 1), 0.7F * wave(0.55F * angle), 0),
            effort(2, 0.012F), gestures);
    for (const Limb& leg : physique.legs) {
        const float drawn = 0.5F + 0.5F * wave(leg.side > 0 ? angle : 0.83F * angle + 2.6F);
        poseLeg(bearing, leg, 0.1F + 0.45F * drawn, 0.97F - 0.42F * drawn, 0.08F, effort(1.5F, 0.11F), gestures);
    }
    // One hand holds the belly, and the other gropes.
    const Vec3 belly =
        glm::mix(bearing.senses.bodies[0].center, bearing.senses.bodies[physique.trunk.back()].center, 0.55F);
    for (const Limb& arm : physique.arms) {
        const Axes axes(bearing, physique.trunk.back(), arm.side);
        const float grope = wave(0.6F * angle + arm.side);
        const Vec3 place =
            arm.side * std::cos(fall.phase) > 0
                ? (belly - bearing.carried(arm.top, arm.root)) / arm.length + axes(0.15F, 0.06F * grope, 0.33F)
                : axes(0.2F + 0.15F * grope, -0.25F + 0.3F * grope, 0.45F);
        poseLimb(bearing, arm, place, axes(0.8F, -0.5F, -0.3F), effort(2, 0.03F), gestures);
    }
    return spent < 1;
}

void standOnFours(const Bearing& bearing, Gestures& gestures) {
    for (const Limb& leg : bearing.physique.legs) {
        holdPose(bearing, leg, standingEffort, gestures);
    }
    bendAll(bearing, spineOf(bearing.physique), Vec3(0), standingEffort, gestures);
}

bool buckle(const Bearing& bearing, const Fall& fall, Gestures& gestures) {
    const float left = 1 - rise(0, hindLegsHold, fall.time);
    Effort effort = standingEffort;
    effort.share = 0.3F * left * left;
    for (const Limb& leg : std::span(bearing.physique.legs).last(2)) {
        holdPose(bearing, leg, effort, gestures);
    }
    return left > 0;
}

} // namespace ragsmith
