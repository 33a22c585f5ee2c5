#include "core/base/rotation.h"
#include "tests/core/c/host.h"

#include <gmock/gmock.h>

#include <thread>

namespace ragsmith::test {
namespace {

using testing::HasSubstr;

const Pose& standing() {
    return fittedSample().character->referencePose;
}

int bodyOf(const char* name) {
    return findBody(fittedSample().profile, name);
}

int boneOf(const char* name) {
    return boneNamed(*fittedSample().character, name);
}

RagsmithRagdoll corpse(Host& host, const Vec3& place = Vec3(0), uint32_t mask = 0) {
    const RagsmithRagdoll ragdoll = host.spawn(standing(), {place}, mask);
    ok(ragsmithDie(ragdoll, nullptr));
    return ragdoll;
}

void expectRefused(RagsmithStatus status, RagsmithStatus wanted, const char* code, const char* words) {
    EXPECT_EQ(status, wanted) << words;
    EXPECT_STREQ(ragsmithErrorCode(), code);
    EXPECT_THAT(ragsmithError(), HasSubstr(words));
}

TEST(CInterface, RefusesBadHandlesValuesAndStatesWithAMessage) {
    Host host;
    const RagsmithRagdoll ragdoll = host.spawn();
    const auto pose = framesOf(standing());
    const RagsmithFrame origin{};
    expectRefused(ragsmithStep(0, tick), RagsmithBadHandle, "bad-handle", "no world");
    expectRefused(ragsmithStep(ragdoll, tick), RagsmithBadHandle, "bad-handle", "no world");
    expectRefused(ragsmithStep(host.world, NAN), RagsmithBadArgument, "bad-value", "seconds");
    expectRefused(ragsmithAnimate(ragdoll, pose.data(), 3, &origin, tick), RagsmithBadArgument, "wrong-pose-length",
                  "3");
    expectRefused(ragsmithAnimate(ragdoll, nullptr, host.bones, &origin, tick), RagsmithBadArgument, "bad-value",
                  "null");
    expectRefused(ragsmithHit(ragdoll, 99, nullptr, &origin.position), RagsmithBadArgument, "no-such-body", "99");
    expectRefused(ragsmithSetDrive(ragdoll, "", "stiff"), RagsmithBadState, "not-active", "not active");
    expectRefused(ragsmithActivate(ragdoll, 7, nullptr), RagsmithBadArgument, "bad-value", "control 7");
    expectRefused(ragsmithGetState(ragdoll, std::make_unique<RagsmithState>().get()), RagsmithBadArgument, "bad-value",
                  "size");
    ok(ragsmithReset(ragdoll));
    expectRefused(ragsmithDie(ragdoll, nullptr), RagsmithBadState, "no-pose", "ragsmithAnimate");
    ok(ragsmithDestroy(ragdoll));
    expectRefused(ragsmithDie(ragdoll, nullptr), RagsmithBadHandle, "bad-handle", "no ragdoll");
    expectRefused(ragsmithDestroy(ragdoll), RagsmithBadHandle, "bad-handle", "no object");

    const std::string profile = formatProfile(fittedSample().profile);
    expectRefused(host.tryRig("{\"format\": ", {{"a"}}), RagsmithBadProfile, "bad-json", "line 1");
    expectRefused(host.tryRig(profile, {{"pelvis"}}), RagsmithBadProfile, "no-such-bone", "spine_01");
    expectRefused(host.tryRig(profile, {{"a", 1}, {"b", 0}}), RagsmithBadArgument, "bad-skeleton", "no root");
    const std::array<RagsmithVec3, 3> points{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}};
    const std::array<int32_t, 3> indices{0, 1, 3};
    EXPECT_ANY_THROW(host.shape(
        {.type = RagsmithMesh, .pointCount = 3, .points = points.data(), .indices = indices.data(), .indexCount = 3}));
    EXPECT_THAT(ragsmithError(), HasSubstr("no point 3"));
    EXPECT_ANY_THROW(host.collider({.type = RagsmithPlane}, {}, {.mass = 1}));
    EXPECT_THAT(ragsmithError(), HasSubstr("a loose collider"));
}

TEST(CInterface, TakesStructsOfEarlierAndLaterReleases) {
    Host host;
    const RagsmithRagdoll ragdoll = host.spawn();
    RagsmithState early{.size = offsetof(RagsmithState, needsPoses), .needsPoses = 42};
    ok(ragsmithGetState(ragdoll, &early));
    EXPECT_EQ(early.alive, 1);
    EXPECT_EQ(early.needsPoses, 42);

    struct {
        RagsmithHandOver known;
        int64_t later;
    } grown{{.size = sizeof grown}, 1};
    expectRefused(ragsmithDie(ragdoll, &grown.known), RagsmithBadArgument, "newer-release", "handOver");
    grown.later = 0;
    EXPECT_EQ(ragsmithDie(ragdoll, &grown.known), RagsmithOk);
}

TEST(CInterface, ThingsGoInAnyOrderAndWorldsRunOnThreadsOfTheirOwn) {
    const int before = ragsmithHandleCount();
    std::array<Pose, 2> ends;
    fittedSample();
    const auto play = [](Pose& end) {
        Host host; // It destroys its world first, and each shape before its collider.
        host.collider({.type = RagsmithPlane});
        const RagsmithRagdoll ragdoll = corpse(host);
        ok(ragsmithDestroy(host.rig));
        host.run(1);
        end = host.drawn(ragdoll);
    };
    {
        const std::jthread first(play, std::ref(ends[0]));
        const std::jthread second(play, std::ref(ends[1]));
    }
    EXPECT_EQ(ends[0], ends[1]);
    EXPECT_EQ(ragsmithHandleCount(), before);
}

TEST(CInterface, ACorpseRestsOnEveryKindOfShape) {
    const std::array<RagsmithVec3, 8> cube{
        {{-1, 1, -1}, {1, 1, -1}, {-1, 1, 1}, {1, 1, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}}};
    const std::array<int32_t, 6> top{0, 1, 2, 1, 3, 2};
    const std::vector<float> heights(81, 0.5F);
    const RagsmithVec3 wide{4, 2, -4};
    const std::vector<std::pair<RagsmithShapeDef, float>> tops{
        {{.type = RagsmithBox, .halfExtents = {4, 2, 4}}, 2},
        {{.type = RagsmithSphere, .radius = 60}, 60},
        {{.type = RagsmithCapsule, .radius = 60, .length = 2}, 61},
        {{.type = RagsmithHull, .pointCount = 8, .points = cube.data(), .scale = wide}, 2},
        {{.type = RagsmithMesh,
          .pointCount = 8,
          .points = cube.data(),
          .indices = top.data(),
          .indexCount = 6,
          .scale = wide},
         2},
        {{.type = RagsmithHeightField, .columns = 9, .heights = heights.data(), .rows = 9, .scale = wide}, 1}};
    for (const auto& [shape, height] : tops) {
        SCOPED_TRACE(shape.type);
        Host host;
        const RagsmithCollider ground = host.collider(shape, {{0, -height, 0}});
        const RagsmithRagdoll ragdoll = corpse(host);
        host.run(6);
        EXPECT_TRUE(stateOf(ragdoll).atRest);
        EXPECT_NEAR(centerOf(ragdoll).y, 0.13F, 0.07F);
        RagsmithEvent event{sizeof event};
        std::vector<int> types;
        for (ok(ragsmithNextEvent(ragdoll, &event)); event.type != RagsmithNoEvent;
             ragsmithNextEvent(ragdoll, &event)) {
            types.push_back(event.type);
            EXPECT_EQ(event.other, event.type == RagsmithImpact ? ground : 0);
        }
        EXPECT_THAT(types, testing::IsSupersetOf({RagsmithImpact, RagsmithRest}));

        ok(ragsmithDestroy(ground));
        host.run(1);
        EXPECT_LT(centerOf(ragdoll).y, -4) << "it wakes when its ground goes";
    }
}

TEST(CInterface, AHeightFieldHasHolesAndARagdollMeetsOnlyItsLayers) {
    Host host;
    std::vector<float> heights(9 * 3, 0);
    heights[9 + 6] = NAN;
    host.collider({.type = RagsmithHeightField, .columns = 9, .heights = heights.data(), .rows = 3, .scale = {4, 1, 4}},
                  {}, {.layers = 2});
    const std::array ragdolls{corpse(host, {-8, 0, 0}, 2), corpse(host, {8, 0, 0}, 2), corpse(host, {0, 0, 0}, 1)};
    host.run(2);
    EXPECT_GT(centerOf(ragdolls[0]).y, 0);
    EXPECT_LT(centerOf(ragdolls[1]).y, -10);
    EXPECT_LT(centerOf(ragdolls[2]).y, -10);
}

TEST(CInterface, ACorpseRidesALiftThatRisesSlidesAndTurns) {
    Host host;
    const RagsmithCollider lift = host.collider({.type = RagsmithBox, .halfExtents = {3, 0.1F, 3}}, {{0, -0.1F, 0}});
    const RagsmithRagdoll ragdoll = corpse(host);
    host.run(8);
    const Vec3 lying = centerOf(ragdoll) + axisY * 0.1F;
    Transform frame{{0, -0.1F, 0}};
    for (int step = 0; step < 180; ++step) {
        const float ease = std::min(1.0F, float(step) / 60);
        const Vec3 velocity = Vec3(2, 1.5F, 0) * ease;
        const Vec3 spin = axisY * 0.5F * ease;
        ok(ragsmithMoveCollider(lift, at(RagsmithMotion{toC(frame), toC(velocity), toC(spin)})));
        host.run(tick);
        frame = {frame.position + velocity * tick, fromRotationVector(spin * tick) * frame.rotation};
    }
    const Vec3 slid = inverse(frame) * centerOf(ragdoll) - lying;
    EXPECT_LT(glm::length(slid), 0.03F);
    EXPECT_LT(std::abs(slid.y), 0.003F);
}

TEST(CInterface, ALooseColliderGetsTheMomentumThatTheRagdollLoses) {
    Host host;
    ok(ragsmithSetGravity(host.world, at(RagsmithVec3{})));
    const RagsmithCollider crate =
        host.collider({.type = RagsmithBox, .halfExtents = {0.5F, 0.5F, 0.5F}}, {{0.3F, 1, 1}}, {.mass = 40});
    const RagsmithRagdoll ragdoll = host.spawn();
    const RagsmithHandOver thrown{.size = sizeof thrown, .noCollapse = 1, .hasVelocity = 1, .velocity = {0, 0, 4}};
    ok(ragsmithActivate(ragdoll, RagsmithLimp, &thrown));
    host.run(0.3F);
    RagsmithVec3 linear;
    RagsmithVec3 angular;
    ok(ragsmithTakeImpulse(crate, &linear, &angular));
    float lost = 0;
    for (int body = 0; const Body& each : fittedSample().profile.bodies) {
        RagsmithBodyState state{sizeof state};
        ok(ragsmithGetBodyState(ragdoll, body++, &state));
        lost += each.mass * (4 * std::pow(1 - each.linearDamping, 0.3F) - state.motion.velocity.z);
    }
    EXPECT_GT(linear.z, 40);
    EXPECT_NEAR(linear.z, lost, 0.03F * lost);
    EXPECT_GT(angular.y, 0) << "it is struck on its -X side";
    ok(ragsmithTakeImpulse(crate, &linear, &angular));
    EXPECT_EQ(fromC(linear), Vec3(0));
}

TEST(CInterface, ACorpseRestsOnALooseColliderOfAnyMassThatTheHostHoldsStill) {
    for (const float mass : {30.0F, 3e3F, 1e6F}) {
        Host host;
        host.collider({.type = RagsmithPlane}, {{0, -4, 0}});
        const Transform frame{{0, -2, 0}};
        const RagsmithCollider crate =
            host.collider({.type = RagsmithBox, .halfExtents = {2, 2, 2}}, frame, {.mass = mass});
        const RagsmithRagdoll ragdoll = corpse(host);
        for (int step = 0; step < 420; ++step) {
            ok(ragsmithMoveCollider(crate, at(RagsmithMotion{toC(frame)})));
            host.run(tick);
        }
        EXPECT_TRUE(stateOf(ragdoll).atRest) << mass;
        EXPECT_NEAR(centerOf(ragdoll).y, 0.13F, 0.07F) << mass;
    }
}

TEST(CInterface, ARunnerKeepsItsSpeedAndOneThatWasPutElsewhereHasNone) {
    Host host;
    const RagsmithRagdoll ragdoll = host.spawn();
    for (int frame = 1; frame < 4; ++frame) {
        host.animate(ragdoll, standing(), {axisX * 5.0F * tick * float(frame)});
    }
    ok(ragsmithDie(ragdoll, nullptr));
    EXPECT_NEAR(stateOf(ragdoll).velocity.x, 5, 0.1F);

    ok(ragsmithReset(ragdoll));
    for (const float x : {0.0F, 0.0F, 0.0F, 0.5F}) {
        host.animate(ragdoll, standing(), {axisX * x});
    }
    ok(ragsmithActivate(ragdoll, RagsmithLimp,
                        at(RagsmithHandOver{.size = sizeof(RagsmithHandOver), .noCollapse = 1})));
    EXPECT_EQ(stateOf(ragdoll).topSpeed, 0);
}

TEST(CInterface, TheLivingFlinchAndReachWithNoPhysics) {
    Host host;
    const Transform place{{3, 0, 1}, glm::angleAxis(1.0F, axisY)};
    const RagsmithRagdoll ragdoll = host.spawn(standing(), place);
    const Pose before = host.drawn(ragdoll);
    const Vec3 back = place.rotation * -axisZ;
    RagsmithRayHit hit{sizeof hit};
    ok(ragsmithCastRay(ragdoll, at(toC(place * Vec3(0, 1.68F, 2))), at(toC(back)), &hit));
    ASSERT_EQ(hit.body, bodyOf("head"));
    EXPECT_NEAR(hit.distance, 1.9F, 0.06F);
    EXPECT_FALSE(stateOf(ragdoll).changesPose);

    ok(ragsmithHit(ragdoll, RagsmithNone, &hit.point, at(toC(back * 20.0F))));
    host.animate(ragdoll, standing(), place, 0.08F);
    EXPECT_TRUE(stateOf(ragdoll).changesPose);
    EXPECT_GT(glm::dot(host.drawn(ragdoll)[boneOf("head")].position - before[boneOf("head")].position, back), 0.005F);

    const Vec3 target = place * Vec3(0.2F, 1.3F, 0.4F);
    ok(ragsmithReach(ragdoll, "arm_l", at(toC(target)), 1));
    for (int frame = 0; frame < 90; ++frame) {
        host.animate(ragdoll, standing(), place);
    }
    EXPECT_LT(glm::distance(host.drawn(ragdoll)[boneOf("hand_l")].position, target), 0.2F);
    ok(ragsmithReach(ragdoll, "arm_l", at(toC(target)), 0));
    host.animate(ragdoll, standing(), place, 5);
    EXPECT_FALSE(stateOf(ragdoll).changesPose);
}

TEST(CInterface, AnArmGoesLimpOnALivingBodyAndComesOff) {
    Host host;
    const RagsmithRagdoll ragdoll = host.spawn();
    ok(ragsmithActivate(ragdoll, RagsmithAnimated, nullptr));
    ok(ragsmithSetControl(ragdoll, "arm_l", RagsmithLimp, 1, 0));
    const auto live = [&] {
        for (int frame = 0; frame < 60; ++frame) {
            host.animate(ragdoll, standing());
            host.run(tick);
        }
    };
    live();
    EXPECT_LT(centerOf(ragdoll, bodyOf("hand_l")).y, centerOf(ragdoll, bodyOf("hand_r")).y - 0.3F);
    ok(ragsmithRelease(ragdoll, bodyOf("forearm_l")));
    live();
    EXPECT_LT(centerOf(ragdoll, bodyOf("hand_l")).y, -2);
    RagsmithEvent event{sizeof event};
    ok(ragsmithNextEvent(ragdoll, &event));
    EXPECT_EQ(std::pair(event.type, event.body), std::pair(int32_t(RagsmithBreak), bodyOf("forearm_l")));
}

TEST(CInterface, GetsUpFromWhereItLiesInAWorldOfCentimetresAtTwiceItsSize) {
    Host host(100);
    host.collider({.type = RagsmithPlane}, {{0, -70, 0}});
    const auto sized = [](Pose pose) {
        std::ranges::for_each(pose, [](Transform& frame) { frame.position *= 200; });
        return pose;
    };
    const RagsmithRagdoll ragdoll = host.spawn(sized(standing()), {{500, 0, 0}, glm::angleAxis(0.4F, axisX)});
    EXPECT_NEAR(stateOf(ragdoll).scale, 2, 1e-3F);
    ok(ragsmithDie(ragdoll, nullptr));
    host.run(8);
    const Pose fallen = host.drawn(ragdoll);
    const Character& character = *fittedSample().character;
    const std::array starts{sized(samplePose(character, *findClip(character, "get_up_face_up").value(), 0)),
                            sized(samplePose(character, *findClip(character, "get_up_face_down").value(), 0))};
    RagsmithRising rising{sizeof rising};
    ok(ragsmithGetUp(ragdoll, framesOf(starts[0]).data(), framesOf(starts[1]).data(), host.bones, &rising));
    const Transform place = fromC(rising.worldFromModel);
    EXPECT_NEAR(place.position.y, -70, 0.01F);
    EXPECT_NEAR((place.rotation * axisY).y, 1, 1e-5F);
    EXPECT_FALSE(stateOf(ragdoll).active);
    const Pose& start = starts[rising.faceUp != 0 ? 0 : 1];
    host.animate(ragdoll, start, place, 0);
    EXPECT_LT(farthestApart(host.drawn(ragdoll), fallen), 0.2F);
    host.animate(ragdoll, start, place, 2);
    EXPECT_LT(glm::distance(host.drawn(ragdoll)[boneOf("head")].position, place * start[boneOf("head")].position),
              0.1F);
}

/// An importer's view of the sample: its bones in reverse order, and its bind pose in a space of its own.
struct Imported {
    Imported(const std::function<std::string(int)>& nameOf, const std::function<Quat()>& turn) {
        const Skeleton& own = fittedSample().character->skeleton;
        const Transform elsewhere{{5, 6, 7}, glm::angleAxis(2.0F, glm::normalize(Vec3(1, 2, 3)))};
        for (int bone = int(own.size()) - 1; bone >= 0; --bone) {
            skeleton.push_back(
                {nameOf(bone), own[bone].parent == none ? none : int(own.size()) - 1 - own[bone].parent});
            pose.push_back(standing()[bone] * Transform{.rotation = turn()});
            bindPose.push_back(elsewhere * Transform{pose.back().position * 100.0F, pose.back().rotation});
        }
    }

