#include "core/runtime/behaviour/footing.h"

namespace ragsmith {

// The weight shifts between the feet first, and what is left tips both soles alike.
Footing::Footing(const Bearing& bearing, const std::array<Footprint, 2>& feet, const Vec3& point, int only)
    : points{feet[0].frame.position, feet[1].frame.position} {
    for (int pass = 0; pass < (only == none ? 4 : 1); ++pass) {
        const Vec3 across = bearing.level(points[1] - points[0]);
        share = only != none
                    ? float(only)
                    : std::clamp(glm::dot(point - points[0], across) / std::max(glm::dot(across, across), 1e-12F), 0.0F,
                                 1.0F);
        const Vec3 offset = bearing.level(point - glm::mix(feet[0].frame.position, feet[1].frame.position, share));
        points = {feet[0].toward(offset), feet[1].toward(offset)};
    }
    miss = bearing.level(point - center());
}

} // namespace ragsmith
