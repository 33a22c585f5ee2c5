#include "core/simulation/directed/ending.h"
#include "tests/editor/window_driver.h"

#include <QAbstractButton>
#include <QProgressBar>
#include <QTest>

namespace ragsmith::test {
namespace {

class DirectedTest : public WindowTest {
protected:
    Goal goal() const { return workspace.settings().goal.value(); }

    QPoint onFloor(const Vec2& place) const {
        const Vec2 pixel = pixelOf(workspace.controls.camera(), {place.x, 0, place.y}).value();
        return QPointF(pixel.x, pixel.y).toPoint();
    }

    void showMarker() {
        press("5");
        workspace.playback.seek(0);
        clickWidget("direct.button");
    }
};

TEST_F(DirectedTest, TheMarkerAndItsFieldsSetTheGoal) {
    showMarker();
    drag(viewport, handle("goal.place"), onFloor({0.4F, -0.3F}));
    EXPECT_LT(glm::distance(goal().place, Vec2(0.4F, -0.3F)), 0.03F);
    const Goal placed = goal();
    drag(viewport, handle("goal.place"), onFloor({-0.4F, 0}), Qt::LeftButton, false);
    EXPECT_NE(goal(), placed);
    press("Esc");
    QTest::mouseRelease(&viewport, Qt::LeftButton);
    EXPECT_EQ(goal(), placed);

    type("goal.x", "-0.25");
    choose("goal.face", "Face down");
    click("goal.headed");
    drag(viewport, handle("goal.heading"), onFloor(goal().place + Vec2(0.7F, 0)));
    EXPECT_EQ(goal().place.x, -0.25F);
    EXPECT_EQ(goal().face, Face::Down);
    EXPECT_NEAR(goal().headingDeg.value(), 90, 3);

    press("0");
    EXPECT_FALSE(workspace.settings().goal);
    EXPECT_TRUE(workspace.controls.handles().empty());
    EXPECT_FALSE(window.isWindowModified());
}

TEST_F(DirectedTest, AFoundTakeOpensAsATakeThatEndsThereAndCanBeUndone) {
    showMarker();
    drag(viewport, handle("goal.place"), onFloor({0.4F, -0.3F}));
    find<QAbstractButton>("searchGoal.push").click();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !workspace.gallery.busy(); }, 120'000));
    ASSERT_EQ(workspace.gallery.takes().size(), 4);
    const Take second = workspace.gallery.takes()[1];
    EXPECT_TRUE(missOf(profile(), endingOf(profile(), second.frames.back()), goal()).reaches());

    QTest::mouseClick(&viewport, Qt::LeftButton, {}, {viewport.width() * 3 / 4, viewport.height() / 4});
    ASSERT_EQ(workspace.takes.all().size(), 1);
    const Take saved = simulate(document.character(), profile(), workspace.takes.all()[0].scenario).value();
    EXPECT_EQ(saved.frames.back().bodies[0].position, second.frames.back().bodies[0].position);
    workspace.playback.seek(second.seconds());
    settle();
    EXPECT_EQ(workspace.playback.frame().bodies[0].position, second.frames.back().bodies[0].position);
    press("Ctrl+Z");
    EXPECT_TRUE(workspace.takes.all().empty());
}

TEST_F(DirectedTest, ASearchShowsProgressAndEndsWithCancelOrAnotherGoal) {
    showMarker();
    type("goal.x", "20");
    find<QAbstractButton>("searchGoal.push").click();
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<QProgressBar>("progress").value() > 0; }, 60'000));
    ASSERT_TRUE(workspace.gallery.busy());
    find<QAbstractButton>("cancelTask").click();
    EXPECT_FALSE(workspace.gallery.isOpen());

    find<QAbstractButton>("searchGoal.push").click();
    ASSERT_TRUE(workspace.gallery.busy());
    choose("goal.face", "Face up");
    EXPECT_FALSE(workspace.gallery.isOpen());
}

} // namespace
} // namespace ragsmith::test
