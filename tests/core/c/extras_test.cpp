// Grips, extra joints, strands, hit zones and severing, through the C interface.
#include "tests/core/c/equipped.h"

#include <gmock/gmock.h>

namespace ragsmith::test {
namespace {

const Pose& standing() {
    return equippedSample().character->referencePose;
}

const Skeleton& skeleton() {
    return equippedSample().character->skeleton;
}

int boneOf(const char* name) {
    return boneNamed(*equippedSample().character, name);
}

RagsmithRagdoll spawn(Host& host, const Profile& profile = equippedSample().profile, const Pose& pose = standing()) {
    ok(host.tryRig(formatProfile(profile), skeleton()));
    return host.spawn(pose);
}

/// Of the braid's last bone from where it is on a stiff one, in the head's frame.
Vec3 swingOf(const Pose& pose) {
    const auto onHead = [](const Pose& any) { return inverse(any[boneOf("head")]) * any[boneOf("braid4")].position; };
    return onHead(pose) - onHead(standing());
}

/// Sets off along X, and gives the last pose.
Pose dash(Host& host, RagsmithRagdoll ragdoll, const Pose& pose, float speed = 3) {
    for (int frame = 0; frame < 12; ++frame) {
        host.animate(ragdoll, pose, {axisX * speed * tick * float(std::max(0, frame - 2))});
        host.run(tick);
    }
    return host.drawn(ragdoll);
}

TEST(CInterface, AnInactiveCharacterHoldsItsRifleInBothHands) {
    Profile profile = equippedSample().profile;
    profile.strands.clear();
    Host host;
    const RagsmithRagdoll ragdoll = spawn(host, profile);
    const Pose pose = host.drawn(ragdoll);
    const ExtraJoint& joint = profile.extraJoints[0];
    const Transform wanted =
        inverse(standing()[boneOf("hand_r")]) * standing()[boneOf("rifle")] * bodyNamed(profile, "prop_r").grip;
    EXPECT_LT(glm::distance(inverse(pose[boneOf("hand_r")]) * pose[boneOf("rifle")] * axisZ, wanted * axisZ), 0.001F);
    EXPECT_LT(glm::distance(pose[boneOf("rifle")] * joint.firstPoint, pose[boneOf("hand_l")] * joint.secondPoint),
              0.02F);
    EXPECT_EQ(stateOf(ragdoll).changesPose, 1);

    // Were the earlier pose not held too, the arms would fly off.
    const auto earlier = framesOf(standing());
    const RagsmithHandOver handOver{
        .size = sizeof handOver, .noCollapse = 1, .earlierPose = earlier.data(), .secondsEarlier = 0.5F};
    ok(ragsmithActivate(ragdoll, RagsmithLimp, &handOver));
    EXPECT_LT(stateOf(ragdoll).topSpeed, 0.01F);
}

TEST(CInterface, ABraidSwingsOnceAFrameWithPhysicsOrWithoutAndInAnyUnit) {
    Host plain;
    const Vec3 wanted = swingOf(dash(plain, spawn(plain), standing()));
    EXPECT_GT(glm::length(wanted), 0.05F);

    Host host;
    const RagsmithRagdoll living = spawn(host);
    ok(ragsmithActivate(living, RagsmithAnimated, nullptr));
    EXPECT_LT(glm::distance(swingOf(dash(host, living, standing())), wanted), 0.005F);

    const auto resized = [](Pose pose, float factor) {
        std::ranges::for_each(pose, [&](Transform& frame) { frame.position *= factor; });
        return pose;
    };
    Host large(100);
    const Pose pose = resized(standing(), 100);
    const Pose drawn = dash(large, spawn(large, equippedSample().profile, pose), pose, 300);
    EXPECT_LT(glm::distance(swingOf(resized(drawn, 0.01F)), wanted), 0.005F);
}

TEST(CInterface, ABraidHangsStillAfterAResetOrATeleport) {
    Host host;
    const RagsmithRagdoll ragdoll = spawn(host);
    const Vec3 hanging = swingOf(host.drawn(ragdoll));
    dash(host, ragdoll, standing());
    ok(ragsmithReset(ragdoll));
    host.animate(ragdoll, standing());
    EXPECT_LT(glm::distance(swingOf(host.drawn(ragdoll)), hanging), 0.001F);

    const Transform elsewhere{axisX * 0.2F, glm::angleAxis(1.0F, axisY)};
    ok(ragsmithTeleport(ragdoll, at(toC(elsewhere))));
    for (int frame = 0; frame < 10; ++frame) {
        host.animate(ragdoll, standing(), elsewhere);
        EXPECT_LT(glm::distance(swingOf(host.drawn(ragdoll)), hanging), 0.005F);
    }
}

TEST(CInterface, ACorpsesBraidComesToRestOnTheHostsFloorAndRisesWithNoPop) {
    Host host;
    host.collider({.type = RagsmithPlane}, {-axisY});
    const RagsmithRagdoll ragdoll = spawn(host);
    ok(ragsmithDie(ragdoll, nullptr));
    for (int frame = 0; frame < 600 && stateOf(ragdoll).atRest == 0; ++frame) {
        host.run(tick);
    }
    ASSERT_EQ(stateOf(ragdoll).atRest, 1);
    host.run(tick);
    const Pose lying = host.drawn(ragdoll);
    EXPECT_NEAR(lying[boneOf("braid4")].position.y, -0.9F, 0.1F);

    RagsmithRising rising{sizeof rising};
    ok(ragsmithGetUp(ragdoll, framesOf(standing()).data(), nullptr, host.bones, &rising));
    EXPECT_LT(glm::distance(swingOf(host.drawn(ragdoll)), swingOf(lying)), 0.01F);
    EXPECT_EQ(stateOf(ragdoll).rising, 1);
    host.animate(ragdoll, standing(), fromC(rising.worldFromModel), 2);
    EXPECT_EQ(stateOf(ragdoll).rising, 0);
}

TEST(CInterface, GripsExtraJointsAndStrandsAreMirroredWithTheCharacter) {
    Host plain;
    const Pose wanted = dash(plain, spawn(plain), standing());
    Host host;
    ok(host.tryRig(formatProfile(equippedSample().profile), skeleton(), standing(), true));
    const Pose pose = reflected(standing());
    EXPECT_LT(farthestApart(reflected(dash(host, host.spawn(pose), pose, -3)), wanted), 0.005F);
}

TEST(CInterface, FindsLinksThatAnImporterHasRenamedNumberedOrTurned) {
    Host plain;
    const Pose wanted = dash(plain, spawn(plain), standing());
    std::mt19937 random(5);
    for (const bool numbered : {false, true}) {
        Skeleton bones = skeleton();
        Pose pose = standing();
        for (size_t bone = 0; bone < bones.size(); ++bone) {
            if (bones[bone].name.starts_with("braid")) {
                bones[bone].name = numbered ? std::to_string(bone) : "Braid." + bones[bone].name.substr(5);
                pose[bone].rotation *= numbered ? noRotation : randomRotation(random);
            }
        }
        Host host;
        ok(host.tryRig(formatProfile(equippedSample().profile), bones, pose));
        EXPECT_LT(farthestApart(dash(host, host.spawn(pose), pose), wanted), 0.001F) << numbered;
    }
}

TEST(CInterface, LeavesOutAMissingLinkAndTheExtraJointOfAMissingProp) {
    Skeleton bones = skeleton();
    bones[boneOf("rifle")].name = bones[boneOf("Rifle")].name = bones[boneOf("braid4")].name = "gone";
    Host host;
    ok(host.tryRig(formatProfile(equippedSample().profile), bones));
    RagsmithRigInfo info{sizeof info};
    ok(ragsmithGetRig(host.rig, &info));
    EXPECT_THAT(info.warnings, testing::HasSubstr("left out: braid4, rifle"));
    EXPECT_EQ(info.strandCount, 1);
}

TEST(CInterface, ARayGivesTheZoneAndMeetsOnlyTheShapesForIt) {
    Profile profile = equippedSample().profile;
    Host plain;
    int32_t plainEnds = 0;
    ok(ragsmithOutline(spawn(plain), nullptr, 0, &plainEnds));

    const int index = findBody(profile, "head");
    Body& head = profile.bodies[index];
    std::ranges::for_each(head.shapes, [](Shape& shape) { setUse(shape, ShapeUse::Physics); });
    head.shapes.emplace_back(
        Sphere{.center = inverse(head.bind) * Vec3(0, 2, 0), .radius = 0.1F, .use = ShapeUse::Queries});
    head.zone = "hat";
    head.damage = 0.25F;
    Host host;
    const RagsmithRagdoll ragdoll = spawn(host, profile);
    const auto shoot = [&](float x, float y) {
        RagsmithRayHit hit{sizeof hit};
        ok(ragsmithCastRay(ragdoll, at(RagsmithVec3{x, y, -3}), at(toC(axisZ)), &hit));
        return std::pair(std::string(hit.zone), hit.damage);
    };
    EXPECT_THAT(shoot(0, 2), testing::Pair("hat", 0.25F));
    EXPECT_THAT(shoot(0, 1.72F), testing::Pair("", 0));
    EXPECT_THAT(shoot(0.1F, 0.7F), testing::Pair("leg", 0.75F));
    RagsmithBodyInfo info{sizeof info};
    ok(ragsmithGetBody(host.rig, index, &info));
    EXPECT_STREQ(info.zone, "hat");
    EXPECT_EQ(info.damage, 0.25F);
    int32_t ends = 0;
    ok(ragsmithOutline(ragdoll, nullptr, 0, &ends));
    EXPECT_GT(ends, plainEnds);
}

TEST(CInterface, ASeveredArmIsAPieceOfItsOwnUntilAReset) {
    // In reverse order, as a host may have them.
    const int last = int(skeleton().size()) - 1;
    Skeleton bones(skeleton().rbegin(), skeleton().rend());
    std::ranges::for_each(bones, [&](Bone& bone) { bone.parent = bone.parent == none ? none : last - bone.parent; });
    const int shoulder = last - boneOf("clavicle_l");
    const int arm = last - boneOf("upper_arm_l");
    const int hand = last - boneOf("hand_l");
    Host host;
    host.collider({.type = RagsmithPlane});
    ok(host.tryRig(formatProfile(equippedSample().profile), bones));
    const RagsmithRagdoll ragdoll = host.spawn(Pose(standing().rbegin(), standing().rend()));
    EXPECT_EQ(ragsmithSever(ragdoll, "upper_arm_l"), RagsmithBadState);
    ok(ragsmithActivate(ragdoll, RagsmithAnimated, nullptr));
    EXPECT_EQ(ragsmithSever(ragdoll, nullptr), RagsmithBadArgument);
    EXPECT_EQ(ragsmithSever(ragdoll, "pelvis"), RagsmithBadArgument);
    EXPECT_STREQ(ragsmithErrorCode(), "no-such-joint");
    ok(ragsmithSever(ragdoll, equippedSample().profile.extraJoints[0].name.c_str()));
    EXPECT_EQ(stateOf(ragdoll).pieceCount, 1);
    const Pose before = host.drawn(ragdoll);
    ok(ragsmithSever(ragdoll, "upper_arm_l"));
    EXPECT_EQ(stateOf(ragdoll).pieceCount, 2);
    host.run(2);

    const Pose drawn = host.drawn(ragdoll);
    EXPECT_LT(drawn[arm].position.y, 0.4F);
    std::vector<int32_t> carriers(host.bones);
    std::vector<RagsmithFrame> pose(host.bones);
    for (const int piece : {0, 1}) {
        ok(ragsmithReadPiece(ragdoll, piece, carriers.data(), pose.data(), host.bones));
        EXPECT_EQ(carriers[hand], piece == 0 ? shoulder : hand);
        EXPECT_EQ(carriers[shoulder], piece == 0 ? shoulder : arm);
        EXPECT_EQ(fromC(pose[carriers[hand]].position), drawn[carriers[hand]].position);
        EXPECT_NEAR(glm::distance(fromC(pose[arm].position), fromC(pose[shoulder].position)),
                    glm::distance(before[arm].position, before[shoulder].position), 1e-4F);
    }
    EXPECT_EQ(ragsmithReadPiece(ragdoll, 2, carriers.data(), pose.data(), host.bones), RagsmithBadArgument);
    EXPECT_EQ(ragsmithReadPiece(ragdoll, 1, carriers.data(), pose.data(), 3), RagsmithBadArgument);
    EXPECT_EQ(ragsmithReadPiece(ragdoll, 1, nullptr, pose.data(), host.bones), RagsmithBadArgument);

    ok(ragsmithReset(ragdoll));
    host.animate(ragdoll, before);
    EXPECT_EQ(stateOf(ragdoll).pieceCount, 1);
    ok(ragsmithReadPiece(ragdoll, 0, carriers.data(), pose.data(), host.bones));
    EXPECT_EQ(carriers[hand], hand);
}

} // namespace
} // namespace ragsmith::test
