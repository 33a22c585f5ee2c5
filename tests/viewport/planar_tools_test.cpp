#include "core/authoring/joint_edits.h"
#include "core/authoring/planar.h"
#include "tests/support/cutout.h"
#include "tests/viewport/tool_driver.h"

namespace ragsmith::test {
namespace {

class PlanarTools : public ToolTest {
protected:
    PlanarTools() {
        document.open(fittedCutout());
        fitted = profile();
        select({"chest"});
    }

    Polygon polygon() const { return polygonOf(std::get<Hull>(body("chest").shapes[0])); }

    /// By a share of the way from the handle to the middle of the shape.
    void dragInward(const std::string& id, float share) {
        drag(handle(id), {glm::mix(handle(id), pixel(centerOf("chest")), share)});
    }
};

TEST_F(PlanarTools, TheCameraPansAndNeverTurns) {
    const Camera before = controls.camera();
    drag({100, 100}, {{200, 150}}, Button::Right);
    EXPECT_NE(controls.camera().target, before.target);
    EXPECT_EQ(modelFromCamera(controls.camera()).rotation, noRotation);
    EXPECT_TRUE(controls.camera().orthographic);
}

TEST_F(PlanarTools, CornersAreMovedAddedUpToEightAndRemoved) {
    const float area = signedArea(polygon());
    dragInward("corner.0", -0.3F);
    EXPECT_GT(signedArea(polygon()), area);
    for (int edge = 0; polygon().size() < 8; edge += 2) {
        const size_t before = polygon().size();
        dragInward("edge." + std::to_string(edge % before), -0.1F);
        ASSERT_EQ(polygon().size(), before + 1);
    }
    EXPECT_THROW(handle("edge.0"), std::runtime_error);
    dragInward("corner.2", 0.9F);
    EXPECT_EQ(polygon().size(), 7);
    EXPECT_EQ(std::get<Hull>(body("chest").shapes[0]).points.size(), 14);
    document.goToStep(0);
    EXPECT_EQ(profile(), fitted);
}

TEST_F(PlanarTools, TheOnlyRingIsAboutZ) {
    use(Gizmo::Rotate);
    ASSERT_EQ(controls.handles().size(), 1);
    EXPECT_EQ(controls.handles()[0].id, "rotate.Z");
}

TEST_F(PlanarTools, AKneesLimitIsDraggedToWhereThePointerIs) {
    studio.setMode(Mode::Limits);
    select({"shin_r"});
    const Vec2 knee = pixel(frameOf("shin_r").position);
    drag(handle("angle.high"), {knee - Vec2(glm::distance(knee, handle("angle.high")), 0)});
    EXPECT_NEAR(std::get<HingeLimit>(joint("shin_r").limit).angleDeg.high, 94, 1) << "level, from a thigh 4° forward";
    EXPECT_EQ(joint("shin_l"), jointOf(fitted, "shin_l"));
}

TEST_F(PlanarTools, NoEditLeavesThePlane) {
    for (const Shape& example : std::vector<Shape>{Box{}, Capsule{}, Hull{}, Sphere{}, Hull{}}) {
        convertShape(studio, example);
        const Shape shape = shapeOf("chest");
        ASSERT_EQ(shape.index(), example.index());
        EXPECT_NEAR(supportPoint(shape, axisZ).z, -supportPoint(shape, -axisZ).z, 1e-5);
    }
    EXPECT_LE(std::get<Hull>(body("chest").shapes[0]).points.size(), 16);
    for (const int parent : {none, index("head")}) {
        studio.edit("Hang", [&](Profile& edited) { setParent(edited, index("hand_l"), parent); });
    }
    EXPECT_EQ(joint("hand_l").parent, "head");
    EXPECT_TRUE(std::holds_alternative<HingeLimit>(joint("hand_l").limit));
    EXPECT_LT(degreesPastLimit(joint("hand_l").limit, restRotation(profile(), joint("hand_l"))), 0.1F);
    EXPECT_EQ(body("hand_r"), bodyNamed(fitted, "hand_r"));
}

TEST_F(PlanarTools, AClickPicksTheSmallPartThatLiesOnALargeOne) {
    click({pixel(centerOf("hand_r"))});
    EXPECT_THAT(profile().bodies[document.activeBody()].name, testing::StartsWith("hand"));
}

} // namespace
} // namespace ragsmith::test
