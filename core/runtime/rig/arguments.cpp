#include "core/runtime/rig/arguments.h"

#include "core/base/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

bool isFinite(const Vec3& v) {
    return std::isfinite(glm::dot(v, v));
}

bool isRigid(const Transform& frame) {
    return isFinite(frame.position) && std::abs(glm::length(frame.rotation) - 1) < 0.02F;
}

Result<> notFinite(std::string place) {
    return fail("not-finite", {.place = std::move(place),
                               .cause = "a value is not finite, or a rotation is not of unit length",
                               .remedy = "Correct the value."});
}

} // namespace

Result<> checkPose(const RagdollDef& def, std::span<const Transform> pose, const char* field) {
    if (Result<> fits = checkLength(def.bones.size(), pose.size(), field); !fits) {
        return fits;
    }
    const auto bad = std::ranges::find_if_not(pose, isRigid);
    return bad == pose.end() ? Result<>()
                             : notFinite(fmt::format("{}, bone \"{}\"", field, def.skeleton[bad - pose.begin()].name));
}

Result<> checkLength(size_t boneCount, size_t poseLength, const char* field) {
    if (poseLength != boneCount) {
        return fail("wrong-pose-length",
                    {.place = field,
                     .cause = fmt::format("the pose has {} bones and the skeleton {}", poseLength, boneCount),
                     .remedy = "Give a frame for every bone of the skeleton that was bound."});
    }
    return {};
}

Result<> checkOptions(const RagdollOptions& options) {
    const CollapseSettings& fall = options.collapse;
    Result<> valid =
        checkSize("scale", options.scale).and_then([&] { return checkSize("unitsPerMetre", options.unitsPerMetre); });
    for (const float value : {fall.buckleSpin, fall.leanSpin, fall.keelSpin, fall.slump, fall.stumble, fall.slackGrip,
                              fall.slackJoints, fall.longestSlack, fall.hardestPress, fall.longestPress}) {
        valid = valid.and_then([&] { return checkRange("collapse", value, 100); });
    }
    return valid;
}

Result<> checkHandOver(const RagdollDef& def, const HandOver& handOver) {
    for (const auto& [field, finite] : {std::pair("worldFromModel", isRigid(handOver.worldFromModel)),
                                        {"secondsEarlier", std::isfinite(handOver.secondsEarlier)},
                                        {"velocity", isFinite(handOver.velocity)},
                                        {"spin", isFinite(handOver.spin)},
                                        {"usualVelocity", isFinite(handOver.usualVelocity.value_or(Vec3(0)))}}) {
        if (!finite) {
            return notFinite(field);
        }
    }
    return checkPose(def, handOver.pose, "pose")
        .and_then([&] {
            return handOver.earlierPose.empty() ? Result<>() : checkPose(def, handOver.earlierPose, "earlierPose");
        })
        .and_then([&] { return checkPlane(def, "worldFromModel", handOver.worldFromModel.rotation); })
        .and_then([&] { return checkBlow(def, handOver.blow.value_or(Blow())); });
}

Result<> checkBlow(const RagdollDef& def, const Blow& blow) {
    if (blow.body < none || blow.body >= std::ssize(def.bodies)) {
        return fail("no-such-body", {.place = "blow",
                                     .cause = fmt::format("there is no body {}", blow.body),
                                     .remedy = fmt::format("Choose from 0 to {}, or none.", def.bodies.size() - 1)});
    }
    return isFinite(blow.impulse) && isFinite(blow.point.value_or(Vec3(0))) ? Result<>() : notFinite("blow");
}

Result<> checkPlane(const RagdollDef& def, const char* field, const Quat& worldFromModel) {
    const Vec3 normal = glm::abs(glm::normalize(worldFromModel) * axisZ);
    if (def.assembly.planar && glm::distance(normal, glm::round(normal)) > 1e-3F) {
        return fail("plane-askew", {.place = field,
                                    .cause = "the plane of a planar ragdoll does not lie across an axis of the world",
                                    .remedy = "Turn the model's Z along the world's X, Y or Z."});
    }
    return {};
}

