#include "core/authoring/fit/shapes.h"

#include "core/authoring/fit/optimise.h"
#include "core/authoring/geometry.h"
#include "core/base/rotation.h"

#include "core/base/bounds.h"
#include <algorithm>

namespace ragsmith {
namespace {

constexpr size_t leastSkin = 10;

/// A box must cut the capsule's error to this share: it is harder to edit, and rolls less like flesh.
constexpr float boxBar = 0.8F;
/// But a foot should stand flat.
constexpr float footBoxBar = 1.4F;
/// Of the figure's size: below this error one solid serves.
constexpr float goodEnough = 0.0105F;
/// A second solid must cut its body's error to this share, and the whole ragdoll's by the next.
constexpr float secondBar = 0.82F;
constexpr float secondGain = 0.02F;

/// Of the figure's size: how far a finger may stick out of its hand, and the most that a hand grows to hold it.
constexpr float fingerSlack = 0.012F;
constexpr float fingerGrowth = 0.03F;

using Solids = std::vector<Solid>;

struct Fit {
    Solids solids;
    float error = 0;
};

/// Of two mirror images only the first is fitted, to the skin of both.
bool leads(const Layout& layout, int member) {
    return layout.members[member].mirror == none || layout.members[member].mirror >= member;
}

/// For a member that moves no skin: a slim capsule along its bone, or a ball where its limbs meet.
Solid standIn(const Layout& layout, int index) {
    const Member& member = layout.members[index];
    const float radius = 0.02F * layout.size;
    if (member.parent == none && layout.members.size() > 1) {
        return {layout.members[1].head, Mat3(1), Vec3(0), 3 * radius};
    }
    return toSolid(Capsule{member.head, member.end, radius});
}

/// The frames to start from: the bone's, which suits a limb, and the skin's own. In the middle X stays lateral.
std::vector<Mat3> startingFrames(const std::vector<Vec3>& points, const Vec3& along, bool symmetric) {
    const Mat3 spread = principalAxes(points);
    if (symmetric) {
        const Vec3 inPlane = std::abs(spread[0].x) < 0.7F ? spread[0] : spread[1];
        const auto upright = [](const Vec3& y) { return glm::mat3_cast(rotationFromAxes(axisX, y)); };
        const bool square = std::max(std::abs(inPlane.y), std::abs(inPlane.z)) > 0.97F;
        return square ? std::vector{Mat3(1)} : std::vector{Mat3(1), upright(inPlane)};
    }
    const Vec3 across = std::abs(glm::dot(spread[0], along)) < 0.7F ? spread[0] : spread[1];
    const Mat3 onBone = glm::mat3_cast(rotationFromAxes(along, across));
    return std::abs(glm::dot(spread[0], along)) > 0.97F ? std::vector{onBone} : std::vector{onBone, spread};
}

/// The best solid for `points`, a part of the patch. Every start gets a few steps, the best of each kind more.
Optimum bestSolid(const Patch& patch, const std::vector<Vec3>& points, const Vec3& along, const Solids& others,
                  float bar = boxBar) {
    Optimum capsule{.error = std::numeric_limits<float>::max()};
    Optimum box = capsule;
    const auto tryStart = [&](const Solid& start, Optimum& best) {
        const Optimum tried = optimise(start, patch, others, 3);
        best = tried.error < best.error ? tried : best;
    };
    for (const Mat3& frame : startingFrames(points, along, patch.symmetric)) {
        const Solid around = boxAround(points, frame, patch.leastHalf);
        tryStart(around, box);
        for (int axis = 0; axis < 3; ++axis) {
            if (around.half[axis] > 0.75F * around.half[around.longestAxis()]) {
                tryStart(capsuleIn(around, axis), capsule);
            }
        }
    }
    capsule = optimise(capsule.solid, patch, others, 5);
    box = optimise(box.solid, patch, others, 5);
    return box.error < bar * capsule.error ? box : capsule;
}

/// Cuts the skin across a direction, fits each side, and lets the two settle against each other.
Fit splitAcross(const Patch& patch, const Vec3& direction, const Vec3& along) {
    std::vector<Vec3> sorted = patch.points;
    std::ranges::sort(sorted, {}, [&](const Vec3& point) { return glm::dot(point, direction); });
    const std::vector<Vec3> low(sorted.begin(), sorted.begin() + std::ssize(sorted) / 2);
    const std::vector<Vec3> high(sorted.begin() + std::ssize(sorted) / 2, sorted.end());
    const Solid rough = boxAround(high, startingFrames(high, along, patch.symmetric).back(), patch.leastHalf);
    const Solid first = bestSolid(patch, low, along, {capsuleIn(rough, rough.longestAxis())}).solid;
    const Solid second = bestSolid(patch, high, along, {first}).solid;
    const Optimum settled = optimise(first, patch, {&second, 1}, 4);
    return {{settled.solid, second}, settled.error};
}

/// Two capsules side by side: the oval section of a chest.
Fit splitDownTheMiddle(Patch patch, float middle) {
    std::erase_if(patch.points, [&](const Vec3& point) { return point.x < middle; });
    patch.area /= 2;
    patch.symmetric = false;
    const Solid around = boxAround(patch.points, Mat3(1), patch.leastHalf);
    Optimum half{capsuleIn(around, around.half.y > around.half.z ? 1 : 2)};
    patch.neighbours.emplace_back();
    for (int round = 0; round < 4; ++round) {
        patch.neighbours.back() = mirrored(half.solid, middle);
        half = optimise(half.solid, patch, {}, 2);
    }
    return {{half.solid, mirrored(half.solid, middle)}, half.error};
}

Fit bestPair(const Patch& patch, const Member& member, float middle) {
    const Mat3 spread = principalAxes(patch.points);
    const Vec3 direction = patch.symmetric && std::abs(spread[0].x) > 0.7F ? spread[1] : spread[0];
    const Fit across = splitAcross(patch, direction, member.along());
    return patch.symmetric ? std::ranges::min({across, splitDownTheMiddle(patch, middle)}, {}, &Fit::error) : across;
}

/// A thumb has too little skin to count in the error, but a hand that lies on the floor would push it through.
Solid holdingFingers(Solid hand, const std::vector<Vec3>& skin, float size) {
    Bounds seen;
    std::ranges::for_each(skin, [&](const Vec3& point) { seen.add(hand.toLocal(point)); });
    const auto beyond = [&](const Vec3& reach) {
        return glm::clamp(reach - hand.half - hand.radius - fingerSlack * size, 0.0F, fingerGrowth * size);
    };
    const Vec3 high = beyond(seen.high);
    const Vec3 low = beyond(-seen.low);
    const Vec3 growth = (high + low) / 2.0F;
    hand.center += hand.axes * (high - low) / 2.0F;
    if (hand.isBox()) {
        hand.half += growth;
    } else {
        hand.radius += std::max(growth.y, growth.z);
        hand.half.x = std::max(0.0F, hand.half.x + growth.x - std::max(growth.y, growth.z));
    }
    return hand;
}

class Fitter {
public:
    explicit Fitter(const Layout& layout) : layout_(layout), fits_(layout.members.size()), patches_(fits_.size()) {
        for (int member = 0; member < std::ssize(fits_); ++member) {
            if (!leads(layout, member)) {
                continue;
            }
            const Patch& patch = patches_[member] = makePatch(layout, member);
            if (layout.members[member].skin.size() < leastSkin) {
                set(member, {{standIn(layout, member)}});
                continue;
            }
            const Mat3 frame = startingFrames(patch.points, layout.members[member].along(), patch.symmetric).back();
            const Solid around = boxAround(patch.points, frame, patch.leastHalf);
            set(member, {{capsuleIn(around, around.longestAxis())}});
            fitted_.push_back(member);
        }
    }

