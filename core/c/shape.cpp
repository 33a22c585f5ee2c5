#include "core/c/shape.h"

#include "core/geometry/bullet_math.h"
#include "core/geometry/hull.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/world/mesh_contacts.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>

#include <fmt/format.h>

namespace ragsmith::c {
namespace {

constexpr float hullMargin = 0.001F; ///< Bullet's own 0.04 would hold a corpse in the air.
constexpr float hole = -1e15F;       ///< A height that stands for none.

/// Bullet's height field, less the triangles that touch a hole.
class HoledField final : public btHeightfieldTerrainShape {
public:
    /// Its heights lie within `extent` of 0, so that Bullet does not shift them.
    HoledField(int columns, int rows, const float* heights, float extent, bool mirrored)
        : btHeightfieldTerrainShape(columns, rows, heights, -extent, extent, 1, mirrored) {}

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override {
        struct Sieve final : btTriangleCallback {
            explicit Sieve(btTriangleCallback* whole) : next(whole) {}

            void processTriangle(btVector3* corners, int part, int index) override {
                if (std::all_of(corners, corners + 3, [&](const btVector3& at) { return at.y() > hole / 2; })) {
                    next->processTriangle(corners, part, index);
                }
            }

            btTriangleCallback* next;
        } sieve(callback);
        btHeightfieldTerrainShape::processAllTriangles(&sieve, low, high);
    }
};

float sizeOf(float size, const char* field) {
    must(checkSize(field, size));
    return size;
}

Vec3 scaleOf(const RagsmithShapeDef& def) {
    const Vec3 scale = fromC(def.scale) == Vec3(0) ? Vec3(1) : fromC(def.scale);
    for (const float along : {scale.x, scale.y, scale.z}) {
        must(checkSize("scale", std::abs(along)));
    }
    return scale;
}

std::vector<Vec3> pointsOf(const RagsmithShapeDef& def) {
    const Vec3 scale = scaleOf(def);
    std::vector<Vec3> points;
    for (const RagsmithVec3& point : listOf(def.points, def.pointCount, "points")) {
        points.push_back(readPoint(&point, "points") * scale);
    }
    if (points.size() < 3) {
        refuseValue("points", "there are under three");
    }
    return points;
}

} // namespace

LevelShape::LevelShape(const RagsmithShapeDef& def) {
    switch (def.type) {
    case RagsmithBox:
        shape_ = std::make_unique<btBoxShape>(btVector3(sizeOf(def.halfExtents.x, "halfExtents"),
                                                        sizeOf(def.halfExtents.y, "halfExtents"),
                                                        sizeOf(def.halfExtents.z, "halfExtents")));
        break;
    case RagsmithSphere:
        shape_ = std::make_unique<btSphereShape>(sizeOf(def.radius, "radius"));
        break;
    case RagsmithCapsule:
        must(checkRange("length", def.length));
        shape_ = std::make_unique<btCapsuleShape>(sizeOf(def.radius, "radius"), def.length);
        break;
    case RagsmithHull:
        makeHull(def);
        break;
    case RagsmithMesh:
        makeMesh(def);
        break;
    case RagsmithHeightField:
        makeHeightField(def);
        break;
    case RagsmithPlane:
        shape_ = std::make_unique<btStaticPlaneShape>(toBullet(axisY), 0);
        break;
    default:
        refuseValue("type", fmt::format("there is no type of shape {}", def.type));
    }
}

void LevelShape::makeHull(const RagsmithShapeDef& def) {
    const Hull given{pointsOf(def)};
    auto hull = std::make_unique<btConvexHullShape>();
    for (const int corner : surfaceOf(given).sources) {
        hull->addPoint(toBullet(given.points[corner]), false);
    }
    if (hull->getNumPoints() < 3) {
        refuseValue("points", "they lie on one line");
    }
    hull->setMargin(hullMargin);
    hull->recalcLocalAabb();
    hull->initializePolyhedralFeatures();
    shape_ = std::move(hull);
}

void LevelShape::makeMesh(const RagsmithShapeDef& def) {
    const std::vector<Vec3> points = pointsOf(def);
    const std::span<const int32_t> indices = listOf(def.indices, def.indexCount, "indices");
    const size_t count = indices.empty() ? points.size() : indices.size();
    if (count % 3 != 0) {
        refuseValue(indices.empty() ? "points" : "indices", "they do not come in threes");
    }
    const auto corner = [&](size_t i) {
        const size_t index = indices.empty() ? i : size_t(indices[i]);
        if (index >= points.size()) {
            refuseValue("indices", fmt::format("there is no point {}", indices[i]));
        }
        return toBullet(points[index]);
    };
    for (size_t i = 0; i < count; i += 3) {
        triangles_.addTriangle(corner(i), corner(i + 1), corner(i + 2));
    }
    shape_ = makeMeshShape(triangles_);
}

void LevelShape::makeHeightField(const RagsmithShapeDef& def) {
    if (def.columns < 2 || def.rows < 2 || int64_t(def.columns) * def.rows > INT32_MAX) {
        refuseValue("heights", fmt::format("a grid cannot be {} by {}", def.columns, def.rows));
    }
    // Bullet cannot mirror one, so the grid is read backwards.
    const Vec3 scale = scaleOf(def);
    const std::span<const float> given = listOf(def.heights, def.columns * def.rows, "heights");
    float extent = 0;
    heights_.reserve(given.size());
    for (int row = 0; row < def.rows; ++row) {
        for (int column = 0; column < def.columns; ++column) {
            const float height = scale.y * given[(scale.z < 0 ? def.rows - 1 - row : row) * def.columns +
                                                 (scale.x < 0 ? def.columns - 1 - column : column)];
            const bool solid = std::abs(height) < -hole / 2;
            heights_.push_back(solid ? height : hole);
            extent = std::max(extent, solid ? std::abs(height) : 0);
        }
    }
    shape_ = std::make_unique<HoledField>(def.columns, def.rows, heights_.data(), extent, scale.x * scale.z < 0);
    shape_->setLocalScaling({std::abs(scale.x), 1, std::abs(scale.z)});
}

} // namespace ragsmith::c

using namespace ragsmith::c;

RagsmithStatus ragsmithCreateShape(const RagsmithShapeDef* def, RagsmithShape* shape) {
    return guarded([&] {
        RagsmithShape& made = need(shape, "shape");
        made = enrol(std::make_shared<LevelShape>(readSized(&need(def, "def"), "def")));
    });
}
