#include "tests/support/figure.h"

#include "core/base/rotation.h"

namespace ragsmith::test {
namespace {

/// Lengths are given for a height of 1.8 m.
struct Builder {
    float scale;
    Figure figure;

    void bone(const std::string& name, const std::string& parent, const Vec3& at) {
        figure.character.skeleton.push_back({name, figure.bone(parent)});
        figure.character.referencePose.push_back({at * scale});
    }

    /// On the last bone.
    void body(float mass, const Vec3& a, const Vec3& b, float radius) {
        const std::string& name = figure.character.skeleton.back().name;
        figure.ragdoll.bodies.push_back({.name = name,
                                         .bone = {name},
                                         .role = name,
                                         .mass = mass,
                                         .bind = figure.character.referencePose.back(),
                                         .shapes = {Capsule{a * scale, b * scale, radius * scale}}});
    }

    /// Of the last body. The middle of its range is `turn` away from the reference pose.
    void joint(const std::string& parent, const Vec3& axis, const JointLimit& limit, const Vec3& turnDeg = Vec3(0)) {
        const Body& child = figure.ragdoll.bodies.back();
        const Vec3 pivot = child.bind.position - figure.character.referencePose[figure.bone(parent)].position;
        const Quat frame = rotationFromAxes(axis, std::abs(axis.y) > 0.5F ? axisX : axisY);
        figure.ragdoll.joints.push_back({.name = child.name,
                                         .parent = parent,
                                         .child = child.name,
                                         .parentFrame = {pivot, fromRotationVector(glm::radians(turnDeg)) * frame},
                                         .childFrame = {Vec3(0), frame},
                                         .limit = limit});
        figure.ragdoll.noCollide.push_back({parent, child.name});
    }

    void trunk() {
        bone("root", "", {0, 0, 0});
        bone("pelvis", "root", {0, 0.97F, 0});
        body(11, {-0.06F, 0, 0}, {0.06F, 0, 0}, 0.11F);
        bone("spine", "pelvis", {0, 1.07F, 0});
        body(11, {-0.05F, 0.08F, 0}, {0.05F, 0.08F, 0}, 0.1F);
        joint("pelvis", axisY, SwingTwistLimit{{30, 20}, {-15, 15}}, {10, 0, 0});
        bone("chest", "spine", {0, 1.25F, 0});
        body(12, {-0.06F, 0.12F, 0}, {0.06F, 0.12F, 0}, 0.115F);
        joint("spine", axisY, SwingTwistLimit{{25, 20}, {-25, 25}}, {5, 0, 0});
        bone("neck", "chest", {0, 1.5F, 0});
        bone("head", "neck", {0, 1.58F, 0});
        body(5, {0, 0.08F, 0}, {0, 0.125F, 0}, 0.095F);
        joint("chest", axisY, SwingTwistLimit{{50, 35}, {-60, 60}});
        figure.ragdoll.followers.push_back({{"neck"}, "head", FollowMode::Bend, 0.4F});
        figure.ragdoll.chains.push_back({"spine", {"pelvis", "spine", "chest", "head"}});
    }

