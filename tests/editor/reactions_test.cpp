#include "core/import/read_model.h"
#include "core/platform/disk/files.h"
#include "editor/widgets/curve_field.h"
#include "editor/widgets/number_field.h"
#include "editor/widgets/qt_text.h"
#include "tests/editor/window_driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>
#include <gmock/gmock.h>

namespace ragsmith::test {
namespace {

class ReactionsTest : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        press("5");
        workspace.playback.pause();
    }

    const Chain& chain(const std::string& name) const { return profile().chains.at(findChain(profile(), name)); }

    /// Sets every choice, since the dialog offers the last ones again.
    void willBake(int takes, bool animationOnly, bool picture) {
        willAnswer([=](QWidget& dialog) {
            dialog.findChild<QComboBox*>("bake.format")->setCurrentIndex(0);
            dialog.findChild<QDoubleSpinBox*>("bake.takes")->setValue(takes);
            dialog.findChild<QComboBox*>("bake.contents")->setCurrentIndex(int(animationOnly));
            if (auto* tick = dialog.findChild<QCheckBox*>("bake.picture"); tick->isChecked() != picture) {
                tick->click();
            }
            dynamic_cast<QDialog&>(dialog).accept();
        });
    }
};

TEST_F(ReactionsTest, ChainsAndJointsAreTunedOnBothSidesAndReset) {
    const Profile fitted = profile();
    choose("chain", "arm_l");
    EXPECT_FALSE(find("chain.weight").isEnabled());
    choose("chain.control", "Limp");
    type("chain.weight", "40");
    choose("chain.drive", "stiff");
    choose("joint.drive", "stunned");
    EXPECT_EQ(chain("arm_r").control, Control::Limp);
    EXPECT_FLOAT_EQ(chain("arm_r").weight, 0.4F);
    EXPECT_EQ(chain("arm_r").drive, "stiff");
    EXPECT_EQ(std::ranges::count(profile().joints, "stunned", &Joint::drive), 6);
    EXPECT_EQ(document.currentStep(), 4);

    press("Ctrl+C");
    choose("chain", "leg_l");
    press("Ctrl+V");
    EXPECT_EQ(chain("leg_r").control, Control::Limp);
    press("Ctrl+Z");
    choose("chain", "arm_r");
    for (const QString row : {"chain.weight", "chain.control", "chain.drive", "joint.drive"}) {
        EXPECT_FALSE(find(row + ".automatic").isHidden());
        click(row + ".automatic");
    }
    EXPECT_EQ(profile(), fitted);
}

TEST_F(ReactionsTest, ADragOnACurveIsOneStep) {
    workspace.edit("Start", [](Profile& edited) { edited.reactions.letGo = {{0, 1}, {0.4F, 0.25F}, {0.8F, 0}}; });
    choose("chain", "arm_l");
    const Profile before = profile();
    auto& curve = find<CurveField>("chain.let_go");
    const auto at = [&](const Vec2& point) { return curve.pixelOf(point).toPoint(); };
    const Vec2 second = (chain("arm_l").letGo.empty() ? profile().reactions.letGo : chain("arm_l").letGo).at(1);

    drag(curve, at(second), at({second.x, 1}), Qt::LeftButton, false);
    EXPECT_EQ(chain("arm_r").letGo.at(1).y, 1);
    QTest::keyClick(&curve, Qt::Key_Escape);
    QTest::mouseRelease(&curve, Qt::LeftButton);
    EXPECT_EQ(profile(), before);

    drag(curve, at(second), at({second.x, 1}));
    const LetGoCurve raised = chain("arm_l").letGo;
    QTest::mouseClick(&curve, Qt::LeftButton, {}, at({0.7F, 0.64F}));
    EXPECT_EQ(chain("arm_l").letGo.size(), raised.size() + 1);
    QTest::mouseClick(&curve, Qt::RightButton, {}, at({0.7F, 0.64F}));
    EXPECT_EQ(chain("arm_l").letGo, raised);
    EXPECT_EQ(document.currentStep(), 4);
}

