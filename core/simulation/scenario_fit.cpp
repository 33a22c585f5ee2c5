#include "core/simulation/scenario_fit.h"

#include "core/anatomy/tables.h"
#include "core/authoring/body_edits.h"
#include "core/base/failure.h"
#include "core/base/overloaded.h"
#include "core/model/zones.h"
#include "core/runtime/rig/arguments.h"
#include "core/simulation/clip_search.h"
#include "core/simulation/dice.h"
#include "core/simulation/take.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float humanMass = 75;                     ///< Kilograms.
constexpr std::array usualSpeeds{0.0F, 1.4F, 5.0F}; ///< m/s, by gait.

bool isHumanChain(const std::string& name) {
    return !name.empty() && std::ranges::count(humanoidTable().roles, name, &RoleTemplate::chain) > 0;
}

/// The nearest that the ragdoll has to a human's body: one further down the trunk, or else its root. Any other name
/// stays, to be refused.
std::string standInFor(const Assembly& ragdoll, const std::string& name) {
    if (const int body = findBodyOrRole(ragdoll, name); body != none) {
        return ragdoll.bodies[body].name;
    }
    if (findRole(name) == nullptr) {
        return name;
    }
    constexpr std::array<std::string_view, 4> trunk{"head", "neck", "chest", "spine"};
    for (const std::string_view role : std::span(trunk).subspan(name == "head" ? 0 : 2)) {
        for (auto body = ragdoll.bodies.rbegin(); body != ragdoll.bodies.rend(); ++body) {
            if (body->role.starts_with(role)) {
                return body->name;
            }
        }
    }
    return ragdoll.bodies[0].name;
}

/// How many times harder than a person it must be struck to fly alike.
float shotScale(const RagdollDef& def) {
    return totalMass(def.assembly) / humanMass * def.scale.speed();
}

/// Likewise for a blast, which pushes on its area.
float blastScale(const RagdollDef& def) {
    return shotScale(def) / (def.scale.length * def.scale.length);
}

/// False for an action that means nothing to this ragdoll.
bool scale(Action& action, const RagdollDef& def, const Vec3& forward) {
    const Assembly& ragdoll = def.assembly;
    const float length = def.scale.length;
    const auto scalePoint = [&](std::optional<Vec3>& point) { point = point ? std::optional(*point * length) : point; };
    // A planar figure has no sides, so a direction to one of them lies along its plane.
    const auto turned = [&](const Vec3& v) {
        return ragdoll.planar ? forward * (v.z != 0 ? v.z : v.x) + axisY * v.y : v;
    };
    bool kept = true;
    std::visit(
        Overloaded{
            [&](event::Hit& hit) {
                hit.body = standInFor(ragdoll, hit.body);
                hit.scaledBy = shotScale(def);
                hit.impulse *= hit.scaledBy;
                hit.scatter *= length;
                hit.direction = turned(hit.direction);
                scalePoint(hit.point);
            },
            [&](event::Blast& blast) {
                blast = {turned(blast.offset) * length, blast.speed * def.scale.speed(), blast.radius * length,
                         blast.scatter * length, blastScale(def)};
            },
            [&](event::SetChain& change) {
                kept = findPart(def, change.chain) || !(isHumanChain(change.chain) || findRole(change.chain));
                change.fadeSeconds *= def.scale.time();
            },
            [&](event::Reach& reach) {
                kept = findChain(ragdoll, reach.chain) != none || !isHumanChain(reach.chain);
                reach.body = reach.body.empty() ? "" : standInFor(ragdoll, reach.body);
                reach.seconds *= def.scale.time();
                scalePoint(reach.point);
            },
            [&](event::Trip& trip) { trip.seconds *= def.scale.time(); },
            [&](event::Grab& grab) { grab = {standInFor(ragdoll, grab.body), grab.point * length}; },
            [&](event::Pull& pull) { pull.target = turned(pull.target) * length; },
            [&](event::Push& push) { push = {turned(push.direction), push.speed * def.scale.speed(), push.spreadDeg}; },
            [&](const event::Sever& sever) {
                kept = findSeverable(def, jointNamed(ragdoll, sever)) || !findRole(sever.joint);
            },
            [&](event::Pin& pin) {
                for (std::string& body : pin.bodies) {
                    body = standInFor(ragdoll, body);
                }
            },
            [](const OneOf<event::Die, event::GetUp, event::Release, event::Gravity> auto& /*sizeless*/) {}},
        action);
    return kept;
}

template <class Item>
Result<> checkAmong(bool known, const char* code, const char* kind, const std::string& name,
                    const std::vector<Item>& items) {
    if (known) {
        return {};
    }
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Item::name);
    return fail(code, {.cause = fmt::format("there is no {} \"{}\"", kind, name), .remedy = suggestNames(name, names)});
}

Result<> chooseClip(const Character& character, const RagdollDef& def, Scenario& scenario) {
    if (scenario.clip.empty() && scenario.gait) {
        const Gait gait = *scenario.gait;
        const Clip* clip = nullptr;
        for (int slower = int(gait); slower >= 0 && clip == nullptr; --slower) {
            clip = findGaitClip(character, Gait(slower));
        }
        if (!scenario.speed && gait != Gait::Idle && (clip == nullptr || clip != findGaitClip(character, gait))) {
            scenario.speed = usualSpeeds[size_t(gait)] * def.scale.speed();
        }
        scenario.clip = clip != nullptr ? clip->name : "";
    }
    if (scenario.clip.empty()) {
        return {};
    }
    return findClip(character, scenario.clip).and_then([&](const Clip* clip) -> Result<> {
        if (scenario.gait && !scenario.clipTime) {
            scenario.clipTime = Dice{scenario.seed}.roll() * clip->duration;
        }
        if (scenario.clipTime > clip->duration + timeOf(1)) {
            return fail("beyond-clip",
                        {.cause = fmt::format("the clip \"{}\" has no frame at {:g} s", clip->name, *scenario.clipTime),
                         .remedy = fmt::format("Choose a time from 0 to {:.2f} s.", clip->duration)});
        }
        return {};
    });
}

} // namespace

