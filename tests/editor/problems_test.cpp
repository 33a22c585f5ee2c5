#include "core/authoring/body_edits.h"
#include "core/authoring/joint_edits.h"
#include "tests/editor/window_driver.h"

#include <QDialog>
#include <QDoubleSpinBox>
#include <QListWidget>
#include <QTest>

namespace ragsmith::test {
namespace {

class ProblemsTest : public WindowTest {
protected:
    /// The first row with these words once the check is done, or -1.
    int rowWith(const QString& words) {
        const auto rows = [&](const QString& part) { return list.findItems(part, Qt::MatchContains); };
        EXPECT_TRUE(QTest::qWaitFor([&] { return rows("Running the trials").empty(); }, 60'000));
        return rows(words).empty() ? -1 : list.row(rows(words)[0]);
    }

    void clickRow(int row) {
        ASSERT_GE(row, 0);
        list.scrollToItem(list.item(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
        settle();
    }

    QListWidget& list = find<QListWidget>("problems");
};

TEST_F(ProblemsTest, ABackwardKneeIsListedShownFixedAndUndone) {
    EXPECT_EQ(rowWith("backwards"), -1);
    workspace.edit("Flip", [](Profile& edited) { flipHinge(edited.joints[findJointOfChild(edited, "shin_l")]); });
    const Profile broken = profile();
    const int row = rowWith("knee_l lets");
    clickRow(row);
    EXPECT_EQ(workspace.mode(), Mode::Limits);
    EXPECT_EQ(document.activeBody(), findBody(profile(), "shin_l"));

    click("fix" + QString::number(row));
    settle();
    EXPECT_EQ(rowWith("knee_l lets"), -1);
    press("Ctrl+Z");
    EXPECT_EQ(profile(), broken);
}

TEST_F(ProblemsTest, AThresholdIsSavedInTheProfileAndAFailedTrialOpensAtItsFrame) {
    willAnswer([](QWidget& dialog) {
        dialog.findChild<QDoubleSpinBox*>("depth_mm")->setValue(0.01);
        dynamic_cast<QDialog&>(dialog).accept();
    });
    workspace.commands["checkSettings"]->trigger();
    settle();
    EXPECT_EQ(profile().check.thresholds, (std::map<std::string, float>{{"depth_mm", 0.01F}}));

    const int row = rowWith("In the stairs trial");
    clickRow(row);
    EXPECT_EQ(workspace.mode(), Mode::Simulate);
    const size_t frame = workspace.playback.recording()->playhead();
    EXPECT_GT(frame, 0U);
    EXPECT_TRUE(list.item(row)->text().endsWith(QString("at frame %1.").arg(frame)));
    EXPECT_TRUE(list.item(row)->text().contains(profile().bodies.at(document.activeBody()).name.c_str()));
}

} // namespace
} // namespace ragsmith::test