TEST_F(ReactionsTest, PresetsAreEditedAddedRenamedAndRemoved) {
    const Profile fitted = profile();
    click("section.Drive presets");
    choose("preset", "stunned");
    EXPECT_FALSE(find("preset.remove").isEnabled());
    type("preset.hertz", "4.5");
    EXPECT_EQ(findDrive(profile(), "stunned")->hertz, 4.5F);
    click("preset.add");
    choose("reactions.drive", "stunned_2");
    type("preset.name", "limp");
    EXPECT_EQ(profile().reactions.drive, "stunned_2");
    type("preset.name", "<b>dazed");
    EXPECT_EQ(profile().reactions.drive, "<b>dazed");
    EXPECT_EQ(find<QComboBox>("preset").currentText(), "<b>dazed");
    click("preset.remove");
    choose("preset", "stunned");
    click("preset.hertz.automatic");
    EXPECT_EQ(profile(), fitted);
    click("section.Drive presets");
}

TEST_F(ReactionsTest, EveryReactionHasARow) {
    for (const auto& [id, field] : {std::pair("drop_seconds", &Reactions::dropSeconds),
                                    {"stun", &Reactions::stun},
                                    {"stun_spread", &Reactions::stunSpread},
                                    {"recovery_seconds", &Reactions::recoverySeconds},
                                    {"flinch", &Reactions::flinch},
                                    {"flinch_seconds", &Reactions::flinchSeconds},
                                    {"flinch_reverse", &Reactions::flinchReverse},
                                    {"get_up_seconds", &Reactions::getUpSeconds},
                                    {"stagger_steps", &Reactions::staggerSteps},
                                    {"catch_strength", &Reactions::catchStrength},
                                    {"guard_strength", &Reactions::guardStrength},
                                    {"windmill_hertz", &Reactions::windmillHertz},
                                    {"writhe_strength", &Reactions::writheStrength},
                                    {"writhe_seconds", &Reactions::writheSeconds}}) {
        auto& number = find<NumberField>(QString("reactions.") + id);
        const float before = profile().reactions.*field;
        number.stepUp();
        EXPECT_GT(profile().reactions.*field, before) << id;
        EXPECT_FLOAT_EQ(profile().reactions.*field, number.stored()) << id;
    }
    find<NumberField>("reactions.assist").stepDown();
    EXPECT_FLOAT_EQ(profile().reactions.assist, 0.99F);
    choose("reactions.face_up_clip", "idle");
    choose("reactions.face_down_clip", "walk");
    EXPECT_EQ(profile().reactions.faceUpClip + profile().reactions.faceDownClip, "idlewalk");
}

TEST_F(ReactionsTest, TheRunIsBakedToItsEndWithFurtherSeedsAndAPicture) {
    willBake(2, true, true);
    willChooseFile(folder / "falls");
    willChooseFile(folder / "strip");
    press("Ctrl+E");
    ASSERT_TRUE(QTest::qWaitFor([&] { return std::filesystem::exists(folder / "strip.png"); }, 60'000));
    Diagnostics notices;
    const Character baked = readModel(folder / "falls.glb", notices).value();
    EXPECT_TRUE(baked.meshes.empty());
    ASSERT_EQ(baked.clips.size(), 2);
    EXPECT_GT(baked.clips[0].duration, 1);
}

TEST_F(ReactionsTest, ABakeDoesNotReplaceTheModel) {
    const std::string before = readFile(model).value();
    willBake(1, false, false);
    willAnswer([this](QWidget& dialog) {
        auto& chooser = dynamic_cast<QFileDialog&>(dialog);
        chooser.setOption(QFileDialog::DontConfirmOverwrite);
        chooser.findChild<QLineEdit*>("fileNameEdit")->setText(pathText(model));
        dynamic_cast<QDialog&>(dialog).accept();
    });
    willAnswer(QMessageBox::Ok);
    press("Ctrl+E");
    EXPECT_THAT(lastMessage, testing::HasSubstr("overwrite"));
    EXPECT_TRUE(readFile(model).value() == before);
}

} // namespace
} // namespace ragsmith::test
