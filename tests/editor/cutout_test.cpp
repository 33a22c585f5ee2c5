#include "core/authoring/planar.h"
#include "tests/editor/window_driver.h"

#include <QComboBox>

namespace ragsmith::test {
namespace {

class CutoutTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        std::filesystem::copy(sourceFile("tests/data/cutout.json"), folder / "figure.json");
        drop(folder / "figure.json");
        ASSERT_TRUE(profile().planar);
    }
};

TEST_F(CutoutTest, TheArtistChoosesTheSlotsWithBodiesAndTheCentralOne) {
    press("1");
    const Skeleton skeleton = document.character().skeleton;
    EXPECT_EQ(findBodyOnBone(profile(), skeleton, findBone(skeleton, {"cape"})), none);
    click("mesh.cape");
    click("mesh.near-hand");
    EXPECT_NE(findBodyOnBone(profile(), skeleton, findBone(skeleton, {"cape"})), none);
    EXPECT_EQ(findBodyOnBone(profile(), skeleton, findBone(skeleton, {"near-hand"})), none);
    press("2");
    clickBody("head");
    workspace.commands["makeRoot"]->trigger();
    settle();
    EXPECT_EQ(profile().bodies[0].name, "head");
}

TEST_F(CutoutTest, ACornerIsDraggedAndWhatHasNoMeaningInThePlaneIsOff) {
    clickBody("head");
    const auto area = [&] { return signedArea(polygonOf(std::get<Hull>(body("head").shapes[0]))); };
    const float before = area();
    drag(viewport, handle("corner.0"), 2 * handle("corner.0") - handle("move.free"));
    EXPECT_GT(area(), 1.2F * before);
    for (const char* command : {"symmetry", "mirror", "viewSide", "orthographic", "tPose"}) {
        EXPECT_FALSE(workspace.commands[command]->isEnabled()) << command;
    }
    press("3");
    EXPECT_EQ(find<QComboBox>("joint.type").count(), 2);
    choose("joint.type", "Fixed");
    EXPECT_TRUE(std::holds_alternative<FixedLimit>(limit("head")));
}

} // namespace
} // namespace ragsmith::test
