#include "core/model/validate.h"

#include "core/base/capacity.h"
#include "core/base/failure.h"
#include "core/base/overloaded.h"
#include "core/model/field_table.h"
#include "core/model/place.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ragsmith {
namespace {

bool hasVolume(const std::vector<Vec3>& points) {
    if (points.empty()) {
        return false;
    }
    // Each pass takes the farthest point from the flat that the earlier ones span.
    std::vector<Vec3> rest;
    std::ranges::transform(points, std::back_inserter(rest), [&](const Vec3& point) { return point - points[0]; });
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Vec3 farthest = std::ranges::max(rest, {}, [](const Vec3& v) { return glm::dot(v, v); });
        if (glm::length(farthest) < 1e-5F) {
            return false;
        }
        for (Vec3& v : rest) {
            v -= farthest * (glm::dot(v, farthest) / glm::dot(farthest, farthest));
        }
    }
    return true;
}

void checkShape(const Place& at, const Shape& shape) {
    std::visit(Overloaded{[&](const Capsule& capsule) {
                              (at / "a").point(capsule.a);
                              (at / "b").point(capsule.b);
                              (at / "radius").positive(capsule.radius);
                          },
                          [&](const Sphere& sphere) {
                              (at / "center").point(sphere.center);
                              (at / "radius").positive(sphere.radius);
                          },
                          [&](const Box& box) {
                              (at / "center").point(box.center);
                              (at / "rotation").rotation(box.rotation);
                              (at / "half_extents").size(box.halfExtents);
                          },
                          [&](const Hull& hull) {
                              const Place points = at / "points";
                              points.count(hull.points.size(), 4, capacity::hullPoints);
                              for (size_t i = 0; i < hull.points.size(); ++i) {
                                  (points / i).point(hull.points[i]);
                              }
                              points.require(hasVolume(hull.points), "the hull is flat", "Move a point off the plane.");
                          }},
               shape);
}

void checkValue(const Place& at, float value, const FieldRange& range) {
    range.excludesLow ? at.positive(value) : at.within(value, range.low, range.high);
}

void checkValue(const Place& at, const Vec3& value, const FieldRange& range) {
    for (int i = 0; i < 3; ++i) {
        checkValue(at / i, value[i], range);
    }
}

void checkValue(const Place& at, const std::vector<Shape>& shapes, const FieldRange& /*range*/) {
    at.count(shapes.size(), 1, capacity::shapesPerBody);
    for (size_t i = 0; i < shapes.size(); ++i) {
        checkShape(at / i, shapes[i]);
    }
    at.require(std::ranges::count(shapes, ShapeUse::Queries, useOf) < std::ssize(shapes),
               "every shape is for queries only", "Keep one for physics.");
}

void checkValue(const Place& at, const Transform& frame, const FieldRange& /*range*/) {
    at.frame(frame);
}

void checkValue(const Place& /*at*/, const std::string& /*anyText*/, const FieldRange& /*range*/) {}

template <class Value>
void checkValue(const Place& at, const std::optional<Value>& value, const FieldRange& range) {
    if (value) {
        checkValue(at, *value, range);
    }
}

template <class Item>
void checkFields(const Place& at, const Item& item) {
    forEachField<Item>([&](const auto& field) { checkValue(at / field.key, item.*field.member, field.range); });
}

void checkJoint(const Place& at, const Joint& joint) {
    (at / "parent_frame").frame(joint.parentFrame);
    (at / "child_frame").frame(joint.childFrame);
    checkFields(at, joint);
    if (const auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        (at / "angle_deg").range(hinge->angleDeg);
    } else if (const auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
        for (int i = 0; i < 2; ++i) {
            (at / "swing_deg" / i).within(cone->swingDeg[i], 0, 180);
            (at / "swing_deg" / i).require(cone->swingDeg[i] < 180, "a swing must be under 180");
        }
        (at / "twist_deg").range(cone->twistDeg);
    }
}

void checkPlanarJoint(const Place& at, const Joint& joint) {
    (at / "type")
        .require(!std::holds_alternative<SwingTwistLimit>(joint.limit),
                 "a planar ragdoll has a joint that leaves its plane", "Make it a hinge, or fixed.");
    for (const auto& [key, frame] : {std::pair("parent_frame", joint.parentFrame), {"child_frame", joint.childFrame}}) {
        const bool aboutZ = std::abs((glm::normalize(frame.rotation) * axisX).z) > 0.999F;
        (at / key).require(aboutZ || !std::holds_alternative<HingeLimit>(joint.limit),
                           "a planar ragdoll has a hinge that leaves its plane", "Turn the frame's X along Z.");
    }
}

