#include "core/runtime/behaviour/physique.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/geometry/extent.h"
#include "core/model/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float steepestSole = 0.5F; ///< Radians by which a foot may be fitted askew.
constexpr float soleRounding = 0.1F; ///< Radians of tilt that find a sole's edge, however round it is.

Vec3 pivotOf(const RagdollDef& def, int body) {
    return def.assembly.bodies[body].bind * def.assembly.joints[def.bodies[body].joint].childFrame.position;
}

/// `bodies` run from the top down, and may hold `none`.
std::optional<Limb> makeLimb(const RagdollDef& def, std::array<int, 3> bodies, float side) {
    const auto hangsFrom = [&](int body, int parent) {
        return body != none && def.bodies[body].joint != none && def.bodies[body].parent == parent;
    };
    if (bodies[0] == none || def.bodies[bodies[0]].joint == none) {
        return {};
    }
    Limb limb{.top = bodies[0], .last = bodies[0], .side = side, .root = pivotOf(def, bodies[0])};
    Vec3 from = limb.root;
    if (hangsFrom(bodies[1], limb.last)) {
        limb.last = bodies[1];
        if (std::holds_alternative<HingeLimit>(def.assembly.joints[def.bodies[limb.last].joint].limit)) {
            limb.middle = limb.last;
            from = pivotOf(def, limb.middle);
        }
    }
    if (hangsFrom(bodies[2], limb.last)) {
        limb.end = limb.last = bodies[2];
        limb.tip = pivotOf(def, limb.end);
    } else {
        const Body& last = def.assembly.bodies[limb.last];
        const Vec3 along = directionOr(last.bind * def.bodies[limb.last].mass.bodyFromMass.position - from, -axisY);
        limb.tip = from + along * (reach(last, last.bind, along) - glm::dot(from, along));
    }
    limb.length = glm::distance(limb.root, from) + glm::distance(from, limb.tip);
    return limb;
}

std::vector<Limb> findPair(const RagdollDef& def, const std::array<std::string, 3>& roles) {
    std::vector<Limb> limbs;
    for (const auto& [suffix, side] : {std::pair("_l", 1.0F), {"_r", -1.0F}}) {
        const auto body = [&, ending = suffix](int part) { return findRole(def, roles[part] + ending); };
        if (const auto limb = makeLimb(def, {body(0), body(1), body(2)}, side)) {
            limbs.push_back(*limb);
        }
    }
    // In a mirrored figure, the left one is on the right.
    if (limbs.size() == 2 && limbs[0].root.x < limbs[1].root.x) {
        std::swap(limbs[0], limbs[1]);
        std::swap(limbs[0].side, limbs[1].side);
    }
    return limbs;
}

/// The lowest point along a direction of model space.
Vec3 lowestOf(const Body& body, const Vec3& down) {
    const Vec3 local = glm::conjugate(body.bind.rotation) * down;
    const auto depth = [&](const Shape& shape) { return glm::dot(supportPoint(shape, local), local); };
    return body.bind * supportPoint(std::ranges::max(body.shapes, {}, depth), local);
}

Sole findSole(const RagdollDef& def, const Limb& leg) {
    const Body& foot = def.assembly.bodies[leg.last];
    const Vec3 center = foot.bind * def.bodies[leg.last].mass.bodyFromMass.position;
    // A foot settles where its centre lies lowest. A leg with no ankle stands as it is.
    Quat lie = noRotation;
    const auto height = [&](const Quat& turn) {
        return reach(foot, foot.bind, turn * -axisY) + glm::dot(center, turn * axisY);
    };
    float step = steepestSole / 4;
    while (step > 1e-3F && leg.end != none) {
        for (const Vec3& axis : {axisX, -axisX, axisZ, -axisZ}) {
            const Quat tried = glm::angleAxis(step, axis) * lie;
            lie = height(tried) < height(lie) - 1e-3F * step * def.scale.length ? tried : lie;
        }
        step *= 0.7F;
    }
    // Each side is as far as its two corners both reach.
    Bounds outer;
    Vec2 low(-INFINITY);
    Vec2 high(INFINITY);
    for (const Vec2& way : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
        const Vec3 down = glm::normalize(Vec3(way.x * soleRounding, -1, way.y * soleRounding));
        const Vec3 corner = glm::conjugate(lie) * lowestOf(foot, lie * down);
        outer.add(corner);
        for (const int axis : {0, 1}) {
            const float at = axis == 0 ? corner.x : corner.z;
            way[axis] < 0 ? low[axis] = std::max(low[axis], at) : high[axis] = std::min(high[axis], at);
        }
    }
    const Vec2 middle = (low + high) / 2.0F;
    const Transform frame{lie * Vec3(middle.x, outer.low.y, middle.y), lie};
    return {inverse(foot.bind) * frame, glm::max((high - low) / 2.0F, 0.0F), (inverse(frame) * leg.tip).y};
}

