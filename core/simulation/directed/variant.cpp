#include "core/simulation/directed/variant.h"

#include "core/simulation/take.h"

#include <algorithm>

namespace ragsmith {
namespace {

template <class... Types>
bool isAny(const Event& event) {
    return (std::holds_alternative<Types>(event.action) || ...);
}

/// That of the death, or for a character that is only knocked down that of the last blow, or else of the first push.
size_t fatalFrame(const Scenario& scenario) {
    using namespace event;
    const std::vector<Event>& events = scenario.events;
    if (scenario.start == Control::Limp) {
        return 0;
    }
    if (const auto death = std::ranges::find_if(events, isAny<Die>); death != events.end()) {
        return frameAt(death->time);
    }
    if (const auto blow = std::find_if(events.rbegin(), events.rend(), isAny<Hit, Blast, Trip>);
        blow != events.rend()) {
        return frameAt(blow->time);
    }
    const auto push = std::ranges::find_if(events, isAny<Push>);
    return push != events.end() ? frameAt(push->time) : 0;
}

/// What happens in the first frame is a part of the start, and stays there.
void delayEvents(std::vector<Event>& events, float seconds) {
    const auto first = std::ranges::find_if(events, [](const Event& event) { return frameAt(event.time) > 0; });
    if (first == events.end()) {
        return;
    }
    const long frames = std::max(std::lround(seconds * framesPerSecond), 1 - long(frameAt(first->time)));
    for (Event& event : std::span(first, events.end())) {
        event.time = std::min(timeOf(size_t(long(frameAt(event.time)) + frames)), longestRun);
    }
}

/// To a thousandth, for a file that is easy to read.
float tidy(float value) {
    return std::round(value * 1000) / 1000 + 0.0F;
}

} // namespace

Scenario varied(Scenario scenario, const Variant& variant, Scale scale) {
    std::vector<Event>& events = scenario.events;
    scenario.seed = variant.seed;
    scenario.seconds.reset();
    std::ranges::stable_sort(events, {}, &Event::time);
    if (scenario.start != Control::Limp) {
        delayEvents(events, variant.delay * longestDelay * scale.time());
    }
    const size_t fatal = fatalFrame(scenario);
    for (size_t index = 0; index < nudges.size(); ++index) {
        const Vec2& share = variant.pushes[index];
        const float fastest = nudges[index].fastest * scale.speed();
        const float speed = std::min(tidy(glm::length(share) * fastest), fastest);
        if (speed == 0) {
            continue;
        }
        const size_t frame = fatal + frameAt(nudges[index].lag * scale.time());
        std::erase_if(events, [&](const Event& event) {
            const auto* push = std::get_if<event::Push>(&event.action);
            return push != nullptr && frameAt(event.time) == frame && push->spreadDeg == 0 && push->speed <= fastest;
        });
        // Last in its frame, since an event's place there picks its scatter.
        const auto place = std::ranges::find_if(events, [&](const Event& each) { return frameAt(each.time) > frame; });
        const float time = std::max(timeOf(frame), place == events.begin() ? 0 : (place - 1)->time);
        const Vec2 way = glm::normalize(share);
        events.insert(place, {std::min(time, longestRun), event::Push{{tidy(way.x), 0, tidy(way.y)}, speed}});
    }
    return scenario;
}

} // namespace ragsmith
