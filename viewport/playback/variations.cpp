#include "viewport/playback/variations.h"

#include "viewport/playback/script.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// Of a blow or a push: the direction or the offset. Null for any other event.
Vec3* wayOf(Event& event) {
    auto* hit = std::get_if<event::Hit>(&event.action);
    auto* blast = std::get_if<event::Blast>(&event.action);
    auto* push = std::get_if<event::Push>(&event.action);
    return hit ? &hit->direction : blast ? &blast->offset : push ? &push->direction : nullptr;
}

} // namespace

std::vector<SavedTake> variationsOf(const Scenario& scenario, const Scenario& played, const Character& character) {
    constexpr int count = variationSide * variationSide;
    const Clip* clip = findClip(character, played.clip).value_or(nullptr);
    const bool strides = clip != nullptr && clip->duration > 0;
    const bool shot = std::ranges::any_of(scenario.events, [](Event event) { return wayOf(event) != nullptr; });
    const int moments = !strides ? 1 : shot ? variationSide : count;
    std::vector<SavedTake> cells;
    for (int cell = 0; cell < count; ++cell) {
        Scenario varied = scenario;
        varied.seed += cell;
        std::vector<std::string> words;
        if (strides) {
            const float later = clip->duration * float(cell % moments) / float(moments);
            const float moment = std::fmod(played.clipTime.value_or(0) + later, clip->duration);
            varied.clipTime = cell == 0 ? varied.clipTime : moment;
            words.push_back(fmt::format("from {:.2f} s", moment));
        }
        const int side = cell / moments;
        const float degrees = std::remainder(float(side) * 360.0F * float(moments) / count, 360.0F);
        for (Event& event : degrees != 0 ? std::span(varied.events) : std::span<Event>()) {
            if (Vec3* way = wayOf(event)) {
                *way = glm::angleAxis(glm::radians(degrees), character.cutout ? axisZ : axisY) * *way;
            }
        }
        if (shot) {
            words.push_back(degrees == 0 ? "as aimed" : fmt::format("turned {:.0f}°", degrees));
        }
        words.push_back(fmt::format("seed {}", varied.seed));
        cells.push_back({fmt::to_string(fmt::join(words, ", ")), varied});
    }
    return cells;
}

} // namespace ragsmith
