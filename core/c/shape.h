#pragma once

#include "core/c/calls.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

#include <vector>

namespace ragsmith::c {

/// A shape of the host's level. It never changes, so any number of worlds may share it.
class LevelShape final : public Object {
public:
    static constexpr const char* kind = "shape";

    explicit LevelShape(const RagsmithShapeDef& def);

    btCollisionShape& bullet() const { return *shape_; }

private:
    void makeHull(const RagsmithShapeDef& def);
    void makeMesh(const RagsmithShapeDef& def);
    void makeHeightField(const RagsmithShapeDef& def);

    btTriangleMesh triangles_;
    std::vector<float> heights_;
    std::unique_ptr<btCollisionShape> shape_;
};

} // namespace ragsmith::c