/// The bodies of a creature's leg, from the top down.
std::vector<int> legOf(const RagdollDef& def, const char* kind, const char* suffix) {
    std::vector<int> bodies;
    for (int body = 1; body < std::ssize(def.bodies); ++body) {
        const std::string& role = def.assembly.bodies[body].role;
        if (role.starts_with(kind) && role.ends_with(suffix) && def.bodies[body].joint != none) {
            bodies.push_back(body);
        }
    }
    return bodies;
}

std::vector<Limb> findFourLegs(const RagdollDef& def) {
    std::vector<Limb> legs;
    for (const char* kind : {"front_leg", "hind_leg"}) {
        for (const auto& [suffix, side] : {std::pair("_l", 1.0F), {"_r", -1.0F}}) {
            if (const std::vector<int> bodies = legOf(def, kind, suffix); !bodies.empty()) {
                legs.push_back({.top = bodies.front(), .last = bodies.back(), .side = side});
            }
        }
    }
    return legs.size() == 4 ? legs : std::vector<Limb>();
}

} // namespace

Physique::Physique(const RagdollDef& def)
    : planar(def.assembly.planar),
      legs(findPair(def, {"thigh", "shin", "foot"})),
      arms(findPair(def, {"upper_arm", "forearm", "hand"})) {
    upright = legs.size() == 2 && findRole(def, "pelvis") == 0;
    if (upright) {
        soles = {findSole(def, legs[0]), findSole(def, legs[1])};
    } else {
        legs = findFourLegs(def);
    }
    for (int body = 0; body < std::ssize(def.bodies); ++body) {
        const std::string& role = def.assembly.bodies[body].role;
        const int parent = def.bodies[body].parent;
        const bool ofTrunk = body == 0 || (def.isJointed(body) && (role.starts_with("spine") || role == "chest"));
        const bool ofLeg = std::ranges::any_of(legs, [&](const Limb& leg) {
            int above = leg.last;
            while (above > body && above != leg.top) {
                above = def.bodies[above].parent;
            }
            return above == body;
        });
        bearers.push_back(ofTrunk || ofLeg ? body : bearers[parent]);
        if (ofTrunk) {
            trunk.push_back(body);
        }
    }
    for (int body = findRole(def, "head"); body != none && def.isJointed(body) && bearers[body] != body;
         body = def.bodies[body].parent) {
        neck.insert(neck.begin(), body);
    }
}

Result<> Physique::allows(Behaviour behaviour) const {
    const char* lack = nullptr;
    if (planar && behaviour != Behaviour::Writhe) {
        lack = "it is 2D";
    } else if (behaviour == Behaviour::Balance && legs.empty()) {
        lack = "it stands on neither two legs under a pelvis nor four";
    } else if ((behaviour == Behaviour::CatchFall || behaviour == Behaviour::Windmill) && arms.empty()) {
        lack = "it has no arms";
    } else if (behaviour == Behaviour::ProtectHead && neck.empty()) {
        lack = "it has no head on a joint";
    } else if (behaviour == Behaviour::Writhe && bearers.size() < 2) {
        lack = "it has no joints";
    }
    if (lack) {
        return fail("behaviour-unsuited", {.cause = fmt::format("the character cannot do \"{}\", since {}",
                                                                behaviourNames[size_t(behaviour)], lack),
                                           .remedy = "It plays without it."});
    }
    return {};
}

} // namespace ragsmith