int knownBody(const Place& at, const Assembly& assembly, const std::string& name) {
    const int body = findBody(assembly, name);
    if (body == none) {
        std::vector<std::string> names;
        std::ranges::transform(assembly.bodies, std::back_inserter(names), &Body::name);
        at.require(false, fmt::format("there is no body \"{}\"", name), suggestNames(name, names));
    }
    return body;
}

void knownDrive(const Place& at, const Assembly& assembly, const std::string& name) {
    if (findDrive(assembly, name) == nullptr) {
        at.require(false, fmt::format("there is no drive \"{}\"", name), suggestNames(name, driveNames(assembly)));
    }
}

void checkCurve(const Place& at, const LetGoCurve& curve) {
    for (size_t i = 0; i < curve.size(); ++i) {
        (at / i / 0).within(curve[i].x, 0);
        (at / i / 1).within(curve[i].y, 0, 1);
        (at / i).require(i == 0 || curve[i].x >= curve[i - 1].x, "the times do not rise", "Sort the points by time.");
    }
}

void checkChain(const Place& at, const Assembly& assembly, const Chain& chain) {
    for (size_t i = 0; i < chain.bodies.size(); ++i) {
        knownBody(at / "bodies" / i, assembly, chain.bodies[i]);
    }
    (at / "weight").within(chain.weight, 0, 1);
    if (!chain.drive.empty()) {
        knownDrive(at / "drive", assembly, chain.drive);
    }
    checkCurve(at / "let_go", chain.letGo);
}

void checkExtraJoint(const Place& at, const Assembly& assembly, const ExtraJoint& joint) {
    const int first = knownBody(at / "first", assembly, joint.first);
    (at / "second")
        .require(knownBody(at / "second", assembly, joint.second) != first, "it joins a body to itself",
                 "Name two bodies.");
    (at / "first_point").point(joint.firstPoint);
    (at / "second_point").point(joint.secondPoint);
    joint.type == ExtraJointType::Strap ? (at / "length").positive(joint.length)
                                        : (at / "length").within(joint.length, 0);
}

void checkLink(const Place& at, const StrandLink& link) {
    (at / "bind").frame(link.bind);
    (at / "tip").point(link.tip);
    (at / "tip").require(glm::length(link.tip) > 1e-6F, "the link has no length");
    (at / "radius").within(link.radius, 0);
}

void checkReactions(const Place& root, const Assembly& assembly) {
    std::set<std::string> names;
    for (size_t i = 0; const Drive& drive : assembly.drives) {
        const Place at = (root / "drives" / i++).of("drive", drive.name);
        (at / "name").name(drive.name, names);
        (at / "hertz").within(drive.hertz, 0, 1000);
        (at / "damping_ratio").within(drive.dampingRatio, 0, 100);
        (at / "strength").within(drive.strength, 0);
    }
    const Place at = root / "reactions";
    const Reactions& reactions = assembly.reactions;
    knownDrive(at / "drive", assembly, reactions.drive);
    checkCurve(at / "let_go", reactions.letGo);
    (at / "drop_seconds").within(reactions.dropSeconds, 0);
    (at / "stun").within(reactions.stun, 0);
    (at / "stun_spread").within(reactions.stunSpread, 0, 1);
    (at / "recovery_seconds").positive(reactions.recoverySeconds);
    (at / "flinch").within(reactions.flinch, 0);
    (at / "flinch_seconds").positive(reactions.flinchSeconds);
    (at / "flinch_reverse").within(reactions.flinchReverse, 0, 1);
    (at / "get_up_seconds").positive(reactions.getUpSeconds);
    (at / "stagger_steps").within(reactions.staggerSteps, 0, 100);
    (at / "assist").within(reactions.assist, 0, 1);
    (at / "catch_strength").within(reactions.catchStrength, 0, 10);
    (at / "guard_strength").within(reactions.guardStrength, 0, 10);
    (at / "windmill_hertz").within(reactions.windmillHertz, 0, 5);
    (at / "writhe_strength").within(reactions.writheStrength, 0, 10);
    (at / "writhe_seconds").within(reactions.writheSeconds, 0, 600);
}

