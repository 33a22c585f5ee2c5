#pragma once

#include "core/model/field_table.h"
#include "core/model/profile_io.h"
#include "core/model/words.h"

#include <algorithm>
#include <array>

// The profile format, written once for both directions. `io` is the reader or the writer of one JSON object:
//   required(key, value)            must be there
//   expected(key, value)            always written; the default if it is missing
//   optional(key, value, fallback)  written only where it differs from the fallback
//   kind(key, variant, names)       picks the alternative whose fields follow
// schemas/profile.schema.json says the same, and a test holds the two together.
namespace ragsmith::json {

struct Format {
    const char* noun;
    const char* name;
    int version;

    /// Those that a file may name in "requires", and for writing, whether it uses each.
    std::vector<std::pair<std::string_view, bool>> features{};
};

inline const auto& namesOf(Axis /*tag*/) {
    return axisNames;
}
inline const auto& namesOf(Detail /*tag*/) {
    return detailNames;
}
inline const auto& namesOf(PropMode /*tag*/) {
    return propModeNames;
}
inline const auto& namesOf(ChainKind /*tag*/) {
    return chainKindNames;
}
inline const auto& namesOf(Quality /*tag*/) {
    return qualityNames;
}
inline const auto& namesOf(FollowMode /*tag*/) {
    return followModeNames;
}
inline const auto& namesOf(ShapeUse /*tag*/) {
    return shapeUseNames;
}
inline const auto& namesOf(ExtraJointType /*tag*/) {
    return extraJointTypeNames;
}
inline const auto& namesOf(Control /*tag*/) {
    return controlNames;
}
inline const auto& namesOf(Behaviour /*tag*/) {
    return behaviourNames;
}

void fields(auto& io, Transform& frame) {
    io.required("position", frame.position);
    io.required("rotation", frame.rotation);
}

void fields(auto& io, BoneRef& bone) {
    io.required("bone", bone.name);
    io.optional("bone_path", bone.path);
}

void fields(auto& io, Capsule& capsule) {
    io.required("a", capsule.a);
    io.required("b", capsule.b);
    io.required("radius", capsule.radius);
}

void fields(auto& io, Sphere& sphere) {
    io.required("center", sphere.center);
    io.required("radius", sphere.radius);
}

void fields(auto& io, Box& box) {
    io.required("center", box.center);
    io.required("rotation", box.rotation);
    io.required("half_extents", box.halfExtents);
}

void fields(auto& io, Hull& hull) {
    io.required("points", hull.points);
}

void fields(auto& io, Shape& shape) {
    io.kind("type", shape, shapeTypeNames);
    std::visit(
        [&](auto& held) {
            fields(io, held);
            io.optional("use", held.use);
        },
        shape);
}

template <class Item>
void optionalFields(auto& io, Item& item) {
    const Item usual;
    forEachField<Item>([&](const auto& field) {
        if (field.optional) {
            io.optional(field.key, item.*field.member, usual.*field.member);
        }
    });
}

void fields(auto& io, Body& body) {
    io.required("name", body.name);
    fields(io, body.bone);
    io.expected("role", body.role);
    io.required("mass", body.mass);
    io.required("bind", body.bind);
    io.required("shapes", body.shapes);
    optionalFields(io, body);
}

void fields(auto& io, Joint& joint) {
    io.required("name", joint.name);
    io.kind("type", joint.limit, jointTypeNames);
    io.required("parent", joint.parent);
    io.required("child", joint.child);
    io.required("parent_frame", joint.parentFrame);
    io.required("child_frame", joint.childFrame);
    if (auto* hinge = std::get_if<HingeLimit>(&joint.limit)) {
        io.required("angle_deg", hinge->angleDeg);
    } else if (auto* cone = std::get_if<SwingTwistLimit>(&joint.limit)) {
        io.required("swing_deg", cone->swingDeg);
        io.required("twist_deg", cone->twistDeg);
    }
    optionalFields(io, joint);
}

void fields(auto& io, ExtraJoint& joint) {
    io.required("name", joint.name);
    io.required("type", joint.type);
    io.required("first", joint.first);
    io.required("second", joint.second);
    io.expected("first_point", joint.firstPoint);
    io.expected("second_point", joint.secondPoint);
    io.optional("length", joint.length);
}

void fields(auto& io, StrandLink& link) {
    fields(io, link.bone);
    io.required("bind", link.bind);
    io.required("tip", link.tip);
    io.expected("radius", link.radius);
}

void fields(auto& io, Strand& strand) {
    io.required("name", strand.name);
    optionalFields(io, strand);
    io.required("links", strand.links);
}

void fields(auto& io, Follower& follower) {
    fields(io, follower.bone);
    io.required("body", follower.body);
    io.required("mode", follower.mode);
    io.optional("share", follower.share, Follower().share);
}

void fields(auto& io, Chain& chain) {
    io.required("name", chain.name);
    io.required("bodies", chain.bodies);
    io.optional("control", chain.control);
    io.optional("weight", chain.weight, Chain().weight);
    io.optional("drive", chain.drive);
    io.optional("let_go", chain.letGo);
}

void fields(auto& io, Drive& drive) {
    io.required("name", drive.name);
    io.required("hertz", drive.hertz);
    io.expected("damping_ratio", drive.dampingRatio);
    io.required("strength", drive.strength);
}

void fields(auto& io, Reactions& reactions) {
    const Reactions usual;
    io.optional("drive", reactions.drive, usual.drive);
    io.optional("let_go", reactions.letGo);
    io.optional("drop_seconds", reactions.dropSeconds, usual.dropSeconds);
    io.optional("stun", reactions.stun, usual.stun);
    io.optional("stun_spread", reactions.stunSpread, usual.stunSpread);
    io.optional("recovery_seconds", reactions.recoverySeconds, usual.recoverySeconds);
    io.optional("flinch", reactions.flinch, usual.flinch);
    io.optional("flinch_seconds", reactions.flinchSeconds, usual.flinchSeconds);
    io.optional("flinch_reverse", reactions.flinchReverse, usual.flinchReverse);
    io.optional("face_up_clip", reactions.faceUpClip);
    io.optional("face_down_clip", reactions.faceDownClip);
    io.optional("get_up_seconds", reactions.getUpSeconds, usual.getUpSeconds);
    io.optional("stagger_steps", reactions.staggerSteps, usual.staggerSteps);
    io.optional("assist", reactions.assist, usual.assist);
    io.optional("catch_strength", reactions.catchStrength, usual.catchStrength);
    io.optional("guard_strength", reactions.guardStrength, usual.guardStrength);
    io.optional("windmill_hertz", reactions.windmillHertz, usual.windmillHertz);
    io.optional("writhe_strength", reactions.writheStrength, usual.writheStrength);
    io.optional("writhe_seconds", reactions.writheSeconds, usual.writheSeconds);
}

void fields(auto& io, Assembly& assembly) {
    io.required("bodies", assembly.bodies);
    io.expected("joints", assembly.joints);
    io.expected("no_collide", assembly.noCollide);
    io.optional("followers", assembly.followers);
    io.optional("chains", assembly.chains);
    io.optional("drives", assembly.drives);
    io.optional("reactions", assembly.reactions);
    io.optional("bounds_padding", assembly.boundsPadding);
    const Assembly usual;
    io.optional("sleeping", assembly.sleeping, usual.sleeping);
    io.optional("continuous_collision", assembly.continuousCollision, usual.continuousCollision);
    io.optional("quality", assembly.quality, usual.quality);
    io.optional("planar", assembly.planar);
    io.optional("faces_left", assembly.facesLeft);
    io.optional("plan", assembly.plan);
    io.optional("straight_leg_deg", assembly.straightLegDeg);
    io.optional("splits_deg", assembly.splitsDeg);
    io.optional("extra_joints", assembly.extraJoints);
    io.optional("strands", assembly.strands);
}

void fields(auto& io, ClipFrame& frame) {
    io.required("clip", frame.clip);
    io.expected("time", frame.time);
}

void fields(auto& io, PropFile& prop) {
    io.required("file", prop.file);
    io.required("bone", prop.bone);
}

void fields(auto& io, Source& source) {
    io.required("file", source.file);
    io.expected("excluded_meshes", source.excludedMeshes);
    io.expected("model_from_file", source.modelFromFile);
    io.optional("up", source.placement.up);
    io.optional("forward", source.placement.forward);
    io.optional("height", source.placement.height);
    io.optional("floor", source.placement.floor);
    io.optional("reference_pose", source.referencePose);
    io.optional("clip_files", source.clipFiles);
    io.optional("prop_files", source.propFiles);
    io.optional("skins", source.skins);
    io.optional("included_meshes", source.includedMeshes);
}

void fields(auto& io, FitChoices& fit) {
    io.optional("detail", fit.detail, FitChoices().detail);
    io.optional("mass", fit.mass);
    io.optional("hulls", fit.hulls);
    io.optional("capsules", fit.capsules);
    io.optional("roles", fit.roles);
    io.optional("props", fit.props);
    io.optional("added_bones", fit.addedBones);
    io.optional("removed_bones", fit.removedBones);
    io.optional("root_bone", fit.rootBone);
    io.optional("plan", fit.plan);
    io.optional("chains", fit.chains);
    io.optional("confirmed", fit.confirmed);
}

void fields(auto& io, CheckChoices& check) {
    io.optional("thresholds", check.thresholds);
    io.optional("ignore", check.ignored);
}

void fields(auto& io, Profile& profile) {
    const auto gripped = [](const Body& body) { return body.grip != Transform(); };
    const auto queried = [](const Body& body) { return std::ranges::count(body.shapes, ShapeUse::Queries, useOf) > 0; };
    io.header({"profile",
               "ragsmith-profile",
               profileVersion,
               {{"planar", profile.planar},
                {"two_joint_limits", profile.straightLegDeg || profile.splitsDeg},
                {"grips", std::ranges::any_of(profile.bodies, gripped)},
                {"query_shapes", std::ranges::any_of(profile.bodies, queried)},
                {"extra_joints", !profile.extraJoints.empty()},
                {"strands", !profile.strands.empty()}}});
    io.required("source", profile.source);
    io.optional("fit", profile.fit);
    io.optional("check", profile.check);
    fields(io, static_cast<Assembly&>(profile));
    io.verbatim("takes", profile.takes);
    io.verbatim("orphans", profile.orphans);
    io.optional("auto", profile.automatic);
}

/// Where an object keeps the fields that it does not know. Null if they go to the object that holds it.
template <class Object>
UnknownFields* unknownFieldsOf(Object& object) {
    if constexpr (std::is_same_v<Object, Shape>) {
        return std::visit([](auto& held) { return &held.unknown; }, object);
    } else if constexpr (requires { object.unknown; }) {
        return &object.unknown;
    } else {
        return nullptr;
    }
}

} // namespace ragsmith::json