    void chooseSolids() {
        for (const int member : fitted_) {
            const Patch& patch = patchAmongNeighbours(member);
            const bool foot = layout_.members[member].segment.role.starts_with("foot");
            const Optimum best =
                bestSolid(patch, patch.points, layout_.members[member].along(), {}, foot ? footBoxBar : boxBar);
            set(member, {{best.solid}, best.error});
        }
    }

    /// The worst first, until there are three solids for every two bodies.
    void addSecondSolids() {
        const auto copies = [&](int member) { return layout_.members[member].mirror > member ? 2 : 1; };
        const auto loss = [&](int member) {
            return fits_[member].error * patches_[member].area * float(copies(member));
        };
        std::vector<int> worstFirst = fitted_;
        std::ranges::stable_sort(worstFirst, std::greater(), loss);
        float total = 0;
        std::ranges::for_each(fitted_, [&](int member) { total += loss(member); });
        int spare = int(fits_.size()) / 2;
        for (const int member : worstFirst) {
            if (spare < copies(member) || fits_[member].error < goodEnough * layout_.size ||
                loss(member) < 3 * secondGain * total || patches_[member].points.size() < 6 * leastSkin) {
                continue;
            }
            const Fit pair = bestPair(patchAmongNeighbours(member), layout_.members[member], layout_.middle);
            const float left = pair.error / fits_[member].error;
            const bool touch =
                comeWithin(std::array{toShape(pair.solids[0])}, {}, std::array{toShape(pair.solids[1])}, {}, 0);
            if (touch && left < secondBar && (1 - left) * loss(member) > secondGain * total) {
                set(member, pair);
                spare -= copies(member);
            }
        }
    }

