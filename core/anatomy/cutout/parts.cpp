#include "core/anatomy/cutout/parts.h"

#include <algorithm>
#include <map>

namespace ragsmith {
namespace {

constexpr std::array leastShares{0.005F, 0.005F, 0.002F}; ///< Of all the art, by detail.
constexpr float widestGap = 0.06F;                        ///< Of the figure's size, between parts that touch.

using Points = std::vector<Vec3>;

float distanceTo(const Points& points, const Vec3& from) {
    float nearest = INFINITY;
    std::ranges::for_each(points, [&](const Vec3& point) { nearest = std::min(nearest, glm::distance(point, from)); });
    return nearest;
}

class Finder {
public:
    explicit Finder(const Structure& structure)
        : tree_(structure.tree), flesh_(structure.flesh), art_(tree_.nodes.size()), layers_(art_.size()) {
        std::map<std::pair<int, int>, int> counts; // By bone and mesh.
        for (const FleshPoint& point : flesh_.points) {
            art_[point.bone].push_back(point.position);
            int& layer = layers_[point.bone];
            layer = ++counts[{point.bone, point.mesh}] > counts[{point.bone, layer}] ? point.mesh : layer;
        }
        parts_.nodes.resize(art_.size());
        parts_.scenery.resize(art_.size());
        std::ranges::transform(tree_.nodes, std::back_inserter(parts_.joinedTo), &FleshNode::parent);
    }

    CutoutParts find(Detail detail, const std::vector<int>& given, int central) {
        for (int bone = 0; bone < std::ssize(art_); ++bone) {
            parts_.nodes[bone].major = std::ranges::count(given, bone) > 0 ||
                                       (tree_[bone].area >= leastShares[size_t(detail)] && !isDecoration(bone));
        }
        parts_.central = central != none ? central : findCentral();
        parts_.nodes[parts_.central].major = true;
        for (int bone = tree_[parts_.central].parent; bone != none; bone = tree_[bone].parent) {
            parts_.scenery[bone] = tree_[bone].parent == none && !art_[bone].empty() &&
                                   !touches(bone, parts_.central) && std::ranges::count(given, bone) == 0;
            parts_.nodes[bone].major = parts_[bone].major && !parts_.scenery[bone];
        }
        reroot(parts_.joinedTo, parts_.central);
        joinStrays();
        measure();
        return std::move(parts_);
    }

private:
    /// The nearest major bone above.
    int holderOf(int bone) const {
        int above = parts_.joinedTo[bone];
        while (above != none && !parts_[above].major) {
            above = parts_.joinedTo[above];
        }
        return above;
    }

    float gap(int holder, int bone) const {
        const Vec3& head = tree_[bone].head;
        return std::min(art_[holder].empty() ? glm::distance(tree_[holder].head, head) : distanceTo(art_[holder], head),
                        distanceTo(art_[bone], tree_[holder].head));
    }

    bool touches(int holder, int bone) const { return gap(holder, bone) < widestGap * tree_.size; }

    /// An eye, a badge, a lock of hair or a handle that only warps a mesh. Its art belongs to the part under it.
    bool isDecoration(int bone) const {
        const FleshNode& node = tree_[bone];
        const int holder = holderOf(bone);
        const auto hangs = [&](int part) {
            return tree_[part].name.suggests("cloth") || tree_[part].name.suggests("wing");
        };
        if (holder == none || !node.children.empty() || hangs(bone)) {
            // In a slot of its own, it is in the fit because the user wants it there.
            return holder != none && hangs(bone) && !hangs(holder) && layers_[bone] == layers_[holder];
        }
        const float width = std::sqrt(float(art_[bone].size()) * flesh_.areaPerPoint);
        const bool aroundItsPivot = glm::distance(node.center, node.head) < 0.15F * width;
        const auto covered = [&](const Vec3& point) {
            return distanceTo(art_[holder], point) < 2 * std::sqrt(flesh_.areaPerPoint);
        };
        int inset = 0;
        constexpr int probes = 20;
        for (size_t probe = 0; probe < probes; ++probe) {
            inset += covered(art_[bone][art_[bone].size() * probe / probes]) ? 1 : 0;
        }
        const bool limb = std::ranges::any_of(humanoidTable().roles,
                                              [&](const RoleTemplate& role) { return node.name.suggests(role.part); });
        return !limb && (node.name.suggests("face") || node.name.suggests("helper") || inset == probes ||
                         (aroundItsPivot && node.area < 0.5F * tree_[holder].area));
    }