int findBodyOrRole(const Assembly& ragdoll, std::string_view name) {
    const int named = findBody(ragdoll, name);
    const auto found = std::ranges::find(ragdoll.bodies, name, &Body::role);
    return named != none || name.empty() || found == ragdoll.bodies.end() ? named : int(found - ragdoll.bodies.begin());
}

bool isSeverable(const Assembly& ragdoll, int body) {
    return findJointOfChild(ragdoll, ragdoll.bodies[body].name) != none &&
           zoneOfRole(ragdoll.bodies[body].role) != "torso";
}

std::string jointNamed(const Assembly& ragdoll, const event::Sever& sever) {
    const int body = findBodyOrRole(ragdoll, sever.joint);
    const bool ofJoint = std::ranges::count(ragdoll.joints, sever.joint, &Joint::name) > 0;
    return body == none || ofJoint ? sever.joint : ragdoll.bodies[body].name;
}

Scenario scaledTo(const RagdollDef& def, Scenario scenario) {
    if (!std::exchange(scenario.generic, false)) {
        return scenario;
    }
    const auto lasting = [&](float seconds) { return std::min(seconds * def.scale.time(), longestRun); };
    scenario.speed = scenario.speed ? std::optional(*scenario.speed * def.scale.speed()) : std::nullopt;
    scenario.drop *= def.scale.length;
    scenario.seconds = scenario.seconds ? std::optional(lasting(*scenario.seconds)) : std::nullopt;
    for (Event& event : std::exchange(scenario.events, {})) {
        if (scale(event.action, def, forwardIn(scenario, def.assembly))) {
            scenario.events.push_back({timeOf(frameAt(lasting(event.time))), event.action});
        }
    }
    capFigures(scenario);
    const bool real = std::exchange(scenario.realForces, false);
    return withForces(def, std::move(scenario), real);
}

Scenario withForces(const RagdollDef& def, Scenario scenario, bool real) {
    if (std::exchange(scenario.realForces, real) == real || scenario.generic) {
        return scenario;
    }
    const auto rescale = [real](float& figure, float& scaledBy, float scale) {
        if (scaledBy > 0) {
            figure /= std::exchange(scaledBy, real ? 1 : scale);
            figure *= scaledBy;
        }
    };
    for (Event& event : scenario.events) {
        if (auto* hit = std::get_if<event::Hit>(&event.action)) {
            rescale(hit->impulse, hit->scaledBy, shotScale(def));
        } else if (auto* blast = std::get_if<event::Blast>(&event.action)) {
            rescale(blast->speed, blast->scaledBy, blastScale(def));
        }
    }
    capFigures(scenario);
    return scenario;
}

Result<> checkNames(const Character& character, const RagdollDef& def, const Action& action) {
    const Assembly& ragdoll = def.assembly;
    const auto body = [&](const std::string& name) {
        return checkAmong(findBodyOrRole(ragdoll, name) != none, "no-such-body", "body", name, ragdoll.bodies);
    };
    const auto found = [](const auto& result) { return result.map([](const auto& /*value*/) {}); };
    return std::visit(
        Overloaded{
            [&](const event::Hit& hit) { return body(hit.body); },
            [&](const event::Die& die) { return die.clip.empty() ? Result<>() : found(findClip(character, die.clip)); },
            [&](const event::SetChain& change) {
                return found(findPart(def, change.chain)).and_then([&] {
                    return change.drive.empty() ? Result<>() : found(driveNamed(ragdoll, change.drive));
                });
            },
            [&](const event::Reach& reach) {
                return checkAmong(findChain(ragdoll, reach.chain) != none, "no-such-chain", "chain", reach.chain,
                                  ragdoll.chains)
                    .and_then([&] { return reach.body.empty() ? Result<>() : body(reach.body); });
            },
            [&](const event::GetUp& /*getUp*/) { return found(findGetUpClips(character, def)); },
            [&](const event::Sever& sever) { return found(findSeverable(def, jointNamed(ragdoll, sever))); },
            [&](const event::Grab& grab) { return body(grab.body); },
            [&](const event::Pin& pin) {
                const auto bad = std::ranges::find_if(pin.bodies, [&](const auto& name) { return !body(name); });
                return bad == pin.bodies.end() ? Result<>() : body(*bad);
            },
            [](const OneOf<event::Blast, event::Trip, event::Pull, event::Release, event::Gravity,
                           event::Push> auto& /*nameless*/) { return Result<>(); }},
        action);
}

Result<Scenario> fitScenario(const Character& character, const RagdollDef& def, const Scenario& scenario) {
    if (const Result<> valid = validateScenario(scenario); !valid) {
        return fail(valid.error());
    }
    if (scenario.flipped && !def.assembly.planar) {
        return fail("only-for-2d",
                    {.place = "/flipped", .cause = "only a 2D character can be flipped", .remedy = "Leave it out."});
    }
    Scenario fitted = scaledTo(def, scenario);
    std::ranges::stable_sort(fitted.events, {}, &Event::time);
    for (const Event& event : fitted.events) {
        if (Result<> known = checkNames(character, def, event.action); !known) {
            known.error().place = fmt::format("an event of type \"{}\"", actionNames[event.action.index()]);
            return fail(known.error());
        }
    }
    return chooseClip(character, def, fitted).map([&] { return std::move(fitted); });
}

} // namespace ragsmith
