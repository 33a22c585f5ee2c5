#pragma once

#include "core/model/shape.h"
#include "core/runtime/scale.h"

#include <BulletCollision/CollisionShapes/btCompoundShape.h>

#include <memory>
#include <span>
#include <vector>

namespace ragsmith {

/// All the shapes of one ragdoll body, about its centre of mass. The tuned world knows a ragdoll's bodies by it.
class BodyShape final : public btCompoundShape {
public:
    BodyShape(std::span<const Shape> shapes, const Transform& massFromBody, Scale scale);

    Scale scale() const { return scale_; }

private:
    std::vector<std::unique_ptr<btCollisionShape>> parts_;
    Scale scale_;
};

} // namespace ragsmith
