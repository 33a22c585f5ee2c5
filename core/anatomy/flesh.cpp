#include "core/anatomy/flesh.h"

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

constexpr int pointCount = 16384;

using Corners = std::array<const Vertex*, 3>;

/// A box that holds every vertex which belongs to the figure: nearly all of them and their bones, with a wide margin.
Bounds plausibleBounds(const Character& character, const std::vector<int>& meshes) {
    std::array<std::vector<float>, 3> coordinates;
    Bounds box;
    for (const int mesh : meshes) {
        const std::vector<Vertex>& vertices = character.meshes[mesh].vertices;
        for (size_t i = 0; i < vertices.size(); i += vertices.size() / 400 + 1) {
            for (int axis = 0; axis < 3; ++axis) {
                coordinates[axis].push_back(vertices[i].position[axis]);
            }
            box.add(character.referencePose[vertices[i].bones[0]].position);
        }
    }
    for (const float share : {0.02F, 0.98F}) {
        box.add({quantile(coordinates[0], share), quantile(coordinates[1], share), quantile(coordinates[2], share)});
    }
    const float margin = 0.6F * box.longestSide();
    return {box.low - margin, box.high + margin};
}

template <class Visit>
void forEachTriangle(const Character& character, const std::vector<int>& meshes, const Bounds& within, Visit visit) {
    const auto inside = [&](const Vertex* v) {
        return glm::clamp(v->position, within.low, within.high) == v->position;
    };
    for (const int index : meshes) {
        const Mesh& mesh = character.meshes[index];
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const Corners c{&mesh.vertices[mesh.indices[i]], &mesh.vertices[mesh.indices[i + 1]],
                            &mesh.vertices[mesh.indices[i + 2]]};
            if (std::ranges::all_of(c, inside)) {
                const Vec3 across = glm::cross(c[1]->position - c[0]->position, c[2]->position - c[0]->position);
                visit(index, c, glm::length(glm::dvec3(across)) / 2);
            }
        }
    }
}

/// The n-th point of the R2 sequence (Roberts 2018), folded into a triangle.
Vec3 barycentric(size_t n) {
    const Vec2 square = glm::fract(glm::dvec2(0.7548776662466927, 0.5698402909980532) * double(n) + 0.5);
    const Vec2 folded = square.x + square.y > 1 ? 1.0F - square : square;
    return {1 - folded.x - folded.y, folded};
}

FleshPoint pointAt(const Corners& corners, const Vec3& shares, int mesh) {
    FleshPoint point{.mesh = mesh};
    std::array<std::pair<float, int>, 12> pulls{};
    auto end = pulls.begin();
    for (int corner = 0; corner < 3; ++corner) {
        const Vertex& vertex = *corners[corner];
        point.position += vertex.position * shares[corner];
        for (int i = 0; i < 4 && vertex.weights[i] > 0; ++i) {
            const auto pull = std::ranges::find(pulls.begin(), end, vertex.bones[i], &std::pair<float, int>::second);
            end += pull == end ? 1 : 0;
            *pull = {pull->first + vertex.weights[i] * shares[corner], vertex.bones[i]};
        }
    }
    const auto strongest = std::max_element(pulls.begin(), end);
    point.bone = strongest->second;
    strongest->first = 0;
    const auto next = std::max_element(pulls.begin(), end);
    point.neighbour = next->first > 0.1F ? next->second : none;
    return point;
}

} // namespace

float quantile(std::vector<float> values, float share) {
    const auto chosen = values.begin() + std::lround(share * float(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

Flesh sampleFlesh(const Character& character, std::span<const std::string> excludedMeshes) {
    std::vector<int> meshes;
    for (int i = 0; const Mesh& mesh : character.meshes) {
        if (!mesh.indices.empty() && std::ranges::count(excludedMeshes, mesh.name) == 0) {
            meshes.push_back(i);
        }
        ++i;
    }
    Flesh flesh;
    if (meshes.empty()) {
        return flesh;
    }
    const Bounds plausible = plausibleBounds(character, meshes);
    double total = 0;
    forEachTriangle(character, meshes, plausible, [&](int /*mesh*/, const Corners& corners, double area) {
        total += area;
        for (const Vertex* corner : corners) {
            flesh.bounds.add(corner->position);
        }
    });
    if (total <= 0) {
        return {};
    }
    flesh.areaPerPoint = float(total / pointCount);
    flesh.points.reserve(pointCount);
    double passed = 0;
    forEachTriangle(character, meshes, plausible, [&](int mesh, const Corners& corners, double area) {
        passed += area / total * pointCount;
        while (double(flesh.points.size()) + 0.37 < passed) { // Off the half, where regular meshes would tie.
            flesh.points.push_back(pointAt(corners, barycentric(flesh.points.size()), mesh));
        }
    });
    return flesh;
}

} // namespace ragsmith
