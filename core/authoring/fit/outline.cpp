#include "core/authoring/fit/outline.h"

#include "core/authoring/geometry.h"
#include "core/authoring/planar.h"

#include <algorithm>
#include <optional>

namespace ragsmith {
namespace {

using Cell = glm::ivec2;

constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}; ///< Counter-clockwise.

/// With an empty border.
class Grid {
public:
    Grid(std::span<const Vec3> points, float pitch)
        : pitch_(pitch),
          origin_(Vec2(boundsOf(points).low) - 1.5F * pitch),
          size_(Cell(glm::round(Vec2(boundsOf(points).size()) / pitch)) + 3),
          filled_(size_t(size_.x) * size_.y) {
        std::ranges::for_each(points, [&](const Vec3& point) { filled_[indexOf(cellOf(point))] = true; });
    }

    Cell cellOf(const Vec3& point) const { return Cell((Vec2(point) - origin_) / pitch_); }
    bool has(const Cell& cell) const { return filled_[indexOf(cell)]; }

    /// Removes the patch whose lowest cell comes first, and returns its outline. Empty when none is left.
    Polygon takePatch() {
        const auto first = int(std::find(filled_.begin(), filled_.end(), true) - filled_.begin());
        if (first == std::ssize(filled_)) {
            return {};
        }
        const Cell start(first % size_.x, first / size_.x);
        Polygon outline = trace(start);
        filled_[first] = false;
        for (std::vector<Cell> open{start}; !open.empty();) {
            const Cell cell = open.back();
            open.pop_back();
            for (const Cell& step : steps) {
                if (has(cell + step)) {
                    filled_[indexOf(open.emplace_back(cell + step))] = false;
                }
            }
        }
        return outline;
    }

private:
    size_t indexOf(const Cell& cell) const { return size_t(cell.y) * size_.x + cell.x; }

    /// Walks with the patch on its left, through the middle of each outer side of a cell.
    Polygon trace(const Cell& start) const {
        Polygon outline;
        Cell cell = start;
        for (size_t way = 0; outline.empty() || cell != start || way != 0;) {
            const Cell right = steps[(way + 3) % 4];
            outline.push_back(origin_ + (Vec2(cell) + 0.5F + 0.5F * Vec2(right)) * pitch_);
            if (!has(cell + steps[way])) {
                way = (way + 1) % 4;
            } else if (has(cell + steps[way] + right)) {
                cell += steps[way] + right;
                way = (way + 3) % 4;
            } else {
                cell += steps[way];
            }
        }
        return outline;
    }

