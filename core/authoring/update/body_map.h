#pragma once

#include "core/base/transform.h"
#include "core/model/shape.h"

#include <optional>

namespace ragsmith {

/// From a body's old frame to its new one: into the limb's own axes, stretched and shifted along those, and out again.
struct BodyMap {
    Quat oldAxes = noRotation;
    Quat newAxes = noRotation;
    Vec3 stretch{1};
    Vec3 shift{0};
    std::optional<float> girth; ///< The factor for radii. Otherwise they go with the stretch across them.

    Quat turn() const { return newAxes * glm::conjugate(oldAxes); }
    bool changesNothing() const {
        return oldAxes == newAxes && stretch == Vec3(1) && shift == Vec3(0) && girth.value_or(1) == 1;
    }

    Vec3 offset(const Vec3& old) const { return newAxes * (glm::conjugate(oldAxes) * old * stretch); }
    Vec3 point(const Vec3& old) const { return offset(old) + newAxes * shift; }
    Shape shape(Shape old) const;
};

} // namespace ragsmith
