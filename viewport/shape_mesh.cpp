#include "viewport/shape_mesh.h"

#include "core/base/overloaded.h"
#include "core/base/rotation.h"

#include <LinearMath/btConvexHullComputer.h>

#include <cmath>
#include <tuple>

namespace ragsmith {
namespace {

ShapeMesh capsuleMesh(const Vec3& a, const Vec3& b, float radius) {
    constexpr uint32_t around = 24;
    constexpr uint32_t perCap = 7; // Rings, from the pole to the rim.
    const Vec3 along = directionOr(b - a, axisY);
    const Quat turn = rotationBetween(axisY, along);
    std::array<Vec3, around> outward{};
    for (uint32_t i = 0; i < around; ++i) {
        outward[i] = turn * glm::angleAxis(glm::two_pi<float>() * i / around, axisY) * axisZ;
    }

    ShapeMesh mesh;
    for (uint32_t ring = 0; ring < 2 * perCap; ++ring) {
        const bool first = ring < perCap;
        const float fromPole = glm::half_pi<float>() * (first ? ring : ring - 1) / (perCap - 1);
        const float sine = std::sin(fromPole);
        const float cosine = std::cos(fromPole);
        for (const Vec3& out : outward) {
            mesh.normals.push_back(out * sine - along * cosine);
            mesh.positions.push_back((first ? a : b) + mesh.normals.back() * radius);
        }
    }
    for (uint32_t ring = 0; ring + 1 < 2 * perCap; ++ring) {
        for (uint32_t i = 0; i < around; ++i) {
            const uint32_t here = ring * around + i;
            const uint32_t next = ring * around + (i + 1) % around;
            mesh.indices.insert(mesh.indices.end(), {here, next, next + around, here, next + around, here + around});
            if (ring == perCap - 1 || (ring == perCap && a != b)) {
                mesh.edges.push_back({mesh.positions[here], mesh.positions[next]});
            }
            if (i % (around / 4) == 0) {
                mesh.edges.push_back({mesh.positions[here], mesh.positions[here + around]});
            }
        }
    }
    return mesh;
}

/// `corners` go counter-clockwise round a flat convex face.
void addFace(ShapeMesh& mesh, const std::vector<Vec3>& corners) {
    const auto first = uint32_t(mesh.positions.size());
    Vec3 area(0);
    for (uint32_t i = 2; i < corners.size(); ++i) {
        area += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
    }
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec3& from = corners[i];
        const Vec3& to = corners[(i + 1) % corners.size()];
        mesh.positions.push_back(from);
        mesh.normals.push_back(directionOr(area, axisY));
        // Two faces share each edge, in opposite directions.
        if (std::tie(from.x, from.y, from.z) < std::tie(to.x, to.y, to.z)) {
            mesh.edges.push_back({from, to});
        }
    }
}

ShapeMesh boxMesh(const Box& box) {
    ShapeMesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            std::vector<Vec3> corners;
            for (const Vec2& across : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
                Vec3 corner(side);
                corner[(axis + 1) % 3] = across.x * side;
                corner[(axis + 2) % 3] = across.y;
                corners.push_back(box.center + box.rotation * (corner * box.halfExtents));
            }
            addFace(mesh, corners);
        }
    }
    return mesh;
}

ShapeMesh hullMesh(const Hull& hull) {
    btConvexHullComputer computer;
    computer.compute(&hull.points.front().x, sizeof(Vec3), int(hull.points.size()), 0, 0);
    ShapeMesh mesh;
    for (int face = 0; face < computer.faces.size(); ++face) {
        std::vector<Vec3> corners;
        const auto* first = &computer.edges[computer.faces[face]];
        for (const auto* edge = first; corners.empty() || edge != first; edge = edge->getNextEdgeOfFace()) {
            const btVector3& corner = computer.vertices[edge->getSourceVertex()];
            corners.emplace_back(corner.x(), corner.y(), corner.z());
        }
        addFace(mesh, corners);
    }
    return mesh;
}

} // namespace

ShapeMesh meshOf(const Shape& shape) {
    return std::visit(Overloaded{[](const Capsule& c) { return capsuleMesh(c.a, c.b, c.radius); },
                                 [](const Sphere& s) { return capsuleMesh(s.center, s.center, s.radius); },
                                 [](const Box& box) { return boxMesh(box); },
                                 [](const Hull& hull) { return hullMesh(hull); }},
                      shape);
}

} // namespace ragsmith
