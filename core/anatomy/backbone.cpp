#include "core/anatomy/backbone.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// The way from a bone to the farthest end of unpaired flesh, up or down the tree, with that end first.
std::vector<int> farthestWay(const FleshTree& tree, const Symmetry& symmetry, int start) {
    std::vector<int> cameFrom(tree.nodes.size(), none);
    std::vector<float> distance(tree.nodes.size(), 0);
    std::vector<int> reached{start};
    for (size_t i = 0; i < reached.size(); ++i) {
        const int bone = reached[i];
        std::vector<int> around = tree[bone].children;
        if (bone != tree.root) {
            around.push_back(tree[bone].parent);
        }
        for (const int next : around) {
            if (next != cameFrom[bone] && !symmetry.isSided(tree, next)) {
                cameFrom[next] = bone;
                distance[next] = distance[bone] + glm::distance(tree[bone].head, tree[next].head);
                reached.push_back(next);
            }
        }
    }
    std::vector<int> way{std::ranges::max(
        reached, {}, [&](int bone) { return distance[bone] + glm::distance(tree[bone].head, tree[bone].tip); })};
    while (way.back() != start) {
        way.push_back(cameFrom[way.back()]);
    }
    return way;
}

/// How much the first bones of the way look like a head: they are bulky, carry jaw and ears, and are named so.
float headLikeness(const FleshTree& tree, const std::vector<int>& way) {
    float length = 0;
    for (size_t i = 1; i < way.size(); ++i) {
        length += glm::distance(tree[way[i]].head, tree[way[i - 1]].head);
    }
    float likeness = 0;
    float walked = 0;
    for (size_t i = 0; i < way.size() && walked < 0.3F * length; ++i) {
        const FleshNode& node = tree[way[i]];
        const auto small = [&](int child) {
            return tree[child].reach < 0.12F * tree.size && std::ranges::count(way, child) == 0;
        };
        likeness += 0.6F * float(std::min<ptrdiff_t>(2, std::ranges::count_if(node.children, small)));
        likeness += node.hasFace || node.name.suggests("head") ? 2 : node.name.suggests("face") ? 1 : 0;
        likeness -= node.name.suggests("tail") ? 0.7F : 0;
        likeness += 2 * node.area;
        walked += i + 1 < way.size() ? glm::distance(node.head, tree[way[i + 1]].head) : 0;
    }
    return likeness;
}

/// A rig's root is in the hips, so the limbs that lie farthest from it are the front ones. Positive if the way starts
/// there.
float limbsAhead(const FleshTree& tree, const Symmetry& symmetry, const std::vector<int>& way) {
    const auto place = [&](int bone) { return std::ranges::find(way, bone) - way.begin(); };
    float ahead = 0;
    for (const BranchPair& pair : symmetry.pairs) {
        const ptrdiff_t hub = place(tree[pair.roots[0]].parent);
        if (hub < std::ssize(way) && place(tree.root) < std::ssize(way)) {
            ahead += float(place(tree.root) - hub);
        }
    }
    return std::clamp(ahead / 3, -0.8F, 0.8F);
}

} // namespace

bool canBeHead(const FleshTree& tree, const Symmetry& symmetry, int bone) {
    return bone != none && tree[bone].live && !symmetry.isSided(tree, bone);
}

Backbone findBackbone(const FleshTree& tree, const Symmetry& symmetry, int head) {
    const bool given = canBeHead(tree, symmetry, head);
    std::vector<int> way = farthestWay(tree, symmetry, given ? head : farthestWay(tree, symmetry, tree.root).front());
    std::vector<int> reversed(way.rbegin(), way.rend());
    const float vote =
        given ? -2 : headLikeness(tree, way) - headLikeness(tree, reversed) + limbsAhead(tree, symmetry, way);
    if (vote < 0) {
        way = std::move(reversed);
    }
    // The root's own tip points along the way, not out of it.
    const auto end = [&](int bone) { return bone == tree.root && way.size() > 1 ? tree[bone].head : tree[bone].tip; };
    return {way, end(way.front()), end(way.back()), std::abs(vote)};
}

} // namespace ragsmith
