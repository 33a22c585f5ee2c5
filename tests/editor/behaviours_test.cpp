#include "tests/editor/window_driver.h"

#include <QCheckBox>
#include <QLabel>
#include <gmock/gmock.h>

namespace ragsmith::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class BehavioursTest : public WindowTest {
protected:
    void seek(float seconds) {
        workspace.playback.seek(seconds);
        settle();
    }

    Scenario scenario() const { return workspace.playback.scenario(); }
    std::string notices() { return find<QLabel>("scenario.notices").text().toStdString(); }
};

TEST_F(BehavioursTest, ATickPowersTheStartAndAPushIsAimedAndUndone) {
    press("5");
    click("scenario.catch-fall");
    click("scenario.balance");
    EXPECT_EQ(scenario().start, Control::Powered);
    EXPECT_THAT(scenario().behaviours, ElementsAre(Behaviour::Balance, Behaviour::CatchFall));
    EXPECT_EQ(notices(), "");

    seek(0.2F);
    click("addPush.push");
    seek(0.2F);
    type("event.speed", "1.5");
    type("event.from.side", "90");
    const auto push = std::get<event::Push>(scenario().events.at(0).action);
    EXPECT_EQ(push.speed, 1.5F);
    EXPECT_NEAR(push.direction.x, -1, 1e-4);
    click("scenario.balance");
    EXPECT_THAT(scenario().behaviours, ElementsAre(Behaviour::CatchFall));
    press("Ctrl+Z");
    EXPECT_TRUE(find<QCheckBox>("scenario.balance").isChecked());

    choose("scenario.start", "Animated");
    EXPECT_THAT(notices(), HasSubstr("starts animated"));
}

TEST_F(BehavioursTest, WhatACharacterHasNoLimbsForIsDisabledWithTheReason) {
    workspace.edit("No arms", [](Profile& edited) {
        for (Body& each : edited.bodies) {
            each.role = each.role.starts_with("upper_arm") ? "other" : each.role;
        }
    });
    press("5");
    EXPECT_TRUE(find("scenario.balance").isEnabled());
    EXPECT_FALSE(find("scenario.windmill").isEnabled());
    EXPECT_THAT(find("scenario.windmill").toolTip().toStdString(), HasSubstr("no arms"));
    choose("scenario", "Shove");
    EXPECT_THAT(notices(), HasSubstr("catch-fall"));
    click("scenario.catch-fall");
    EXPECT_EQ(notices(), "");
}

TEST_F(BehavioursTest, OneThatHasFallenByItselfIsDead) {
    press("5");
    choose("scenario", "High fall");
    seek(1);
    EXPECT_FALSE(find("addDie.push").isEnabled());
    EXPECT_TRUE(find("addGetUp.push").isEnabled());
    press("9");
    seek(1);
    EXPECT_TRUE(find("addDie.push").isEnabled());
}

TEST_F(BehavioursTest, TwoJointLimitsAreTypedSwitchedOffAndReset) {
    const Profile fitted = profile();
    press("3");
    type("splits", "130");
    click("straight_leg.on");
    EXPECT_EQ(profile().splitsDeg, 130);
    EXPECT_EQ(profile().straightLegDeg, std::nullopt);
    EXPECT_FALSE(find("straight_leg").isEnabled());
    press("Ctrl+Z");
    click("splits.on.automatic");
    EXPECT_EQ(profile(), fitted);
}

} // namespace
} // namespace ragsmith::test