    /// Each single solid was fitted among neighbours that have changed since.
    void settle() {
        for (const int member : fitted_) {
            Solids solids = fits_[member].solids;
            if (solids.size() == 1) {
                solids[0] = optimise(solids[0], patchAmongNeighbours(member), {}, 5).solid;
                if (const Member& own = layout_.members[member]; own.segment.role.starts_with("hand")) {
                    solids[0] = holdingFingers(solids[0], own.skin, layout_.size);
                }
            }
            for (Solid& solid : solids) {
                solid.center.y +=
                    std::max(0.0F, layout_.members[member].floor - supportPoint(toShape(solid), -axisY).y);
            }
            set(member, {solids});
        }
    }

    std::vector<Solids> solids() const {
        std::vector<Solids> all;
        std::ranges::transform(fits_, std::back_inserter(all), &Fit::solids);
        return all;
    }

private:
    void set(int member, Fit fit) {
        fits_[member] = fit;
        if (const int mirror = layout_.members[member].mirror; mirror > member) {
            std::ranges::transform(fit.solids, fit.solids.begin(),
                                   [&](const Solid& solid) { return mirrored(solid, layout_.middle); });
            fits_[mirror] = fit;
        }
    }

    /// Only joined bodies count: any other one moves away and bares what it hid.
    const Patch& patchAmongNeighbours(int member) {
        Solids& neighbours = patches_[member].neighbours;
        neighbours.clear();
        for (int other = 0; other < std::ssize(fits_); ++other) {
            const bool joined = layout_.members[other].parent == member || layout_.members[member].parent == other;
            if (joined && !layout_.members[other].isProp() && !layout_.members[member].isProp()) {
                neighbours.insert(neighbours.end(), fits_[other].solids.begin(), fits_[other].solids.end());
            }
        }
        return patches_[member];
    }

    const Layout& layout_;
    std::vector<Fit> fits_;
    std::vector<Patch> patches_;
    std::vector<int> fitted_; ///< The members that lead and have skin.
};

Hull hullOf(const Layout& layout, const Patch& patch, const Solids& solids) {
    std::vector<Vec3> points;
    std::ranges::copy_if(patch.points, std::back_inserter(points), [&](const Vec3& point) {
        return std::ranges::any_of(
            solids, [&](const Solid& solid) { return solid.distance(point) < 0.4F * std::cbrt(solid.volume()); });
    });
    Hull hull = hullAround(patch.symmetric ? boxAround(patch.points, Mat3(1), patch.leastHalf) : solids[0], points);
    if (patch.symmetric) {
        for (const Vec3& point : std::vector(hull.points)) {
            const auto same = [&](const Vec3& other) {
                return glm::distance(other, layout.reflect(point)) < 1e-5F * layout.size;
            };
            if (std::ranges::none_of(hull.points, same)) {
                hull.points.push_back(layout.reflect(point));
            }
        }
    }
    return hull;
}

} // namespace

std::vector<std::vector<Solid>> fitSolids(const Layout& layout) {
    Fitter fitter(layout);
    fitter.chooseSolids();
    fitter.addSecondSolids();
    fitter.settle();
    return fitter.solids();
}

std::vector<Hull> fitHulls(const Layout& layout, const std::vector<std::vector<Solid>>& solids) {
    std::vector<Hull> hulls;
    for (int member = 0; member < std::ssize(solids); ++member) {
        const bool copy = !leads(layout, member);
        hulls.push_back(copy ? hulls[layout.members[member].mirror]
                             : hullOf(layout, makePatch(layout, member), solids[member]));
        for (Vec3& point : hulls.back().points) {
            point = copy ? layout.reflect(point) : point;
        }
    }
    return hulls;
}

} // namespace ragsmith
