#include "core/anatomy/islands.h"

#include <algorithm>
#include <map>

namespace ragsmith {
namespace {

/// Less of the skin than this is a stray weight, and holds nothing together.
constexpr float leastArea = 0.001F;

struct Skin {
    std::vector<std::vector<Vec3>> points;        ///< By bone.
    std::vector<std::map<int, int>> sharedPoints; ///< By bone: how many it blends with each other one.

    float distance(const Vec3& from, int bone) const {
        float nearest = std::numeric_limits<float>::max();
        for (size_t i = 0; i < points[bone].size(); i += points[bone].size() / 64 + 1) {
            nearest = std::min(nearest, glm::distance(from, points[bone][i]));
        }
        return nearest;
    }
};

Skin sortByBone(const Flesh& flesh, const std::vector<int>& host) {
    Skin skin{std::vector<std::vector<Vec3>>(host.size()), std::vector<std::map<int, int>>(host.size())};
    for (const FleshPoint& point : flesh.points) {
        skin.points[host[point.bone]].push_back(point.position);
        if (point.neighbour != none && host[point.neighbour] != host[point.bone]) {
            ++skin.sharedPoints[host[point.bone]][host[point.neighbour]];
            ++skin.sharedPoints[host[point.neighbour]][host[point.bone]];
        }
    }
    return skin;
}

struct Island {
    int top = none;
    int above = none; ///< The nearest bone with flesh that it hangs from.
    std::vector<int> bones;
    float area = 0;
    bool joined = false;
    int bestParent = none;
    float bestCost = std::numeric_limits<float>::max();
};

std::vector<Island> findIslands(const Skin& skin, const FleshTree& tree) {
    std::vector<Island> islands;
    std::vector<int> islandOf(tree.nodes.size(), none);
    std::vector<int> fleshAt(tree.nodes.size(), none);
    for (int bone = 0; bone < std::ssize(tree.nodes); ++bone) {
        const int above = tree[bone].parent == none ? none : fleshAt[tree[bone].parent];
        const bool solid = tree[bone].area >= leastArea || bone == tree.root;
        fleshAt[bone] = solid ? bone : above;
        if (!solid) {
            continue;
        }
        const auto apart = [&] {
            if (tree[bone].parent == above && tree[above].area > 10 * leastArea) {
                return false;
            }
            const float gap =
                skin.distance(tree[bone].center, above) - glm::distance(tree[bone].head, tree[bone].center);
            return !skin.sharedPoints[bone].contains(above) && gap > 0.08F * tree.size &&
                   skin.distance(tree[bone].head, above) > 0.12F * tree.size;
        };
        if (above == none || apart()) {
            islandOf[bone] = int(islands.size());
            islands.push_back({bone, above});
        } else {
            islandOf[bone] = islandOf[above];
        }
        islands[islandOf[bone]].bones.push_back(bone);
        islands[islandOf[bone]].area += tree[bone].area;
    }
    return islands;
}

/// Shared skin wins over any distance; the bone that the island already hangs from wins a near tie.
float joinCost(const Skin& skin, const FleshTree& tree, const Island& island, int parent) {
    int shared = 0;
    for (const auto& [bone, count] : skin.sharedPoints[parent]) {
        shared += std::ranges::binary_search(island.bones, bone) ? count : 0;
    }
    if (shared >= 3) {
        return -float(shared);
    }
    return skin.distance(tree[island.top].head, parent) * (parent == island.above ? 0.5F : 1);
}

} // namespace

void joinIslands(const Flesh& flesh, const std::vector<int>& host, FleshTree& tree) {
    const Skin skin = sortByBone(flesh, host);
    std::vector<Island> islands = findIslands(skin, tree);
    // The root is most of the body, or else the sizeable island that is nearest to all the rest.
    Island* newest = &*std::ranges::min_element(islands, {}, [&](const Island& island) {
        float distance = 0;
        for (const FleshNode& node : tree.nodes) {
            distance += node.area * glm::distance(node.center, tree[island.top].center);
        }
        return std::pair(island.area > 0.5F ? 0 : island.area > 0.02F ? 1 : 2, distance);
    });
    tree.root = newest->top;
    if (newest->above != none) {
        tree.nodes[tree.root].parent = none;
    }
    // Prim's algorithm: the cheapest island joins next, and then offers its bones to the others.
    while (newest != nullptr) {
        newest->joined = true;
        Island* next = nullptr;
        for (Island& island : islands) {
            if (island.joined) {
                continue;
            }
            for (const int bone : newest->bones) {
                if (const float cost = joinCost(skin, tree, island, bone); cost < island.bestCost) {
                    island.bestCost = cost;
                    island.bestParent = bone;
                }
            }
            next = next == nullptr || island.bestCost < next->bestCost ? &island : next;
        }
        if (next != nullptr && next->bestParent != next->above) {
            tree.nodes[next->top].parent = next->bestParent;
        }
        newest = next;
    }
}

} // namespace ragsmith
