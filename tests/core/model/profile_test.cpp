#include "core/base/rotation.h"
#include "core/model/bones.h"
#include "core/model/profile_io.h"
#include "core/platform/disk/files.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace ragsmith {
namespace {

using testing::HasSubstr;

std::string example() {
    return readFile(test::sourceFile("tests/data/every_field.ragdoll.json")).value();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

Diagnostic errorOf(const std::string& text) {
    const auto profile = parseProfile(text);
    return profile ? Diagnostic{.cause = "no error"} : profile.error();
}

TEST(Profile, LoadThenSaveChangesNoByte) {
    Diagnostics warnings;
    EXPECT_EQ(formatProfile(parseProfile(example(), &warnings).value()), example());
    EXPECT_TRUE(warnings.empty());
}

TEST(Profile, ValuesAreReadAsTheFormatSays) {
    const Profile profile = parseProfile(example()).value();
    EXPECT_EQ(profile.source.modelFromFile[3].y, 0.25F);
    EXPECT_EQ(std::get<Box>(profile.bodies[0].shapes[0]).rotation.w, 0.8F);
    EXPECT_EQ(profile.joints[0].limit, JointLimit(SwingTwistLimit{{40, 60}, {-35, 35}}));
    EXPECT_EQ(profile.bodies[1].friction, 0.8F);
}

TEST(Profile, AnyNamesAndNumbersComeBack) {
    EXPECT_TRUE(rc::check([](int whole, uint8_t exponent) {
        Profile profile = parseProfile(example()).value();
        const auto letters = rc::gen::element<std::string>("a", "\"", "\\", "/", "~", "\n", " ", "é", "骨", "<");
        for (const std::string& letter : *rc::gen::container<std::vector<std::string>>(letters)) {
            profile.bodies[1].bone.name += letter;
            profile.fit.roles[letter] = letter;
        }
        profile.bodies[2].bind.position.x = std::ldexp(float(whole), -8 - exponent % 64);
        profile.splitsDeg = whole % 2 == 0 ? std::optional(30 + float(exponent) / 3) : std::nullopt;
        profile.straightLegDeg = whole % 3 == 0 ? std::optional(170 - float(exponent) / 7) : std::nullopt;
        profile.reactions.assist = float(exponent) / 255;
        const bool required = formatProfile(profile).find("two_joint_limits") != std::string::npos;
        RC_ASSERT(required == (profile.splitsDeg || profile.straightLegDeg));
        RC_ASSERT(bool(parseProfile(formatProfile(profile)).value() == profile));
    }));
}

TEST(Profile, ABomAndCrlfChangeNothing) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : example()) {
        text += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    EXPECT_EQ(parseProfile(text).value(), parseProfile(example()).value());
}

TEST(Profile, AnUnknownFieldWarnsAndStaysWithItsOwner) {
    std::string text = replaced(example(), R"("mass": 3.2,)", R"("mass": 3.2, "fricton": {"a/b": [1.5]},)");
    text = replaced(text, R"("up": "+y",)", R"("up": "+y", "later": true,)");
    Diagnostics warnings;
    Profile profile = parseProfile(text, &warnings).value();
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_EQ(warnings[1].place, "/bodies/2/fricton");
    EXPECT_THAT(warnings[1].remedy, HasSubstr("are \"friction\""));

    profile.bodies.insert(profile.bodies.begin() + 1, {"new", {"New"}, "", 1, {}, {Sphere{Vec3(0), 1}}});
    warnings.clear();
    EXPECT_EQ(parseProfile(formatProfile(profile), &warnings).value(), profile);
    EXPECT_EQ(warnings.at(0).place, "/source/later");
    EXPECT_EQ(warnings.at(1).place, "/bodies/3/fricton");
}

TEST(Profile, AnErrorNamesItsLineOrPointer) {
    const std::vector<std::array<std::string, 4>> cases{
        {R"("version": 1,)", R"("version": 1,,)", "line 3", "not valid JSON"},
        {R"("version": 1,)", R"("version": 1, "version": 1,)", "line 3", "twice"},
        {R"("version": 1,)", R"("deep": )" + std::string(100'000, '['), "line 3", "nested"},
        {R"("version": 1,)", R"("version": 2,)", "/version", "reads up to 1"},
        {R"(["two_joint_limits")", R"(["cloth")", "/requires/0", "cloth"},
        {R"("radius": 0.08)", R"("radius": 0)", "/bodies/1/shapes/0/radius", "thigh_l"},
        {R"("mass": 3.2)", R"("mass": "3.2")", "/bodies/2/mass", "a number"},
        {R"("parent": "thigh_l")", R"("parent": "thigh")", "/joints/1/parent", "no body"},
        {R"("parent": "pelvis")", R"("parent": "foot_l")", "/joints/0/parent", "before the child"},
        {R"("name": "shin_l")", R"("name": "pelvis")", "/bodies/2/name", "twice"},
        {"[0, 138]", "[138, 0]", "/joints/1/angle_deg", "low angle"},
        {"[0, 0.6, 0, 0.8]", "[0, 0, 0, 0]", "/bodies/0/shapes/0/rotation", "unit length"},
        {"[0, 0, 0.2]", "[0.3, 0.2, 0]", "/bodies/3/shapes/0/points", "flat"},
        {"[0.01, 0,", "[-0.01, 0,", "/source/model_from_file", "evenly"}};
    for (const auto& [from, to, place, cause] : cases) {
        const Diagnostic error = errorOf(replaced(example(), from, to));
        EXPECT_EQ(error.place, place);
        EXPECT_THAT(error.cause, HasSubstr(cause));
        EXPECT_FALSE(error.remedy.empty());
    }
    EXPECT_THAT(errorOf("").cause, HasSubstr("empty"));
    EXPECT_THAT(errorOf("{}").cause, HasSubstr("not a Ragsmith profile"));
}

TEST(Profile, ARefusedSaveLeavesTheOldFileAndNothingElse) {
    const test::ScratchFolder folder;
    const auto file = folder.write("hero.ragdoll.json", "old");
    Profile profile = parseProfile(example()).value();
    profile.bodies[0].mass = std::nanf("");
    EXPECT_EQ(saveProfile(profile, file).error().place, "/bodies/0/mass");
    profile.bodies[0].mass = 1;
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    EXPECT_THAT(saveProfile(profile, file).error().cause, HasSubstr("read-only"));
    EXPECT_FALSE(saveProfile(profile, file / "under a file.json"));
    EXPECT_EQ(readFile(file).value(), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Profile, ASaveGoesThroughALink) {
    const test::ScratchFolder folder;
    const auto file = folder.write("real.json", "old");
    std::filesystem::create_symlink(file, folder / "link.json");
    ASSERT_TRUE(saveProfile(parseProfile(example()).value(), folder / "link.json"));
    EXPECT_EQ(readFile(file).value(), example());
}

TEST(JointLimit, TheSwingIsAnEllipseAndTheTwistARange) {
    const JointLimit cone = SwingTwistLimit{{20, 60}, {-10, 30}};
    const auto past = [&](float y, float z, float twist) {
        return degreesPastLimit(cone, fromSwingTwist({glm::radians(Vec2(y, z)), glm::radians(twist)}));
    };
    EXPECT_EQ(past(14, 42, 29), 0);
    EXPECT_GT(past(15, 45, 0), 1);
    EXPECT_NEAR(past(35, 0, 0), 15, 0.01F);
    EXPECT_NEAR(past(0, -70, 0), 10, 0.01F);
    EXPECT_NEAR(past(0, 0, -25), 15, 0.01F);
}

TEST(Skeleton, NamesakesAreToldApartByPathUnderAnyRoot) {
    const Skeleton file{{"Hips"}, {"L", 0}, {"Toe", 1}, {"R", 0}, {"Toe", 3}};
    const Skeleton game{{"Actor"}, {"Hips", 0}, {"R", 1}, {"Toe", 2}, {"L", 1}, {"Toe", 4}};
    EXPECT_EQ(boneRef(file, 1), BoneRef{"L"});
    EXPECT_EQ(findBone(game, boneRef(file, 2)), 5);
    EXPECT_EQ(findBoneByKey(file, boneKey(file, 4)), 4);
}

} // namespace
} // namespace ragsmith
