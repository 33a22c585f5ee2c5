#include "viewport/playback/script.h"

#include "core/base/overloaded.h"
#include "core/model/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float slideGap = 0.3F; ///< Seconds. Changes of gravity that lie closer together are one slide.
constexpr float roundGap = 0.2F; ///< Likewise the rounds of a burst.

template <class Type>
bool is(const Event& event) {
    return std::holds_alternative<Type>(event.action);
}

/// Whether the event is the cue's next round, the blow of its death, or the death from its blow.
bool joinsShot(const Cue& cue, const Event& event) {
    const Event& last = cue.back();
    // Like shots that do not scatter are no burst: the user has added them, and will aim each.
    if (const auto* hit = std::get_if<event::Hit>(&event.action);
        hit && hit->scatter > 0 && last.action == event.action) {
        return event.time - last.time < roundGap;
    }
    return frameAt(event.time) == frameAt(last.time) &&
           (is<event::Die>(event) ? isBlow(last) && !kills(cue) : isBlow(event) && cue.size() == 1 && kills(cue));
}

std::string labelOf(const event::SetChain& set) {
    return fmt::format("{}: {}{}{}", set.chain.empty() ? "Whole body" : set.chain,
                       set.control ? controlNames[size_t(*set.control)] : "",
                       set.control && !set.drive.empty() ? ", " : "", set.drive);
}

std::string labelOf(const event::Pin& pin) {
    return pin.bodies.empty()       ? "Unpin all"
           : pin.bodies.size() == 1 ? "Pin " + pin.bodies[0]
                                    : fmt::format("Pin {} bodies", pin.bodies.size());
}

} // namespace

std::vector<Cue> cuesOf(std::span<const Event> events) {
    std::vector<Cue> cues;
    int held = none;
    for (const Event& event : events) {
        const bool slides = is<event::Gravity>(event) && !cues.empty() && is<event::Gravity>(cues.back().back()) &&
                            event.time - cues.back().back().time < slideGap;
        if (held != none && isHold(event) && !is<event::Grab>(event)) {
            cues[held].push_back(event);
        } else if (slides || (!cues.empty() && joinsShot(cues.back(), event))) {
            cues.back().push_back(event);
        } else {
            cues.push_back({event});
        }
        held = is<event::Grab>(event) ? int(cues.size()) - 1 : is<event::Release>(event) ? none : held;
    }
    return cues;
}

std::string labelOf(const Cue& cue) {
    using namespace event;
    using Text = std::string;
    const auto rounds = std::ranges::count_if(cue, is<Hit>);
    const Text sequel =
        (rounds > 1 ? fmt::format(" ×{}", rounds) : "") + (isBlow(leadOf(cue)) && kills(cue) ? ", kills" : "");
    return std::visit(
               Overloaded{
                   [](const Hit& hit) { return (hit.severs ? "Shoot off " : "Hit ") + hit.body; },
                   [](const Blast&) { return Text("Blast"); },
                   [](const Die& die) { return die.clip.empty() ? "Die" : "Die to " + die.clip; },
                   [](const SetChain& set) { return labelOf(set); },
                   [](const Reach& reach) {
                       return reach.chain + (reach.point || !reach.body.empty() ? " reaches" : " clutches the wound");
                   },
                   [](const Trip&) { return Text("Trip"); }, [](const GetUp&) { return Text("Get up"); },
                   [](const Grab& grab) { return "Grab " + grab.body; }, [](const Pull&) { return Text("Pull"); },
                   [](const Release&) { return Text("Let go"); }, [](const Pin& pin) { return labelOf(pin); },
                   [](const Push& push) { return fmt::format("Push {:.2g} m/s", push.speed); },
                   [](const Sever& sever) { return "Sever " + sever.joint; },
                   [&](const Gravity&) {
                       return fmt::format("Gravity {:.0f}%", std::get<Gravity>(cue.back().action).share * 100);
                   }},
               leadOf(cue).action) +
           sequel;
}

bool isBlow(const Event& event) {
    return is<event::Hit>(event) || is<event::Blast>(event);
}

bool kills(const Cue& cue) {
    return std::ranges::any_of(cue, is<event::Die>);
}

const Event& leadOf(const Cue& cue) {
    const auto blow = std::ranges::find_if(cue, isBlow);
    return blow == cue.end() ? cue.front() : *blow;
}

bool isHold(const Event& event) {
    return is<event::Grab>(event) || is<event::Pull>(event) || is<event::Release>(event);
}

void replaceCue(Scenario& scenario, const Cue& old, const Cue& with) {
    std::vector<Event> events = scenario.events;
    for (const Event& event : old) {
        const auto found = std::ranges::find(events, event);
        if (found == events.end()) {
            return;
        }
        events.erase(found);
    }
    for (const Event& event : with) {
        events.insert(std::ranges::upper_bound(events, event.time, {}, &Event::time), event);
    }
    scenario.events = std::move(events);
    scenario.seconds.reset();
}

} // namespace ragsmith