    /// The part with most art on and below it, unless it lies apart from one that holds most others, as a shadow does.
    int findCentral() const {
        const auto mainUnder = [&](int holder) {
            int best = none;
            for (int bone = 0; bone < std::ssize(art_); ++bone) {
                const bool more = best == none || tree_[bone].areaBelow > tree_[best].areaBelow;
                best = parts_[bone].major && holderOf(bone) == holder && more ? bone : best;
            }
            return best;
        };
        int central = mainUnder(none);
        const auto partsBelow = [&](int top) {
            int count = 0;
            for (int bone = top; bone < std::ssize(art_); ++bone) {
                count += parts_[bone].major && tree_.isAtOrBelow(bone, top) ? 1 : 0;
            }
            return count;
        };
        while (central != none && mainUnder(central) != none && !touches(central, mainUnder(central)) &&
               2 * partsBelow(mainUnder(central)) > partsBelow(central)) {
            central = mainUnder(central);
        }
        return central != none ? central : tree_.root;
    }

    /// A foot under an IK target, or a weapon under the root, joins the part that it lies at.
    void joinStrays() {
        for (int bone = 0; bone < std::ssize(art_); ++bone) {
            const int holder = holderOf(bone);
            const bool prop = tree_[bone].name.suggests("prop");
            if (!parts_[bone].major || holder == none || (touches(holder, bone) && !prop) ||
                tree_.isAtOrBelow(bone, holder)) {
                continue;
            }
            // Near and far limbs overlap, so of those that it touches it takes the nearest in the draw order. A prop
            // takes the end of a limb first.
            const auto remoteness = [&](int other) {
                const bool grips = prop && tree_[other].children.empty() &&
                                   distanceTo(art_[other], tree_[bone].head) < widestGap * tree_.size / 2;
                return std::tuple(!grips, touches(other, bone) ? 0 : gap(other, bone),
                                  std::abs(layers_[other] - layers_[bone]));
            };
            int nearest = holder;
            for (int other = 0; other < std::ssize(art_); ++other) {
                int above = other;
                while (above != none && above != bone) {
                    above = parts_.joinedTo[above];
                }
                nearest =
                    parts_[other].major && above == none && remoteness(other) < remoteness(nearest) ? other : nearest;
            }
            parts_.joinedTo[bone] = nearest;
        }
    }

    void measure() {
        for (const FleshPoint& point : flesh_.points) {
            if (!parts_.scenery[point.bone]) {
                CutoutParts::Node& node = parts_.nodes[parts_[point.bone].major ? point.bone : holderOf(point.bone)];
                node.bounds.add(point.position);
                node.center += point.position;
                node.layer += float(point.mesh);
                node.area += 1;
            }
        }
        for (int bone = 0; bone < std::ssize(art_); ++bone) {
            CutoutParts::Node& node = parts_.nodes[bone];
            node.bounds.add(tree_[bone].head);
            node.center = node.area > 0 ? node.center / node.area : tree_[bone].head;
            node.layer /= std::max(node.area, 1.0F);
            node.area /= float(flesh_.points.size());
            node.parent = node.major ? holderOf(bone) : none;
            if (node.parent != none) {
                parts_.nodes[node.parent].children.push_back(bone);
            }
        }
    }

    const FleshTree& tree_;
    const Flesh& flesh_;
    std::vector<Points> art_; ///< Per bone.
    std::vector<int> layers_; ///< Per bone: the slot that most of its art is in.
    CutoutParts parts_;
};

} // namespace

std::vector<int> CutoutParts::limbFrom(int bone) const {
    std::vector<int> longest;
    const auto length = [&](const std::vector<int>& limb) {
        return limb.empty() ? -1 : glm::distance(nodes[limb.back()].center, nodes[bone].center);
    };
    for (const int child : nodes[bone].children) {
        longest = std::ranges::max(longest, limbFrom(child), {}, length);
    }
    longest.insert(longest.begin(), bone);
    return longest;
}

CutoutParts findCutoutParts(const Structure& structure, Detail detail, const std::vector<int>& given, int central) {
    return Finder(structure).find(detail, given, central);
}

} // namespace ragsmith