Result<> checkPoint(const char* field, const Vec3& point) {
    return isFinite(point) ? Result<>() : notFinite(field);
}

Result<> checkFrame(const char* field, const Transform& frame) {
    return isRigid(frame) ? Result<>() : notFinite(field);
}

Result<> checkRange(const char* field, float value, float most) {
    if (std::isnan(value) || value < 0 || value > most) {
        return fail("bad-value", {.place = field,
                                  .cause = fmt::format("{} is not from 0 to {:g}", value, most),
                                  .remedy = "Correct the value."});
    }
    return {};
}

Result<> checkSize(const char* field, float size) {
    if (!std::isnormal(size) || size < 0) {
        return fail(
            "bad-value",
            {.place = field, .cause = fmt::format("{} is not a number above 0", size), .remedy = "Correct the value."});
    }
    return {};
}

Result<> checkBlast(const Blast& blast) {
    return checkSize("radius", blast.radius).and_then([&] { return checkPoint("center", blast.center); }).and_then([&] {
        return checkRange("speed", blast.speed);
    });
}

Result<> checkAnimation(const RagdollDef& def, std::span<const Transform> pose, const Transform& worldFromModel,
                        float seconds) {
    return checkFrame("worldFromModel", worldFromModel)
        .and_then([&] { return checkPlane(def, "worldFromModel", worldFromModel.rotation); })
        .and_then([&] { return checkRange("seconds", seconds); })
        .and_then([&] { return checkPose(def, pose, "pose"); });
}

Result<BodySet> findPart(const RagdollDef& def, std::string_view name) {
    const Assembly& assembly = def.assembly;
    if (name.empty()) {
        return BodySet{.end = int(def.bodies.size())};
    }
    if (const int chain = findChain(assembly, name); chain != none) {
        return BodySet{def.chains[chain], 0, name == assembly.bodies[0].name ? 1 : 0};
    }
    const auto joint = std::ranges::find(assembly.joints, name, &Joint::name);
    for (const int body :
         {findBody(assembly, name), joint == assembly.joints.end() ? none : findBody(assembly, joint->child)}) {
        if (body != none) {
            return BodySet{.first = body, .end = body + 1};
        }
    }
    std::vector<std::string> names;
    std::ranges::transform(assembly.chains, std::back_inserter(names), &Chain::name);
    std::ranges::transform(assembly.bodies, std::back_inserter(names), &Body::name);
    std::ranges::transform(assembly.joints, std::back_inserter(names), &Joint::name);
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return fail("no-such-chain", {.cause = fmt::format("there is no chain, body or joint \"{}\"", name),
                                  .remedy = suggestNames(std::string(name), names)});
}

Result<Severable> findSeverable(const RagdollDef& def, std::string_view name) {
    const Assembly& assembly = def.assembly;
    std::vector<std::string> names;
    std::ranges::transform(assembly.joints, std::back_inserter(names), &Joint::name);
    std::ranges::transform(assembly.extraJoints, std::back_inserter(names), &ExtraJoint::name);
    const int joints = int(assembly.joints.size());
    if (const int index = int(std::ranges::find(names, name) - names.begin()); index < std::ssize(names)) {
        return Severable{index < joints ? index : index - joints, index >= joints};
    }
    if (const int joint = findJointOfChild(assembly, name); joint != none) {
        return Severable{joint};
    }
    return fail("no-such-joint",
                {.cause = fmt::format("there is no joint \"{}\", nor a body of that name that hangs from one", name),
                 .remedy = suggestNames(std::string(name), names)});
}

Result<const Drive*> driveNamed(const Assembly& assembly, std::string_view name) {
    if (const Drive* found = findDrive(assembly, name)) {
        return found;
    }
    return fail("no-such-drive", {.cause = fmt::format("there is no drive \"{}\"", name),
                                  .remedy = suggestNames(std::string(name), driveNames(assembly))});
}

} // namespace ragsmith