void checkAssembly(const Place& root, const Assembly& assembly) {
    (root / "bodies").count(assembly.bodies.size(), 1, capacity::bodies);
    (root / "joints").count(assembly.joints.size(), 0, capacity::bodies);
    if (assembly.bodies.size() > capacity::bodies) {
        return;
    }
    std::set<std::string> bodyNames, jointNames, chainNames, strandNames, children;
    std::set<std::pair<std::string, std::string>> bones;
    const auto claimBone = [&](const Place& at, const BoneRef& bone) {
        if (!bones.emplace(bone.name, bone.path).second) {
            (at / "bone")
                .require(false, fmt::format("the bone \"{}\" is used twice", bone.name),
                         "Give it one body, follower or strand.");
        }
    };
    for (size_t i = 0; const Body& body : assembly.bodies) {
        const Place at = (root / "bodies" / i++).of("body", body.name);
        (at / "name").name(body.name, bodyNames);
        claimBone(at, body.bone);
        (at / "bind").frame(body.bind);
        (at / "grip").require(i > 1 || body.grip == Transform(), "nothing holds the root body", "Remove the grip.");
        checkFields(at, body);
    }
    for (size_t i = 0; const Joint& joint : assembly.joints) {
        const Place at = (root / "joints" / i++).of("joint", joint.name);
        (at / "name").name(joint.name, jointNames);
        const int parent = knownBody(at / "parent", assembly, joint.parent);
        (at / "parent")
            .require(parent < knownBody(at / "child", assembly, joint.child),
                     "the parent does not come before the child in the list of bodies",
                     "List parents first; joints cannot form a cycle.");
        (at / "child").require(children.insert(joint.child).second, "the child has a joint already", "Remove one.");
        checkJoint(at, joint);
        if (assembly.planar) {
            checkPlanarJoint(at, joint);
        }
        if (!joint.drive.empty()) {
            knownDrive(at / "drive", assembly, joint.drive);
        }
    }
    for (size_t i = 0; const BodyPair& pair : assembly.noCollide) {
        const Place at = root / "no_collide" / i++;
        knownBody(at / 0, assembly, pair[0]);
        knownBody(at / 1, assembly, pair[1]);
    }
    for (size_t i = 0; const Follower& follower : assembly.followers) {
        const Place at = (root / "followers" / i++).of("follower", follower.bone.name);
        claimBone(at, follower.bone);
        knownBody(at / "body", assembly, follower.body);
        (at / "share").within(follower.share, -1, 1);
    }
    for (size_t i = 0; const Chain& chain : assembly.chains) {
        const Place at = (root / "chains" / i++).of("chain", chain.name);
        (at / "name").name(chain.name, chainNames);
        checkChain(at, assembly, chain);
    }
    (root / "extra_joints").count(assembly.extraJoints.size(), 0, capacity::bodies);
    for (size_t i = 0; const ExtraJoint& joint : assembly.extraJoints) {
        const Place at = (root / "extra_joints" / i++).of("extra joint", joint.name);
        (at / "name").name(joint.name, jointNames);
        checkExtraJoint(at, assembly, joint);
    }
    for (size_t i = 0; const Strand& strand : assembly.strands) {
        const Place at = (root / "strands" / i++).of("strand", strand.name);
        (at / "name").name(strand.name, strandNames);
        checkFields(at, strand);
        (at / "links").count(strand.links.size(), 1, capacity::bones);
        for (size_t link = 0; link < strand.links.size(); ++link) {
            claimBone(at / "links" / link, strand.links[link].bone);
            checkLink(at / "links" / link, strand.links[link]);
        }
    }
    checkReactions(root, assembly);
    (root / "straight_leg_deg").within(assembly.straightLegDeg.value_or(90), 30, 170);
    (root / "splits_deg").within(assembly.splitsDeg.value_or(90), 30, 179);
    (root / "bounds_padding").within(assembly.boundsPadding, 0);
}

bool turnsAndScalesEvenly(const Mat4& matrix) {
    const Mat3 axes = Mat3(matrix) / glm::length(Vec3(matrix[0]));
    const Mat3 product = glm::transpose(axes) * axes;
    const float skew =
        glm::distance(product[0], axisX) + glm::distance(product[1], axisY) + glm::distance(product[2], axisZ);
    const Vec4 lastRow = glm::transpose(matrix)[3];
    return skew < 0.01F && glm::determinant(axes) > 0 && lastRow == Vec4(0, 0, 0, 1);
}

void checkSource(const Place& at, const Source& source) {
    (at / "file").require(!source.file.empty(), "the model's file name is empty", "Name the model.");
    (at / "model_from_file")
        .require(turnsAndScalesEvenly(source.modelFromFile), "the matrix does more than turn, move and scale evenly",
                 "Give it column by column, with no mirror or shear.");
    (at / "model_from_file").point(source.modelFromFile[3]);
    (at / "height").positive(source.placement.height.value_or(1));
    (at / "floor").within(source.placement.floor.value_or(0));
    (at / "reference_pose" / "time").within(source.referencePose ? source.referencePose->time : 0, 0);
}

} // namespace

Result<> validate(const Assembly& assembly) {
    Result<> verdict;
    checkAssembly(Place(verdict), assembly);
    return verdict;
}

Result<> validateProfile(const Profile& profile) {
    Result<> verdict;
    const Place root(verdict);
    checkSource(root / "source", profile.source);
    (root / "fit" / "mass").positive(profile.fit.mass.value_or(1));
    checkAssembly(root, profile);
    if (profile.automatic) {
        checkAssembly(root / "auto", *profile.automatic);
    }
    return verdict;
}

} // namespace ragsmith