    float pitch_;
    Vec2 origin_;
    Cell size_;
    std::vector<bool> filled_;
};

/// From one corner on to another, both included.
Polygon stretch(const Polygon& polygon, size_t from, size_t to) {
    Polygon part{polygon[from]};
    for (size_t i = from; i != to;) {
        i = (i + 1) % polygon.size();
        part.push_back(polygon[i]);
    }
    return part;
}

/// Douglas and Peucker's method. Adds all that it keeps of the line but its end.
void thin(std::span<const Vec2> line, float tolerance, Polygon& kept) {
    const auto off = [&](const Vec2& point) { return distanceToSegment(point, line.front(), line.back()); };
    const auto farthest = std::ranges::max_element(line, {}, off);
    if (off(*farthest) <= tolerance || farthest == line.begin() || farthest + 1 == line.end()) {
        kept.push_back(line.front());
    } else {
        thin({line.begin(), farthest + 1}, tolerance, kept);
        thin({farthest, line.end()}, tolerance, kept);
    }
}

Polygon simplified(const Polygon& polygon, float tolerance) {
    const auto farthestFrom = [&](size_t from) {
        const auto distance = [&](const Vec2& point) { return glm::distance(point, polygon[from]); };
        return size_t(std::ranges::max_element(polygon, {}, distance) - polygon.begin());
    };
    const size_t first = farthestFrom(0);
    const size_t second = farthestFrom(first);
    Polygon kept;
    thin(stretch(polygon, first, second), tolerance, kept);
    thin(stretch(polygon, second, first), tolerance, kept);
    return kept;
}

/// Whether the line between two corners runs inside the polygon.
bool isDiagonal(const Polygon& polygon, size_t from, size_t to) {
    const size_t count = polygon.size();
    const Vec2& a = polygon[from];
    const Vec2& b = polygon[to];
    for (size_t i = 0; i < count; ++i) {
        const size_t next = (i + 1) % count;
        const bool ownEdge = i == from || i == to || next == from || next == to;
        if (!ownEdge && turn(a, b, polygon[i]) * turn(a, b, polygon[next]) <= 0 &&
            turn(polygon[i], polygon[next], a) * turn(polygon[i], polygon[next], b) < 0) {
            return false;
        }
    }
    return from != to && (from + 1) % count != to && (to + 1) % count != from && encloses(polygon, (a + b) / 2.0F);
}

/// The corner that lies deepest inside the convex hull, and how deep.
std::pair<size_t, float> deepestDent(const Polygon& polygon) {
    const Polygon hull = convexHull(polygon);
    std::pair<size_t, float> deepest;
    for (size_t corner = 0; corner < polygon.size(); ++corner) {
        float depth = INFINITY;
        for (size_t i = 0; i < hull.size(); ++i) {
            depth = std::min(depth, distanceToSegment(polygon[corner], hull[i], hull[(i + 1) % hull.size()]));
        }
        const size_t count = polygon.size();
        const bool reflex =
            turn(polygon[(corner + count - 1) % count], polygon[corner], polygon[(corner + 1) % count]) < 0;
        deepest = reflex && depth > deepest.second ? std::pair(corner, depth) : deepest;
    }
    return deepest;
}

/// The corner to cut to from a dent: one that leaves shallow dents, by a short cut.
std::optional<size_t> bestCut(const Polygon& polygon, size_t dent) {
    std::optional<size_t> best;
    float least = INFINITY;
    for (size_t corner = 0; corner < polygon.size(); ++corner) {
        if (isDiagonal(polygon, dent, corner)) {
            const float cost = deepestDent(stretch(polygon, dent, corner)).second +
                               deepestDent(stretch(polygon, corner, dent)).second +
                               0.2F * glm::distance(polygon[dent], polygon[corner]);
            best = cost < least ? corner : best;
            least = std::min(least, cost);
        }
    }
    return best;
}

void addConvex(Polygon hull, float tolerance, std::vector<Polygon>& pieces) {
    while (hull.size() > mostCorners) {
        const auto bulge = [&](size_t i) {
            return distanceToSegment(hull[i], hull[(i + hull.size() - 1) % hull.size()], hull[(i + 1) % hull.size()]);
        };
        size_t flattest = 0;
        for (size_t i = 1; i < hull.size(); ++i) {
            flattest = bulge(i) < bulge(flattest) ? i : flattest;
        }
        if (bulge(flattest) > tolerance) {
            addConvex(stretch(hull, 0, hull.size() / 2), tolerance, pieces);
            hull = stretch(hull, hull.size() / 2, 0);
        } else {
            hull.erase(hull.begin() + ptrdiff_t(flattest));
        }
    }
    if (signedArea(hull) > tolerance * tolerance) {
        pieces.push_back(std::move(hull));
    }
}

void cut(const Polygon& polygon, float tolerance, std::vector<Polygon>& pieces) {
    const auto [dent, depth] = deepestDent(polygon);
    if (const auto other = depth > tolerance ? bestCut(polygon, dent) : std::nullopt) {
        cut(stretch(polygon, dent, *other), tolerance, pieces);
        cut(stretch(polygon, *other, dent), tolerance, pieces);
    } else {
        addConvex(convexHull(polygon), tolerance, pieces);
    }
}

} // namespace

std::vector<Polygon> traceOutlines(std::span<const Vec3> points, float pitch) {
    constexpr float leastShare = 0.15F; // Of the largest patch.
    std::vector<Polygon> outlines;
    Grid grid(points, pitch);
    for (Polygon outline = grid.takePatch(); !outline.empty(); outline = grid.takePatch()) {
        if (std::ranges::none_of(outlines, [&](const Polygon& other) { return encloses(other, outline[0]); })) {
            outlines.push_back(outline);
        }
    }
    const float largest = outlines.empty() ? 0 : signedArea(std::ranges::max(outlines, {}, signedArea));
    std::erase_if(outlines, [&](const Polygon& outline) { return signedArea(outline) < leastShare * largest; });
    return outlines;
}

std::vector<Vec3> rimOf(std::span<const Vec3> points, float pitch) {
    std::vector<Vec3> rim;
    for (const Polygon& outline : traceOutlines(points, pitch)) {
        std::ranges::transform(outline, std::back_inserter(rim), [](const Vec2& point) { return Vec3(point, 0); });
    }
    return rim;
}

std::vector<Polygon> convexPieces(Polygon polygon, float tolerance) {
    std::vector<Polygon> pieces;
    if (polygon.size() >= 3) {
        if (signedArea(polygon) < 0) {
            std::ranges::reverse(polygon);
        }
        cut(simplified(polygon, 0.3F * tolerance), tolerance, pieces);
    }
    return pieces;
}

} // namespace ragsmith
