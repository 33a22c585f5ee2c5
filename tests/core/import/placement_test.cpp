#include "core/import/clip_files.h"
#include "core/import/prop_files.h"
#include "tests/support/files.h"
#include "tests/support/rigs.h"

#include <gmock/gmock.h>

namespace ragsmith {
namespace {

using namespace test;
using testing::HasSubstr;

float heightOf(const Project& project) {
    return referenceBounds(*project.character).high.y;
}

Character scaledSample(float scale) {
    Character rig = sampleRig();
    moveScene(rig, Mat4(Mat3(scale)));
    return rig;
}

TEST(Placement, AFileInModelSpaceIsLeftAsItIs) {
    const Project project = fitRig(sampleRig());
    EXPECT_EQ(Mat3(project.profile.source.modelFromFile), Mat3(1));
    EXPECT_NEAR(referenceBounds(*project.character).low.y, 0, 1e-6F);
    EXPECT_TRUE(project.notices.empty());
}

TEST(Placement, UnitsAreKeptOnlyWhereTheyMakeAPerson) {
    EXPECT_NEAR(heightOf(fitRig(scaledSample(2.5F))), 4.5F, 0.01F);
    EXPECT_NEAR(heightOf(fitRig(scaledSample(0.3F))), 0.54F, 0.01F);
    for (const float scale : {0.2F, 3.0F}) {
        const Project project = fitRig(scaledSample(scale));
        EXPECT_NEAR(heightOf(project), 1.8F, 1e-4F);
        EXPECT_THAT(project.notices.at(0).cause, HasSubstr("scaled to 1.8 m"));
    }
}

TEST(Placement, ACharacterFarFromTheOriginIsBroughtToIt) {
    Character rig = sampleRig();
    moveScene(rig, toMatrix(Transform{{12, -0.9F, -7}}));
    const Project project = fitRig(rig);
    EXPECT_LT(glm::length(Vec3(1, 0, 1) * project.profile.bodies[0].bind.position), 1e-3F);
    EXPECT_NEAR(referenceBounds(*project.character).low.y, 0, 1e-5F);
}

TEST(Placement, EveryGuessCanBeOverridden) {
    const Project turned =
        fitRig(sampleRig(), {}, {.placement = {.forward = Axis::MinusZ, .height = 2, .floor = 0.1F}});
    EXPECT_EQ(bodyNamed(turned.profile, "thigh_l").bone.name, "thigh_r");
    EXPECT_NEAR(heightOf(turned), 1.9F, 1e-4F);
    const Project lying = fitRig(sampleRig(), {}, {.placement = {.up = Axis::PlusZ}});
    EXPECT_LT(glm::distance(glm::normalize(Mat3(lying.character->modelFromFile) * axisZ), axisY), 1e-5F);
    EXPECT_THROW(fitRig(sampleRig(), {}, {.placement = {.up = Axis::PlusZ, .forward = Axis::MinusZ}}),
                 std::runtime_error);
}

TEST(Placement, AClipFrameCanBeTheReferencePose) {
    const Project project = fitModel({.file = sampleModel(), .referencePose = ClipFrame{"idle", 0.5F}}).value();
    EXPECT_LT(bodyNamed(project.profile, "hand_l").bind.position.y, 1.1F);
    EXPECT_THAT(fitModel({.file = sampleModel(), .referencePose = ClipFrame{"Idle_"}}).error().remedy,
                HasSubstr("\"idle\""));
}

TEST(Placement, AnExcludedMeshShapesNothing) {
    Character rig = sampleRig();
    addLimb(rig, "cloak", "spine_03", {{0, 1.5F, -0.4F}, {0, -0.5F, -0.4F}}, 0.3F);
    const Profile profile = fitRig(rig, {}, {.excludedMeshes = {"cloak"}}).profile;
    EXPECT_EQ(profile.bodies, fitRig(sampleRig()).profile.bodies);
    EXPECT_GT(profile.boundsPadding, 1);
    EXPECT_EQ(findBody(fitRig(sampleRig(), {}, {.excludedMeshes = {"Rifle"}}).profile, "prop_r"), none);
}

TEST(Placement, OfSeveralPropsInOneHandAllButOneAreLeftOut) {
    Character rig = sampleRig();
    Mesh spare = *std::ranges::find(rig.meshes, "Rifle", &Mesh::name);
    addBone(rig, "Spare", "rifle", rig.referencePose[spare.rigidBone].position);
    spare.name = "Spare";
    spare.rigidBone = boneNamed(rig, "Spare");
    spare.indices.resize(spare.indices.size() / 12 * 9);
    std::ranges::for_each(spare.vertices, [&](Vertex& vertex) { vertex.bones[0] = spare.rigidBone; });
    rig.meshes.push_back(spare);
    EXPECT_THAT(fitRig(rig).profile.source.excludedMeshes, testing::ElementsAre("Spare"));
}

TEST(ClipFiles, AClipInOtherUnitsAndAxesPlaysAsTheCharactersOwn) {
    Character donor = sampleRig();
    donor.clips = {*findClip(donor, "run").value()};
    moveScene(donor, Mat4(glm::mat3_cast(glm::angleAxis(glm::radians(90.0F), axisX)) * 100.0F));
    donor.hints.up = axisZ;
    std::ranges::for_each(donor.skeleton, [](Bone& bone) { bone.name = "mixamorig1:" + bone.name; });
    Character rig = sampleRig();
    Diagnostics notices;
    ASSERT_TRUE(addClips(rig, donor, "clips/sprint.fbx", notices));
    const Pose own = samplePose(rig, *findClip(rig, "run").value(), 0.3F);
    const Pose added = samplePose(rig, *findClip(rig, "sprint").value(), 0.3F);
    for (size_t bone = 0; bone < own.size(); ++bone) {
        EXPECT_LT(glm::distance(own[bone].position, added[bone].position), 1e-4F) << rig.skeleton[bone].name;
    }
}

TEST(ClipFiles, AClipOfAnotherRigIsRefused) {
    Character rig = sampleRig();
    Diagnostics notices;
    Character renamed = sampleRig();
    renameToNumbers(renamed);
    EXPECT_THAT(describe(addClips(rig, renamed, "other.fbx", notices).error()),
                HasSubstr("other.fbx: its bones do not"));
    Character rolled = sampleRig();
    std::mt19937 random(1);
    rollBones(rolled, [&](int /*bone*/) { return randomRotation(random); });
    EXPECT_THAT(addClips(rig, rolled, "other.fbx", notices).error().cause, HasSubstr("other axes"));
}

TEST(PropFiles, APropOfItsOwnFileGetsABoneAndABody) {
    Character staff;
    addLimb(staff, "shaft", "", {{0, 0, -50}, {0, 0, 50}}, 2);
    staff.hints.metresPerUnit = 0.01F;
    Character rig = sampleRig();
    const PropFile file{"props/staff.fbx", "hand_l"};
    ASSERT_TRUE(addProp(rig, staff, file));
    const Profile profile = fitRig(rig, {.props = {{"staff", PropMode::Fixed}}}, {.propFiles = {file}}).profile;
    const Body& body = bodyNamed(profile, "prop_l");
    EXPECT_EQ(body.bone.name, "staff");
    EXPECT_EQ(jointOf(profile, "prop_l").parent, "hand_l");
    EXPECT_NEAR(supportPoint(body.shapes.at(0), axisZ).z, 0.5F, 0.04F);
    EXPECT_EQ(findBody(fitRig(rig, {}, {.excludedMeshes = {"staff"}, .propFiles = {file}}).profile, "prop_l"), none);
    EXPECT_FALSE(addProp(rig, staff, file));
}

TEST(PropFiles, APropKeepsItsOwnSizeUnlessItSharesTheCharactersOddUnits) {
    const Project rescaled = fitRig(scaledSample(10));
    for (const float length : {0.8F, 8.0F}) {
        Character gun;
        addLimb(gun, "barrel", "", {{0, 0, 0}, {0, 0, length}}, 0.02F * length);
        Character rig = *rescaled.character;
        ASSERT_TRUE(addProp(rig, gun, {"gun.glb", "hand_l"}));
        const std::vector<Vertex>& vertices = rig.meshes.back().vertices;
        EXPECT_NEAR(glm::distance(vertices[0].position, vertices[1].position), 0.8F, 0.01F) << length;
    }
}

} // namespace
} // namespace ragsmith