    Skeleton skeleton;
    Pose pose;
    Pose bindPose;
};

TEST(CInterface, FindsBonesThatAnImporterHasRenamedNumberedOrTurned) {
    std::mt19937 random(5);
    const Skeleton& own = fittedSample().character->skeleton;
    const auto shouted = [&](int bone) {
        std::string name = own[bone].name == "head" ? "head_2" : own[bone].name == "Rifle" ? "mesh" : own[bone].name;
        std::ranges::transform(name, name.begin(), [](char c) { return c == '_' ? '-' : char(std::toupper(c)); });
        return name;
    };
    const auto fall = [](Host& host, const Pose& pose) {
        host.collider({.type = RagsmithPlane});
        const RagsmithRagdoll ragdoll = host.spawn(pose);
        ok(ragsmithActivate(ragdoll, RagsmithLimp, nullptr));
        host.run(0.4F);
        return host.drawn(ragdoll);
    };
    Host plain;
    Pose wanted = fall(plain, standing());
    std::ranges::reverse(wanted);
    for (const Imported& model :
         {Imported(shouted, [&] { return randomRotation(random); }),
          Imported([](int bone) { return "bone_" + std::to_string(bone); }, [] { return noRotation; })}) {
        Host host;
        ok(host.tryRig(formatProfile(fittedSample().profile), model.skeleton, model.bindPose));
        EXPECT_LT(farthestApart(fall(host, model.pose), wanted), 0.005F) << model.skeleton[0].name;
    }
}

TEST(CInterface, AMirroredCharacterFallsAsItsMirrorImage) {
    const auto fall = [&](bool mirrored, bool told) {
        Host host;
        host.collider({.type = RagsmithPlane});
        ok(host.tryRig(formatProfile(fittedSample().profile), fittedSample().character->skeleton, standing(), told));
        const RagsmithRagdoll ragdoll = host.spawn(mirrored ? reflected(standing()) : standing());
        const RagsmithHandOver thrown{.size = sizeof thrown, .noCollapse = 1, .hasVelocity = 1, .velocity = {0, 0, 2}};
        ok(ragsmithActivate(ragdoll, RagsmithLimp, &thrown));
        host.run(0.5F);
        return host.drawn(ragdoll);
    };
    // The solver's order is not mirrored, so the two part a little once they touch the floor.
    const Pose plain = fall(false, false);
    EXPECT_LT(farthestApart(reflected(fall(true, true)), plain), 0.05F);
    EXPECT_GT(farthestApart(reflected(fall(true, false)), plain), 0.1F);
}

TEST(CInterface, SaysWhatItHasLeftOutOrCannotCheck) {
    Skeleton skeleton = fittedSample().character->skeleton;
    skeleton[boneOf("rifle")].name = skeleton[boneOf("Rifle")].name = "gone";
    Pose crouched = standing();
    std::ranges::for_each(crouched, [](Transform& frame) { frame.position.y /= 2; });
    Host host;
    ok(host.tryRig(formatProfile(fittedSample().profile), skeleton, crouched));
    RagsmithRigInfo info{sizeof info};
    ok(ragsmithGetRig(host.rig, &info));
    EXPECT_EQ(info.bodyCount, std::ssize(fittedSample().profile.bodies) - 1);
    EXPECT_THAT(info.warnings,
                testing::AllOf(HasSubstr("left out: rifle"), HasSubstr("bind pose is not the profile's")));
}

} // namespace
} // namespace ragsmith::test
