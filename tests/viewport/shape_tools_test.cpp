#include "core/authoring/automatic.h"
#include "core/authoring/edits.h"
#include "core/authoring/joint_edits.h"
#include "core/authoring/mirror.h"
#include "core/base/rotation.h"
#include "core/model/profile_io.h"
#include "tests/viewport/tool_driver.h"

namespace ragsmith::test {
namespace {

using testing::ElementsAre;
using Selecting = ToolTest;
using ShapeTool = ToolTest;
using BoneTool = ToolTest;
using Editing = ToolTest;

constexpr Vec3 flipX{-1, 1, 1};

TEST_F(Selecting, ByClickShiftClickAndBox) {
    click({pixel(centerOf("head"))});
    click({.pixel = pixel(centerOf("thigh_l")), .shift = true});
    EXPECT_THAT(document.selectedBodies(), ElementsAre(index("head"), index("thigh_l")));
    click({.pixel = pixel(centerOf("head")), .shift = true});
    EXPECT_THAT(document.selectedBodies(), ElementsAre(index("thigh_l")));
    drag(pixel({-0.5F, 0.45F, 0}), {pixel({0, -0.05F, 0})});
    EXPECT_THAT(document.selectedBodies(), ElementsAre(index("shin_r"), index("foot_r")));
    selectBodies(document, chainsOfSelection(document));
    EXPECT_EQ(document.selectedBodies().size(), 3);
    click({{5, 600}});
    EXPECT_TRUE(document.selection().empty());
}

TEST_F(Selecting, TheCameraFollowsEachPresetAndTheAxisWidget) {
    controls.lookFrom(20, 10, false);
    const auto moved = [&](Button button, Pointer keys) {
        const Camera before = controls.camera();
        keys.pixel = {150, 100};
        drag({100, 100}, keys, button);
        const Camera& after = controls.camera();
        return std::string(after.yawDeg != before.yawDeg       ? "orbit"
                           : after.distance != before.distance ? "zoom"
                           : after.target != before.target     ? "pan"
                                                               : "");
    };
    EXPECT_EQ(moved(Button::Middle, {}), "orbit");
    EXPECT_EQ(moved(Button::Middle, {.shift = true}), "pan");
    EXPECT_EQ(moved(Button::Middle, {.ctrl = true}), "zoom");
    EXPECT_EQ(moved(Button::Left, {}), "");
    studio.configure([](ToolSettings& tools) { tools.mouse = MousePreset::Maya; });
    EXPECT_EQ(moved(Button::Left, {.alt = true}), "orbit");
    EXPECT_EQ(moved(Button::Middle, {.alt = true}), "pan");
    EXPECT_EQ(moved(Button::Right, {.alt = true}), "zoom");

    controls.lookFrom(0, 0, false);
    click({{1200 - 22, 52}});
    EXPECT_EQ(controls.camera().yawDeg, 90);
    EXPECT_TRUE(controls.camera().orthographic);
    moved(Button::Right, {});
    EXPECT_FALSE(controls.camera().orthographic);
}

TEST_F(ShapeTool, ACapsulesRadiusAndEndFollowTheMouseOnBothSides) {
    select({"forearm_l"});
    const Capsule before = std::get<Capsule>(shapeOf("forearm_l"));
    const Vec3 outward = handle("radius").y < pixel(centerOf("forearm_l")).y ? axisY : -axisY;
    dragHandle("radius", outward * 0.02F);
    dragHandle("end.a", {0.03F, -0.04F, 0});
    const Capsule after = std::get<Capsule>(shapeOf("forearm_l"));
    EXPECT_NEAR(after.radius, before.radius + 0.02F, 5e-4F);
    EXPECT_THAT(after.a, IsNear(before.a + Vec3(0.03F, -0.04F, 0), 1e-4F));
    EXPECT_THAT(after.b, IsNear(before.b, 1e-4F));
    EXPECT_THAT(std::get<Capsule>(shapeOf("forearm_r")).a, IsNear(after.a * flipX, 1e-4F));
    EXPECT_EQ(document.currentStep(), 2);

    studio.configure([](ToolSettings& tools) { tools.symmetry = false; });
    dragHandle("radius", outward * 0.0123F, true);
    EXPECT_NEAR(std::remainder(std::get<Capsule>(shapeOf("forearm_l")).radius, 0.005F), 0, 1e-5F);
    EXPECT_EQ(std::get<Capsule>(shapeOf("forearm_r")).radius, after.radius);
}

TEST_F(ShapeTool, EscapeTakesADragBack) {
    select({"head"});
    dragTo(handle("move.free"), {{10, 10}});
    EXPECT_NE(profile(), fitted);
    EXPECT_TRUE(controls.cancel());
    controls.release({{10, 10}});
    EXPECT_EQ(profile(), fitted);
    EXPECT_EQ(document.undoName(), "");
}

TEST_F(ShapeTool, ABoxsFaceMovesAlone) {
    select({"head"});
    studio.edit("box",
                [&](Profile& edited) { edited.bodies[index("head")].shapes = {Box{Vec3(0), noRotation, Vec3(0.1F)}}; });
    dragHandle("face.0", {0.06F, 0.02F, 0});
    const Box box = std::get<Box>(body("head").shapes[0]);
    EXPECT_THAT(box.halfExtents, IsNear(Vec3(0.13F, 0.1F, 0.1F), 1e-4F));
    EXPECT_THAT(box.center, IsNear(Vec3(0.03F, 0, 0), 1e-4F));
}

TEST_F(ShapeTool, GizmosMoveTurnAndScaleAndKeepTheirSizeOnTheScreen) {
    select({"thigh_l"});
    studio.configure([](ToolSettings& tools) { tools.localAxes = false; });
    use(Gizmo::Move);
    const Vec3 center = centerOf("thigh_l");
    dragHandle("move.X", {0.05F, 0.02F, 0});
    EXPECT_THAT(centerOf("thigh_l"), IsNear(center + axisX * 0.05F, 1e-4F));
    const float arm = glm::distance(handle("move.X"), handle("move.free"));
    controls.wheel(3, handle("move.free"));
    EXPECT_NEAR(glm::distance(handle("move.X"), handle("move.free")), arm, 0.1F);

    use(Gizmo::Rotate);
    const Vec3 along = shapeFrame(shapeOf("thigh_l")).rotation * axisY;
    const Vec2 hub = pixel(centerOf("thigh_l"));
    const auto onRing = [&](float degrees) {
        return hub + Vec2(std::cos(glm::radians(degrees)), -std::sin(glm::radians(degrees))) * arm;
    };
    drag(onRing(30), {.pixel = onRing(61), .ctrl = true});
    EXPECT_THAT(shapeFrame(shapeOf("thigh_l")).rotation * axisY,
                IsNear(glm::angleAxis(glm::radians(30.0F), axisZ) * along, 1e-3F));

    use(Gizmo::Scale);
    const Capsule before = std::get<Capsule>(shapeOf("thigh_l"));
    drag(handle("scale.Y"), {glm::mix(hub, handle("scale.Y"), 1.5F)});
    const Capsule after = std::get<Capsule>(shapeOf("thigh_l"));
    EXPECT_NEAR(glm::distance(after.a, after.b) / glm::distance(before.a, before.b), 1.5F, 0.01F);
    EXPECT_EQ(after.radius, before.radius);
}

TEST_F(ShapeTool, BothSidesSelectedStayMirrorImages) {
    select({"thigh_r", "thigh_l"});
    const Vec3 center = centerOf("thigh_l");
    dragHandle("move.free", axisX * 0.05F);
    EXPECT_THAT(centerOf("thigh_r"), IsNear((center + axisX * 0.05F) * flipX, 1e-3F));
}

TEST_F(ShapeTool, TwinShapesInTheMiddleStayTwins) {
    select({"head"});
    studio.edit("twins", [&](Profile& edited) {
        edited.bodies[index("head")].shapes = {Sphere{{0.05F, 0, 0}, 0.04F}, Sphere{{-0.05F, 0, 0}, 0.04F}};
    });
    dragHandle("move.free", {0.02F, 0.03F, 0});
    EXPECT_THAT(std::get<Sphere>(body("head").shapes[1]).center, IsNear(Vec3(-0.07F, 0.03F, 0), 1e-4F));
}

TEST_F(ShapeTool, AddDuplicateConvertDeleteAndRefit) {
    select({"forearm_r"});
    addShapeLike(studio, Box{});
    duplicateShape(studio);
    convertShape(studio, Sphere{});
    for (const char* name : {"forearm_r", "forearm_l"}) {
        EXPECT_THAT(body(name).shapes,
                    ElementsAre(testing::VariantWith<Capsule>(testing::_), testing::VariantWith<Box>(testing::_),
                                testing::VariantWith<Sphere>(testing::_)));
    }
    for (int times = 0; times < 3; ++times) {
        deleteShape(studio);
    }
    EXPECT_EQ(body("forearm_r").shapes.size(), 1);
    dragHandle("move.free", axisY * 0.1F);
    resetBodies(studio, "Refit", resetShapes);
    EXPECT_EQ(body("forearm_r"), bodyNamed(fitted, "forearm_r"));
    EXPECT_EQ(body("forearm_l"), bodyNamed(fitted, "forearm_l"));
}

TEST_F(ShapeTool, TheTPoseIsOnlyAViewInWhichEditsLandOnTheBone) {
    open(fitRig(withArmsLowered(70)));
    studio.playback.setTPose(true);
    EXPECT_NEAR(frameOf("hand_l").position.y, frameOf("upper_arm_l").position.y, 0.002F);
    EXPECT_GT(studio.playback.frame().pose[boneNamed(document.character(), "hand_l")].position.x, 0.6F);
    EXPECT_EQ(profile(), fitted);
    select({"forearm_l"});
    const Vec3 center = centerOf("forearm_l");
    dragHandle("move.free", axisY * 0.05F);
    EXPECT_THAT(centerOf("forearm_l"), IsNear(center + axisY * 0.05F, 1e-3F));
    EXPECT_EQ(body("forearm_l").bind, bodyNamed(fitted, "forearm_l").bind);
}

TEST_F(BoneTool, ADotAddsAndRemovesBodiesOnBothSides) {
    studio.setMode(Mode::Bones);
    click({handle("bone.clavicle_l")});
    EXPECT_EQ(joint("upper_arm_l").parent, "clavicle_l");
    EXPECT_EQ(joint("upper_arm_r").parent, "clavicle_r");
    click({handle("bone.clavicle_r")});
    EXPECT_EQ(profile(), fitted);
}

TEST_F(BoneTool, AnotherRootKeepsTheLimitsAndSurvivesARefit) {
    select({"spine"});
    editJoints(studio, "Narrow", [](Profile& edited, Joint& each) { scaleLimit(edited, each, 0.5F); });
    const Joint waist = joint("spine");
    select({"chest"});
    makeActiveBodyRoot(studio);
    studio.choose("Heavier", [](Profile& edited) { edited.fit.mass = 90; });
    EXPECT_EQ(profile().bodies[0].name, "chest");
    EXPECT_EQ(joint("pelvis").parent, "spine");
    for (const float degrees : {-40.0F, -5.0F, 10.0F, 40.0F}) {
        const Quat bend = glm::angleAxis(glm::radians(degrees), axisX);
        EXPECT_NEAR(degreesPastLimit(joint("pelvis").limit, jointRotation(joint("pelvis"), bend, noRotation)),
                    degreesPastLimit(waist.limit, jointRotation(waist, noRotation, bend)), 0.1F);
    }
    const Frame fallen = simulate(document.character(), profile(), {}).value().frames.back();
    for (const char* name : {"pelvis", "foot_l", "hand_r"}) {
        EXPECT_THAT(fallen.pose[boneNamed(document.character(), name)].position,
                    IsNear(fallen.bodies[index(name)].position, 0.025F));
    }
    studio.choose("Usual root", [](Profile& edited) { edited.fit.rootBone.clear(); });
    EXPECT_EQ(joint("spine").limit, waist.limit);
    EXPECT_EQ(profile().followers, fitted.followers);
}

TEST_F(BoneTool, AFirstAndALastBoneMakeATaperedChain) {
    Character rig = sampleRig();
    addLimb(rig, "braid", "head",
            {{0, 1.7F, -0.12F}, {0, 1.55F, -0.2F}, {0, 1.4F, -0.24F}, {0, 1.25F, -0.26F}, {0, 1.1F, -0.26F}}, 0.03F);
    open(fitRig(rig));
    document.select({boneNamed(rig, "braid4"), boneNamed(rig, "braid1")});
    makeTaperedChain(studio);
    const std::vector<std::string> links = profile().chains.back().bodies;
    ASSERT_EQ(links.size(), 4);
    for (size_t link = 1; link < links.size(); ++link) {
        EXPECT_EQ(joint(links[link]).parent, links[link - 1]);
        EXPECT_LT(std::get<Capsule>(shapeOf(links[link])).radius, std::get<Capsule>(shapeOf(links[link - 1])).radius);
    }
    EXPECT_EQ(Assembly(refit(*document.snapshot())->profile), Assembly(profile()));

    std::string refusal;
    const Subscription listening = studio.refused.listen([&](const Diagnostic& error) { refusal = error.cause; });
    select({"hand_l", "foot_r"});
    makeTaperedChain(studio);
    EXPECT_THAT(refusal, testing::HasSubstr("hangs from the other"));
}

TEST_F(Editing, PasteTurnsShapesOntoTheOtherLimb) {
    select({"forearm_l"});
    copyActiveBody(studio);
    select({"shin_l"});
    pasteOntoSelection(studio, "shapes", pasteShapes);
    pasteOntoSelection(studio, "material", pasteMaterial);
    pasteOntoSelection(studio, "joint", pasteJoint);
    EXPECT_GT(std::abs((shapeFrame(shapeOf("shin_r")).rotation * axisY).y), 0.98F);
    EXPECT_LT(centerOf("shin_r").y, frameOf("shin_r").position.y);
    EXPECT_EQ(body("shin_r").mass, body("forearm_l").mass);
    EXPECT_EQ(joint("shin_r").limit, joint("forearm_l").limit);
}

TEST_F(Editing, MirroringReflectsOutlinesAndLimitsWhateverTheBonesRolls) {
    std::mt19937 random(11);
    Character rig = sampleRig();
    rollBones(rig, [&](int /*bone*/) { return randomRotation(random); });
    Profile edited = fitRig(rig).profile;
    for (const std::string part : {"upper_arm", "forearm", "hand", "thigh", "shin", "foot"}) {
        const int left = findBody(edited, part + "_l");
        edited.bodies[left].shapes = {Box{{0.01F, 0.02F, 0.03F}, randomRotation(random), {0.02F, 0.05F, 0.1F}}};
        Joint& own = edited.joints[findJointOfChild(edited, part + "_l")];
        own.parentFrame.rotation = randomRotation(random);
        growToHold(own, std::array{glm::angleAxis(1.3F, axisX)});
        mirrorOnto(edited, left);
        const auto measure = [&](const std::string& name, const Vec3& flip, const Quat& turn) {
            const Body& each = bodyNamed(edited, name);
            const Joint& its = jointOf(edited, name);
            const Vec3 way = turn * axisX * flip;
            const Quat bent = fromRotationVector(toRotationVector(turn) * flip * flip.x) * each.bind.rotation;
            return Vec2(
                glm::dot(supportPoint(transformed(each.shapes[0], each.bind), way), way) * 1000,
                degreesPastLimit(its.limit, jointRotation(its, bodyNamed(edited, its.parent).bind.rotation, bent)));
        };
        for (int round = 0; round < 20; ++round) {
            const Quat turn = randomRotation(random);
            EXPECT_LT(glm::distance(measure(part + "_l", Vec3(1), turn), measure(part + "_r", flipX, turn)), 0.2F)
                << part;
        }
    }
}

TEST_F(Editing, UndoingRandomWorkWithEveryToolGivesTheFirstBytesBack) {
    const std::string first = formatProfile(profile());
    std::mt19937 random(2);
    const auto anywhere = [&] { return Vec2(random() % 1200, random() % 1200); };
    const auto anyBody = [&] { return int(random() % profile().bodies.size()); };
    const std::vector<std::function<void()>> commands{
        [&] { duplicateShape(studio); },
        [&] { deleteShape(studio); },
        [&] { convertShape(studio, std::array<Shape, 4>{Capsule{}, Sphere{}, Box{}, Hull{}}[random() % 4]); },
        [&] { mirrorSelection(studio); },
        [&] { growLimitsToPose(studio); },
        [&] { setCollisionsOfSelection(studio, random() % 2 == 0); },
        [&] { chainSelectedBodies(studio); },
        [&] { resetBodies(studio, "Reset", resetBody); },
        [&] { editBodies(studio, "Hang", [&](Profile& edited, int each) { setParent(edited, each, anyBody()); }); },
        [&] { editJoints(studio, "Flip", [](Profile&, Joint& each) { flipHinge(each); }); },
        [&] { setBodiesOnBones(studio, {int(random() % document.character().skeleton.size())}, random() % 2 == 0); },
        [&] { random() % 3 == 0 ? makeActiveBodyRoot(studio) : document.undo(); }};
    std::vector<std::string> refusals;
    const Subscription listening =
        studio.refused.listen([&](const Diagnostic& error) { refusals.push_back(describe(error)); });
    for (int round = 0; round < 150; ++round) {
        studio.setMode(Mode(1 + random() % 4));
        use(Gizmo(random() % 4));
        controls.lookFrom(float(random() % 360), float(random() % 80), random() % 2 == 0);
        selectBodies(document, {anyBody()});
        if (const std::vector<Handle> all = controls.handles(); !all.empty()) {
            const std::vector<Vec2>& path = all[random() % all.size()].path;
            drag(path.empty() ? anywhere() : path.back(), {anywhere()});
        }
        selectBodies(document, {anyBody()});
        commands[random() % commands.size()]();
        run(0.04F);
        EXPECT_FALSE(controls.scene().drawList.overlay.vertices.empty());
    }
    EXPECT_THAT(refusals, testing::Each(testing::HasSubstr("a body needs a shape")));
    EXPECT_GT(document.currentStep(), 80);
    const std::string last = formatProfile(profile());
    EXPECT_EQ(formatProfile(parseProfile(last).value()), last);
    const size_t steps = document.currentStep();
    while (!document.undoName().empty()) {
        document.undo();
    }
    EXPECT_EQ(formatProfile(profile()), first);
    document.goToStep(steps);
    EXPECT_EQ(formatProfile(profile()), last);
}

} // namespace
} // namespace ragsmith::test
