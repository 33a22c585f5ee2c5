#include "core/base/ellipse.h"

#include <algorithm>

namespace ragsmith {

Vec2 nearestOnEllipse(const Vec2& halfAxes, const Vec2& outside) {
    // Newton's method on the Lagrange multiplier (Eberly, "Distance from a Point to an Ellipse"). The start is a
    // lower bound of the root, from which the convex function converges without overshoot.
    const Vec2 axes = glm::max(halfAxes, thinnestEllipse);
    const Vec2 squared = axes * axes;
    const Vec2 scaled = axes * glm::abs(outside);
    float t = std::max({0.0F, scaled.x - squared.x, scaled.y - squared.y});
    for (int i = 0; i < 12; ++i) {
        const Vec2 ratio = scaled / (t + squared);
        const float excess = glm::dot(ratio, ratio) - 1;
        if (excess < 1e-5F) {
            break;
        }
        t += excess / (2 * glm::dot(ratio, ratio / (t + squared)));
    }
    return squared * outside / (t + squared);
}

} // namespace ragsmith
