#include "core/authoring/fit/outline.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numbers>

namespace ragsmith::test {
namespace {

using testing::SizeIs;

RC_GTEST_PROP(Outline, PiecesAreConvexSmallAndCoverAStarExactly, ()) {
    const auto radii =
        *rc::gen::container<std::vector<int>>(*rc::gen::inRange<size_t>(4, 30), rc::gen::inRange(20, 100));
    const float way = *rc::gen::element(1.0F, -1.0F);
    Polygon star;
    for (const int radius : radii) {
        const float angle = way * 2 * std::numbers::pi_v<float> * float(star.size()) / float(radii.size());
        star.push_back(Vec2(std::cos(angle), std::sin(angle)) * float(radius));
    }
    float area = 0;
    for (const Polygon& piece : convexPieces(star, 0.001F)) {
        RC_ASSERT(piece.size() <= size_t(8));
        RC_ASSERT(convexHull(piece).size() == piece.size());
        area += signedArea(piece);
    }
    RC_ASSERT(std::abs(area / std::abs(signedArea(star)) - 1) < 0.001F);
}

TEST(Outline, AnElIsTracedAndCutInTwoAndASpeckIsLeftOut) {
    std::vector<Vec3> points{{60, 60, 0}};
    for (int cell = 0; cell < 1600; ++cell) {
        if (const glm::ivec2 at(cell % 40, cell / 40); (at.x < 10 || at.y < 10) && at != glm::ivec2(5, 5)) {
            points.emplace_back(at, 0);
        }
    }
    const std::vector<Polygon> outlines = traceOutlines(points, 1);
    ASSERT_THAT(outlines, SizeIs(1));
    EXPECT_NEAR(signedArea(outlines[0]), 700, 1);
    EXPECT_THAT(convexPieces(outlines[0], 2), SizeIs(2));
}

} // namespace
} // namespace ragsmith::test
