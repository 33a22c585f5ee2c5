#include "core/authoring/fit/flat_shapes.h"

#include "core/authoring/fit/outline.h"
#include "core/authoring/planar.h"

#include <algorithm>

namespace ragsmith {
namespace {

// Shares of the figure's size.
constexpr float halfDepth = 0.05F;
constexpr float artTolerance = 0.012F;
constexpr float boxTolerance = 0.001F;
constexpr float leastRadius = 0.012F;

constexpr size_t mostPieces = 5; ///< Of an outline. More would only be more to edit.
constexpr size_t mostBoxPieces = 32;

float areaOf(const std::vector<Polygon>& polygons) {
    float area = 0;
    std::ranges::for_each(polygons, [&](const Polygon& polygon) { area += std::abs(signedArea(polygon)); });
    return area;
}

/// A box that is far larger or smaller than the art is the game's for something else: a pick-up range, a weak spot.
std::vector<Polygon> boxesOf(const Layout& layout, int member, float artArea) {
    constexpr float greatestRatio = 2.5F;
    std::vector<Polygon> boxes;
    for (const Outline& box : layout.boxes) {
        const auto own = [&](const Vertex& corner) { return layout.carrier[corner.bones[0]] == member; };
        Polygon polygon;
        std::ranges::transform(box.corners, std::back_inserter(polygon), &Vertex::position);
        const bool fits = artArea == 0 || std::abs(signedArea(polygon)) < greatestRatio * artArea;
        if (!polygon.empty() && std::ranges::all_of(box.corners, own) && fits) {
            boxes.push_back(polygon);
        }
    }
    return areaOf(boxes) * greatestRatio > artArea ? boxes : std::vector<Polygon>();
}

std::vector<Polygon> piecesOf(const std::vector<Polygon>& outlines, float tolerance, size_t most) {
    std::vector<Polygon> pieces;
    for (const Polygon& outline : outlines) {
        std::ranges::copy(convexPieces(outline, tolerance), std::back_inserter(pieces));
    }
    return pieces.size() > most ? piecesOf(outlines, 1.3F * tolerance, most) : pieces;
}

/// It lies along the longer axis of the pieces, with their length and about their area.
Capsule capsuleFor(const std::vector<Polygon>& pieces) {
    Polygon corners;
    std::ranges::for_each(pieces,
                          [&](const Polygon& piece) { corners.insert(corners.end(), piece.begin(), piece.end()); });
    const auto boxAt = [&](float radians) {
        Bounds box;
        std::ranges::for_each(corners, [&](const Vec2& at) { box.add(rotationAboutZ(-radians) * Vec3(at, 0)); });
        return box;
    };
    float angle = 0;
    for (int degrees = 2; degrees < 180; degrees += 2) {
        const float other = glm::radians(float(degrees));
        angle = boxAt(other).size().y < boxAt(angle).size().y ? other : angle;
    }
    const Bounds box = boxAt(angle);
    const float radius = std::min(box.size().y / 2, 0.58F * areaOf(pieces) / box.size().x);
    const Vec3 half = axisX * std::max(0.0F, box.size().x / 2 - radius);
    return {rotationAboutZ(angle) * (box.center() - half), rotationAboutZ(angle) * (box.center() + half), radius};
}

} // namespace

Bulk fitFlatShapes(const Layout& layout, int member, bool capsule) {
    const Member& own = layout.members[member];
    const float artArea = float(own.skin.size()) * layout.areaPerPoint;
    std::vector<Polygon> pieces = piecesOf(boxesOf(layout, member, artArea), boxTolerance * layout.size, mostBoxPieces);
    if (pieces.empty()) {
        const float tolerance = std::min(artTolerance * layout.size, 0.15F * std::sqrt(artArea));
        pieces = piecesOf(traceOutlines(own.skin, std::sqrt(layout.areaPerPoint)), tolerance, mostPieces);
    }

    if (pieces.empty()) {
        const float radius = leastRadius * layout.size;
        return {{Capsule{own.head, own.end, radius}},
                3 * radius * radius * (glm::distance(own.head, own.end) + radius)};
    }
    const Capsule round = capsuleFor(pieces);
    Bulk fitted{.volume = areaOf(pieces) * round.radius};
    std::ranges::transform(pieces, std::back_inserter(fitted.shapes),
                           [&](const Polygon& piece) { return prismOf(piece, halfDepth * layout.size); });
    return capsule ? Bulk{{round}, fitted.volume} : fitted;
}

} // namespace ragsmith
