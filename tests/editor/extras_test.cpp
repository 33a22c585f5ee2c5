#include "core/export/bake.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "tests/editor/window_driver.h"
#include "tests/support/rigs.h"
#include "viewport/scene/framing.h"
#include "viewport/session/selection_commands.h"

#include <QAction>
#include <QTest>
#include <gmock/gmock.h>

namespace ragsmith::test {
namespace {

class ExtrasTest : public WindowTest {
protected:
    void run(const char* command) {
        ASSERT_TRUE(workspace.commands[command]->isEnabled()) << command;
        workspace.commands[command]->trigger();
        settle();
    }

    Profile saved() {
        EXPECT_TRUE(document.save(folder / "hero.ragdoll.json"));
        return loadProfile(folder / "hero.ragdoll.json").value();
    }

    Transform shown(const char* name) const { return workspace.playback.frame().bodies[findBody(profile(), name)]; }

    /// Pixels of the viewport in which one channel stands well over the others.
    int pixelsOf(int channel) {
        const QImage image = viewport.grabFramebuffer();
        int count = 0;
        for (int y = 100; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const QColor color = image.pixelColor(x, y);
                const std::array rgb{color.red(), color.green(), color.blue()};
                count += rgb[channel] > 40 + std::max(rgb[(channel + 1) % 3], rgb[(channel + 2) % 3]) ? 1 : 0;
            }
        }
        return count;
    }
};

TEST_F(ExtrasTest, AGripIsDraggedTypedSavedAndUndone) {
    const Profile fitted = profile();
    const Transform before = shown("prop_r");
    run("placeGrip");
    drag(viewport, handle("move.free"), handle("move.free") + QPoint(0, 30));
    EXPECT_LT(shown("prop_r").position.y, before.position.y - 0.03F);
    EXPECT_EQ(document.undoName(), "Move the grip of prop_r");
    type("grip.turn.2", "180");
    EXPECT_LT(glm::dot(shown("prop_r").rotation * axisY, before.rotation * axisY), -0.99F);
    EXPECT_EQ(bodyNamed(saved(), "prop_r").grip, body("prop").grip);
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_EQ(profile(), fitted);
    EXPECT_EQ(shown("prop_r"), before);
}

TEST_F(ExtrasTest, AStrapIsAddedToBothSidesDraggedAndRemoved) {
    const Profile fitted = profile();
    clickBody("pelvis");
    clickBody("hand_l", Qt::ShiftModifier);
    run("join.strap");
    ASSERT_EQ(profile().extraJoints.size(), 2);
    type("extra0.length", "40");
    EXPECT_EQ(profile().extraJoints[1].length, 0.4F);
    const Vec3 point = profile().extraJoints[1].firstPoint;
    const QPoint dot = handle("extra.pelvis_to_hand_l.pelvis");
    drag(viewport, dot, dot + QPoint(25, 0));
    EXPECT_GT(glm::distance(profile().extraJoints[1].firstPoint, point), 0.03F);
    EXPECT_EQ(saved().extraJoints, profile().extraJoints);
    click("extra0.remove");
    EXPECT_EQ(profile(), fitted);
    press("Ctrl+Z");
    EXPECT_EQ(profile().extraJoints.size(), 2);
}

TEST_F(ExtrasTest, BraidsSwingInOneActionOnBothSidesAndInAClip) {
    Character twin = sampleRig();
    for (const auto& [name, side] : {std::pair("left", 1.0F), {"right", -1.0F}}) {
        addLimb(twin, name, "head",
                {{0.1F * side, 1.7F, -0.05F}, {0.14F * side, 1.62F, -0.12F}, {0.15F * side, 1.5F, -0.2F}}, 0.015F);
    }
    const Project made = fitRig(twin);
    NamedTake nod{"nod"};
    for (int frame = 0; frame < 60; ++frame) {
        for (Transform& bone : nod.take.frames.emplace_back(made.character->referencePose).pose) {
            bone.position.z += 0.2F * std::sin(0.2F * float(frame));
        }
    }
    ASSERT_TRUE(writeFileAtomically(folder / "twin.glb", bakeGlb(*made.character, made.profile, {&nod, 1}).value()));
    drop(folder / "twin.glb");
    settle();
    const Profile fitted = profile();
    const int first = boneNamed(document.character(), "left1");
    press("1");
    document.select({first});
    choose("strand.preset", "As hair");
    ASSERT_EQ(profile().strands.size(), 2);
    type("strand.drag", "4");
    EXPECT_EQ(profile().strands[1].drag, 4);

    workspace.playback.showClip("nod", 0);
    const Quat still = workspace.playback.frame().pose[first].rotation;
    workspace.playback.playClip();
    for (int frame = 0; frame < 20; ++frame) {
        workspace.advance(timeOf(1));
    }
    EXPECT_LT(std::abs(glm::dot(workspace.playback.frame().pose[first].rotation, still)), 0.995F);
    run("stopSwinging");
    EXPECT_EQ(profile(), fitted);
    press("Ctrl+Z");
    EXPECT_EQ(profile().strands.size(), 2);
}

TEST_F(ExtrasTest, AZoneIsTypedForBothSidesAndColoursTheShapes) {
    const Profile fitted = profile();
    clickBody("shin_l");
    type("body.zone", "kneecap");
    type("body.damage", "2.5");
    EXPECT_EQ(zoneOf(body("shin_r")), "kneecap");
    EXPECT_EQ(damageOf(body("shin_r")), 2.5F);
    choose("shape.use", "Hits only");
    EXPECT_EQ(useOf(body("shin_l").shapes[0]), ShapeUse::Both); // Its only one.
    click("shape.copy");
    choose("shape.use", "Hits only");
    EXPECT_EQ(useOf(body("shin_r").shapes.at(1)), ShapeUse::Queries);

    run("skinHidden");
    EXPECT_LT(pixelsOf(1), 100);
    run("showZones");
    EXPECT_GT(pixelsOf(1), 1000); // The arms are green.
    for (int step = 0; step < 4; ++step) {
        press("Ctrl+Z");
    }
    EXPECT_EQ(profile(), fitted);
}

TEST_F(ExtrasTest, TheShootToolAndAnEventSeverAndAreUndone) {
    const auto piecesAt = [&](float seconds) {
        workspace.playback.seek(seconds);
        settle();
        return workspace.controls.scene().skinnings.size();
    };
    press("5");
    piecesAt(0);
    run("touchShoot");
    run("severs");
    const Transform forearm = workspace.playback.frame().bodies[findBody(profile(), "forearm_l")];
    const Vec2 pixel =
        pixelOf(workspace.controls.camera(), boundsOf(outlinePoints(body("forearm_l"), forearm)).center()).value();
    QTest::mouseClick(&viewport, Qt::LeftButton, {}, QPoint(int(pixel.x), int(pixel.y)));
    settle();
    EXPECT_EQ(piecesAt(0.5F), 2);
    selectBodies(document, {findBody(profile(), "head")});
    click("addSever.push");
    EXPECT_EQ(piecesAt(1), 3);
    choose("event.joint", "knee_r");
    piecesAt(1);
    EXPECT_TRUE(workspace.playback.frame().pieces->back().owns(boneNamed(document.character(), "foot_r")));
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_EQ(piecesAt(1), 2);
    EXPECT_EQ(piecesAt(0), 1);
}

} // namespace
} // namespace ragsmith::test
