#include "core/export/caps.h"

#include "core/base/rotation.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Vec4 flesh{0.3F, 0.02F, 0.02F, 1};
constexpr float leastDip = 0.3F; ///< The mean sine of the angle at which a cap leaves the skin, inward.

/// Vertices in one place are one, whatever their mesh, normal and UV.
using Place = std::array<float, 3>;

Place placeOf(const Vertex& vertex) {
    return {vertex.position.x, vertex.position.y, vertex.position.z};
}

/// Of a triangle, counter-clockwise from outside.
struct Edge {
    const Vertex* from;
    const Vertex* to;
    Vec3 outward;
};

using Rim = std::multimap<Place, Edge>; ///< By where each edge starts.

/// Per region, the edges at which its skin goes on in another.
std::map<int, Rim> findRims(std::span<const SkinTriangle> triangles) {
    std::map<std::pair<Place, Place>, std::pair<int, Edge>> edges;
    for (const auto& [region, corners] : triangles) {
        const Vec3 area =
            glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position);
        for (int i = 0; i < 3; ++i) {
            const Edge edge{&corners[i], &corners[(i + 1) % 3], area / std::max(glm::length(area), 1e-20F)};
            edges.try_emplace({placeOf(*edge.from), placeOf(*edge.to)}, region, edge);
        }
    }
    std::map<int, Rim> rims;
    for (const auto& [ends, own] : edges) {
        if (const auto back = edges.find({ends.second, ends.first});
            back != edges.end() && back->second.first != own.first) {
            rims[own.first].emplace(ends.first, own.second);
        }
    }
    return rims;
}

/// Takes out the edges that lead on from the first. None are returned unless they come back to it.
std::vector<Edge> takeLoop(Rim& rim) {
    std::vector<Edge> loop;
    for (auto next = rim.begin(); next != rim.end(); next = rim.find(placeOf(*loop.back().to))) {
        loop.push_back(rim.extract(next).mapped());
    }
    return loop.back().to->position == loop.front().from->position ? loop : std::vector<Edge>();
}

/// With the mean of the loop's places, and the four strongest of its weights.
Vertex middleOf(std::span<const Edge> loop) {
    Vertex middle{.normal = Vec3(0)};
    std::map<uint16_t, float> weights;
    for (const Edge& edge : loop) {
        middle.position += edge.from->position / float(loop.size());
        for (int i = 0; i < 4 && edge.from->weights[i] > 0; ++i) {
            weights[edge.from->bones[i]] += edge.from->weights[i];
        }
    }
    for (int i = 0; i < 4 && !weights.empty(); ++i) {
        const auto strongest = std::ranges::max_element(weights, {}, [](const auto& each) { return each.second; });
        std::tie(middle.bones[i], middle.weights[i]) = *strongest;
        weights.erase(strongest);
    }
    middle.weights /= glm::dot(middle.weights, Vec4(1));
    for (const Edge& edge : loop) {
        middle.normal += glm::cross(edge.to->position - middle.position, edge.from->position - middle.position);
    }
    middle.normal /= std::max(glm::length(middle.normal), 1e-20F);
    return middle;
}

void addFan(Mesh& mesh, std::span<const Edge> loop) {
    const Vertex middle = middleOf(loop);
    float dip = 0;
    for (const Edge& edge : loop) {
        dip += glm::dot(edge.outward, directionOr(edge.from->position - middle.position, Vec3(0)));
    }
    if (dip < leastDip * float(loop.size())) {
        return;
    }
    const auto first = uint32_t(mesh.vertices.size());
    const auto count = uint32_t(loop.size());
    for (uint32_t i = 0; i < count; ++i) {
        const Vertex& rim = *loop[i].from;
        mesh.vertices.push_back(
            {.position = rim.position, .normal = middle.normal, .bones = rim.bones, .weights = rim.weights});
        mesh.indices.insert(mesh.indices.end(), {first + (i + 1) % count, first + i, first + count});
    }
    mesh.vertices.push_back(middle);
}

} // namespace

void addCaps(Character& character, std::span<const SkinTriangle> triangles) {
    Mesh mesh{.name = "cut", .material = int(character.materials.size())};
    for (auto& [region, rim] : findRims(triangles)) {
        while (!rim.empty()) {
            if (const std::vector<Edge> loop = takeLoop(rim); !loop.empty()) {
                addFan(mesh, loop);
            }
        }
    }
    if (!mesh.indices.empty()) {
        character.materials.push_back({.name = "cut", .baseColor = flesh});
        character.meshes.push_back(std::move(mesh));
    }
}

} // namespace ragsmith
