#include "core/model/reactions.h"

#include <algorithm>
#include <array>

namespace ragsmith {

std::span<const Drive> builtInDrives() {
    static const std::array<Drive, 4> drives{
        {{"limp", 0, 1, 0}, {"stunned", 2.5F, 0.8F, 2}, {"tense", 7, 0.9F, 12}, {"stiff", 40, 1, 400}}};
    return drives;
}

const LetGoCurve& builtInLetGo() {
    static const LetGoCurve curve{{0, 0.2F}, {0.1F, 0.04F}, {0.4F, 0.015F}, {0.8F, 0}};
    return curve;
}

float shareLeft(const LetGoCurve& curve, float seconds) {
    const auto next = std::ranges::find_if(curve, [&](const Vec2& point) { return point.x > seconds; });
    if (next == curve.end()) {
        return 0;
    }
    if (next == curve.begin()) {
        return next->y;
    }
    const Vec2& last = *(next - 1);
    return glm::mix(last.y, next->y, (seconds - last.x) / (next->x - last.x));
}

} // namespace ragsmith
