#pragma once

#include "core/base/transform.h"

#include <limits>

namespace ragsmith {

/// An axis-aligned box, empty until it is given a point.
struct Bounds {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{std::numeric_limits<float>::lowest()};

    void add(const Vec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    bool empty() const { return low.x > high.x; }
    Vec3 center() const { return empty() ? Vec3(0) : (low + high) * 0.5F; }
    Vec3 size() const { return empty() ? Vec3(0) : high - low; }
    float longestSide() const { return glm::max(size().x, glm::max(size().y, size().z)); }
};

} // namespace ragsmith