    void limbs(const std::string& side, float x) {
        const Vec3 out(x, 0, 0);
        const Vec3 shoulder(0, 1.45F, 0);
        bone("clavicle" + side, "chest", shoulder + out * 0.03F);
        bone("upper_arm" + side, "clavicle" + side, shoulder + out * 0.19F);
        body(2, out * 0.04F, out * 0.25F, 0.045F);
        joint("chest", out, SwingTwistLimit{{85, 95}, {-70, 70}}, {0, -30 * x, -10 * x});
        bone("forearm" + side, "upper_arm" + side, shoulder + out * 0.48F);
        body(1.2F, out * 0.03F, out * 0.22F, 0.038F);
        joint("upper_arm" + side, -x * axisY, HingeLimit{{0, 145}});
        bone("forearm_twist" + side, "forearm" + side, shoulder + out * 0.61F);
        bone("hand" + side, "forearm" + side, shoulder + out * 0.74F);
        body(0.45F, out * 0.04F, out * 0.12F, 0.03F);
        joint("forearm" + side, out, SwingTwistLimit{{25, 65}, {-70, 70}});
        bone("finger" + side, "hand" + side, shoulder + out * 0.84F);
        figure.ragdoll.followers.push_back({{"clavicle" + side}, "upper_arm" + side, FollowMode::Bend, 0.15F});
        figure.ragdoll.followers.push_back({{"forearm_twist" + side}, "hand" + side, FollowMode::Twist, 0.5F});

        bone("thigh" + side, "pelvis", {0.095F * x, 0.92F, 0});
        body(10.1F, {0, -0.07F, 0}, {0, -0.35F, 0}, 0.075F);
        joint("pelvis", -axisY, SwingTwistLimit{{70, 45}, {-35, 35}}, {-45, 0, 10 * x});
        bone("shin" + side, "thigh" + side, {0.095F * x, 0.5F, 0});
        body(3.25F, {0, -0.05F, 0}, {0, -0.36F, 0}, 0.052F);
        joint("thigh" + side, axisX, HingeLimit{{0, 138}});
        bone("foot" + side, "shin" + side, {0.095F * x, 0.08F, 0});
        body(1, {0, -0.04F, -0.03F}, {0, -0.04F, 0.15F}, 0.04F);
        joint("shin" + side, axisZ, SwingTwistLimit{{15, 38}, {-20, 20}}, {15, 0, 0});
        figure.ragdoll.chains.push_back({"arm" + side, {"upper_arm" + side, "forearm" + side, "hand" + side}});
        figure.ragdoll.chains.push_back({"leg" + side, {"thigh" + side, "shin" + side, "foot" + side}});
    }

    void run() {
        Character& character = figure.character;
        Pose local(character.skeleton.size());
        toLocalPose(character.skeleton, character.referencePose, local);
        for (const Transform& frame : local) {
            character.restNodes.push_back({frame.position});
        }
        const auto turn = [&](const char* name, const Vec3& axis, float fromDeg, float toDeg) {
            return Track{.bone = figure.bone(name),
                         .rotations = {{0, glm::angleAxis(glm::radians(fromDeg), axis)},
                                       {1, glm::angleAxis(glm::radians(toDeg), axis)}}};
        };
        character.clips.push_back({"run",
                                   1,
                                   {{.bone = 0, .positions = {{0, Vec3(0)}, {1, {0, 0, 4}}}},
                                    turn("thigh_l", axisX, -10, -70),
                                    turn("shin_l", axisX, 20, 100),
                                    turn("clavicle_l", axisZ, 5, 25),
                                    turn("upper_arm_l", axisZ, -40, -80),
                                    turn("finger_l", axisZ, -20, -60)}});
    }
};

} // namespace

int Figure::bone(std::string_view name) const {
    return findBone(character.skeleton, {std::string(name)});
}

void Figure::addLink(int parent, const Vec3& start, const Vec3& end, float mass, const JointLimit& limit) {
    const std::string name = std::to_string(ragdoll.bodies.size());
    character.skeleton.push_back({name, parent});
    character.referencePose.push_back({start});
    ragdoll.bodies.push_back({.name = name,
                              .bone = {name},
                              .mass = mass,
                              .bind = {start},
                              .shapes = {Capsule{Vec3(0), end - start, 0.03F}}});
    if (parent != none) {
        const Body& above = ragdoll.bodies[parent];
        const Quat frame = rotationFromAxes(glm::normalize(end - start), axisX);
        ragdoll.joints.push_back(
            {name, above.name, name, {start - above.bind.position, frame}, {Vec3(0), frame}, limit});
        ragdoll.noCollide.push_back({above.name, name});
    }
}

Figure humanoidFigure(float height) {
    Builder builder{height / 1.8F};
    builder.trunk();
    builder.limbs("_l", 1);
    builder.limbs("_r", -1);
    builder.run();
    return builder.figure;
}

} // namespace ragsmith::test
