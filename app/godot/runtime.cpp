// The C interface in Godot's values. The add-on's scripts are its only callers.
#include "app/godot/runtime.h"

#include "core/c/values.h"

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace ragsmith::godot {
namespace {

using c::fromC;
using c::toC;

/// True, so that a script can tell it from the nil of a call that was refused.
bool must(RagsmithStatus status) {
    if (status != RagsmithOk) {
        throw std::runtime_error(ragsmithError());
    }
    return true;
}

RagsmithHandle handleOf(const Variant& value) {
    return RagsmithHandle(value.integer());
}

RagsmithFrame frameOf(const Variant& value) {
    return toC(rigidPart(value.matrix()));
}

/// For a call that takes a pointer. It lasts to the end of that statement.
template <class Value>
const Value* pointerTo(Value&& value) {
    return &value;
}

const RagsmithVec3* pointOf(const Variant& value, RagsmithVec3&& room = {}) {
    return &(room = toC(value.vector()));
}

/// Makes each item of an array.
auto listOf(const Variant& array, const auto& make) {
    std::vector<decltype(std::invoke(make, array))> list;
    std::ranges::transform(array.items(), std::back_inserter(list), make);
    return list;
}

std::vector<int32_t> indicesOf(const Variant& array) {
    return listOf(array, [](const Variant& item) { return int32_t(item.integer()); });
}

RagsmithMotion motionOf(const Variant& frame, const Variant& velocity, const Variant& spin) {
    return {frameOf(frame), toC(velocity.vector()), toC(spin.vector())};
}

RagsmithHandOver handOverOf(const Variant& seed, const Variant& velocity, const Variant& behaviours) {
    return {.size = sizeof(RagsmithHandOver),
            .seed = uint32_t(seed.integer()),
            .hasVelocity = !velocity.isNil(),
            .velocity = toC(velocity.isNil() ? Vec3(0) : velocity.vector()),
            .behaviours = uint32_t(behaviours.integer())};
}

Variant keep(Runtime& runtime, RagsmithHandle handle) {
    return *runtime.owned.insert(handle).first;
}

/// (type, scale, extents, points or heights): a box's half extents; a radius and a length; or columns and rows.
Variant createShape(Runtime& runtime, Arguments given) {
    const auto type = int32_t(given[0].integer());
    const Vec3 extents = given[2].vector();
    const bool field = type == RagsmithHeightField;
    const std::vector<float> heights = field ? given[3].numbers() : std::vector<float>();
    if (field && std::ssize(heights) != int64_t(extents.x) * int64_t(extents.y)) {
        throw std::invalid_argument("a height map's data is not of its size");
    }
    std::vector<RagsmithVec3> points;
    for (const Vec3& point : field ? std::vector<Vec3>() : given[3].vectors()) {
        points.push_back(toC(point));
    }
    const RagsmithShapeDef def{.size = sizeof def,
                               .type = type,
                               .halfExtents = toC(extents),
                               .radius = extents.x,
                               .length = extents.y,
                               .pointCount = int32_t(points.size()),
                               .points = points.data(),
                               .columns = field ? int32_t(extents.x) : 0,
                               .heights = heights.data(),
                               .rows = field ? int32_t(extents.y) : 0,
                               .scale = toC(given[1].vector())};
    RagsmithShape shape = 0;
    must(ragsmithCreateShape(&def, &shape));
    return keep(runtime, shape);
}

/// ({parts: [{shape, frame}], frame, mass, inertia, layers, friction})
Variant createCollider(Runtime& runtime, Arguments given) {
    const Variant& plan = given[0];
    const auto parts = listOf(plan["parts"], [](const Variant& part) {
        return RagsmithPart{handleOf(part["shape"]), frameOf(part["frame"])};
    });
    const float mass = plan["mass"].number();
    const RagsmithColliderDef def{.size = sizeof def,
                                  .partCount = int32_t(parts.size()),
                                  .parts = parts.data(),
                                  .motion = {frameOf(plan["frame"])},
                                  .mass = mass,
                                  .inertia = toC(plan["inertia"].vector()),
                                  .layers = uint32_t(plan["layers"].integer()),
                                  .hasMaterial = 1,
                                  .friction = plan["friction"].number(),
                                  .restitution = mass > 0 ? 0.0F : 1.0F};
    RagsmithCollider collider = 0;
    must(ragsmithCreateCollider(runtime.world, &def, &collider));
    return keep(runtime, collider);
}

/// (collider): [linear, angular], or nil if there is none.
Variant takeImpulse(Runtime& /*runtime*/, Arguments given) {
    RagsmithVec3 linear;
    RagsmithVec3 angular;
    must(ragsmithTakeImpulse(handleOf(given[0]), &linear, &angular));
    if (fromC(linear) == Vec3(0) && fromC(angular) == Vec3(0)) {
        return {};
    }
    Variant both = Variant::empty(Type::Array);
    both.append(fromC(linear));
    both.append(fromC(angular));
    return both;
}

/// (profile, names, parents, bind pose, mirrored): what there is to know of the rig, or {error}.
Variant createRig(Runtime& runtime, Arguments given) {
    const std::string profile = given[0].text();
    const auto names = listOf(given[1], &Variant::text);
    const auto parents = indicesOf(given[2]);
    const auto bindPose = listOf(given[3], frameOf);
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), &std::string::c_str);
    const RagsmithRigDef def{.size = sizeof def,
                             .boneCount = int32_t(std::min({names.size(), parents.size(), bindPose.size()})),
                             .profile = profile.c_str(),
                             .boneNames = pointers.data(),
                             .boneParents = parents.data(),
                             .bindPose = bindPose.data(),
                             .mirrored = int32_t(given[4].integer())};
    RagsmithRig rig = 0;
    if (ragsmithCreateRig(&def, &rig) != RagsmithOk) {
        return Variant::dictionary({{"error", ragsmithError()}});
    }
    RagsmithRigInfo info{.size = sizeof info};
    must(ragsmithGetRig(rig, &info));
    Variant bodies = Variant::empty(Type::Array);
    float mass = 0;
    for (int body = 0; body < info.bodyCount; ++body) {
        RagsmithBodyInfo each{.size = sizeof each};
        must(ragsmithGetBody(rig, body, &each));
        bodies.append(Variant::dictionary({{"name", each.name}, {"role", each.role}, {"bone", each.bone}}));
        mass += each.mass;
    }
    return Variant::dictionary({{"handle", keep(runtime, rig)},
                                {"bodies", bodies},
                                {"mass", mass},
                                {"swings", info.strandCount > 0},
                                {"warnings", info.warnings},
                                {"face_up_clip", info.faceUpClip},
                                {"face_down_clip", info.faceDownClip}});
}

/// (rig, behaviours): what it lacks for them, or "".
Variant lackFor(Runtime& /*runtime*/, Arguments given) {
    return ragsmithCanDo(handleOf(given[0]), uint32_t(given[1].integer())) == RagsmithOk ? "" : ragsmithError();
}

/// (rig, mask, parents, skeleton, model from skeleton), at the size that the skeleton has now.
Variant createRagdoll(Runtime& runtime, Arguments given) {
    Bones bones(indicesOf(given[2]));
    bones.read(given[3].object(), given[4].matrix());
    const RagsmithRagdollDef def{.size = sizeof def,
                                 .mask = uint32_t(given[1].integer()),
                                 .boneCount = bones.count(),
                                 .pose = bones.animated.data()};
    RagsmithRagdoll ragdoll = 0;
    must(ragsmithCreateRagdoll(runtime.world, handleOf(given[0]), &def, &ragdoll));
    runtime.bones.emplace(ragdoll, std::move(bones));
    return keep(runtime, ragdoll);
}

Variant destroy(Runtime& runtime, Arguments given) {
    runtime.bones.erase(handleOf(given[0]));
    return runtime.owned.erase(handleOf(given[0])) > 0 && must(ragsmithDestroy(handleOf(given[0])));
}

RagsmithState stateOf(const Variant& ragdoll) {
    RagsmithState state{.size = sizeof state};
    must(ragsmithGetState(handleOf(ragdoll), &state));
    return state;
}

/// (ragdoll)
Variant getState(Runtime& /*runtime*/, Arguments given) {
    const RagsmithState state = stateOf(given[0]);
    return Variant::dictionary({{"needs_poses", state.needsPoses != 0},
                                {"alive", state.alive != 0},
                                {"posture", state.posture},
                                {"stray", fromC(state.stray)},
                                {"scale", state.scale},
                                {"at_rest", state.atRest != 0},
                                {"velocity", fromC(state.velocity)},
                                {"low", fromC(state.low)},
                                {"high", fromC(state.high)},
                                {"top_speed", state.topSpeed}});
}

/// (ragdoll, body)
Variant getBodyState(Runtime& /*runtime*/, Arguments given) {
    RagsmithBodyState state{.size = sizeof state};
    must(ragsmithGetBodyState(handleOf(given[0]), int32_t(given[1].integer()), &state));
    return Variant::dictionary(
        {{"position", fromC(state.motion.frame.position)}, {"velocity", fromC(state.motion.velocity)}});
}

/// (ragdoll, model from skeleton, the two clips' first poses in each bone's parent)
Variant getUp(Runtime& runtime, Arguments given) {
    Bones& bones = runtime.bones.at(handleOf(given[0]));
    const auto startOf = [&](const Variant& locals) {
        return bones.framesOf(listOf(locals, &Variant::matrix), given[1].matrix());
    };
    RagsmithRising rising{.size = sizeof rising};
    must(ragsmithGetUp(handleOf(given[0]), startOf(given[2]).data(), startOf(given[3]).data(), bones.count(), &rising));
    return Variant::dictionary({{"face_up", rising.faceUp != 0}, {"place", toMatrix(fromC(rising.worldFromModel))}});
}

/// (ragdoll, origin, direction)
Variant castRay(Runtime& /*runtime*/, Arguments given) {
    RagsmithRayHit hit{.size = sizeof hit};
    must(ragsmithCastRay(handleOf(given[0]), pointOf(given[1]), pointOf(given[2]), &hit));
    return Variant::dictionary({{"body", hit.body},
                                {"position", fromC(hit.point)},
                                {"distance", hit.distance},
                                {"zone", hit.zone},
                                {"damage", hit.damage}});
}

/// (ragdoll): for each piece of its skin, {carriers, offsets}. An offset is a bone's transform in its carrier's.
Variant readPieces(Runtime& runtime, Arguments given) {
    const Bones& bones = runtime.bones.at(handleOf(given[0]));
    std::vector<int32_t> owners(bones.count());
    std::vector<RagsmithFrame> pose(bones.count());
    Variant pieces = Variant::empty(Type::Array);
    for (int piece = 0; piece < stateOf(given[0]).pieceCount; ++piece) {
        must(ragsmithReadPiece(handleOf(given[0]), piece, owners.data(), pose.data(), bones.count()));
        Variant carriers = Variant::empty(Type::Array);
        Variant offsets = Variant::empty(Type::Array);
        for (int bone = 0; bone < bones.count(); ++bone) {
            carriers.append(owners[bone]);
            offsets.append(bones.offset(pose, bone, owners[bone]));
        }
        pieces.append(Variant::dictionary({{"carriers", carriers}, {"offsets", offsets}}));
    }
    return pieces;
}

/// (ragdoll): nil if there is none.
Variant nextEvent(Runtime& /*runtime*/, Arguments given) {
    RagsmithEvent event{.size = sizeof event};
    must(ragsmithNextEvent(handleOf(given[0]), &event));
    return event.type == RagsmithNoEvent ? Variant()
                                         : Variant::dictionary({{"type", event.type},
                                                                {"body", event.body},
                                                                {"other", event.other},
                                                                {"position", fromC(event.point)},
                                                                {"normal", fromC(event.normal)},
                                                                {"speed", event.speed},
                                                                {"impulse", event.impulse}});
}

/// (ragdoll)
Variant outline(Runtime& /*runtime*/, Arguments given) {
    int32_t count = 0;
    must(ragsmithOutline(handleOf(given[0]), nullptr, 0, &count));
    std::vector<RagsmithVec3> ends(count);
    must(ragsmithOutline(handleOf(given[0]), ends.data(), count, &count));
    Variant lines = Variant::empty(Type::PackedVector3Array);
    std::ranges::for_each(ends, [&](const RagsmithVec3& end) { lines.append(fromC(end)); });
    return lines;
}

/// (ragdoll, skeleton, model from skeleton)
Variant readSkeleton(Runtime& runtime, Arguments given) {
    runtime.bones.at(handleOf(given[0])).read(given[1].object(), given[2].matrix());
    return true;
}

/// (ragdoll, world from model, seconds), with the pose that was read last.
Variant animate(Runtime& runtime, Arguments given) {
    const Bones& bones = runtime.bones.at(handleOf(given[0]));
    return must(ragsmithAnimate(handleOf(given[0]), bones.animated.data(), bones.count(), pointerTo(frameOf(given[1])),
                                given[2].number()));
}

/// (ragdoll, skeleton, skeleton from world, share)
Variant writeSkeleton(Runtime& runtime, Arguments given) {
    runtime.bones.at(handleOf(given[0])).write(given[1].object(), given[2].matrix(), given[3].number());
    return true;
}

/// (ragdoll, control or nil to die, seed, velocity or nil, behaviours)
Variant activate(Runtime& /*runtime*/, Arguments given) {
    const RagsmithHandOver handOver = handOverOf(given[2], given[3], given[4]);
    return must(given[1].isNil() ? ragsmithDie(handleOf(given[0]), &handOver)
                                 : ragsmithActivate(handleOf(given[0]), int32_t(given[1].integer()), &handOver));
}

// Each of the short ones takes the arguments of its C function.
constexpr std::array all{
    Method{"create_shape", createShape},
    Method{"create_collider", createCollider},
    Method{"create_rig", createRig},
    Method{"create_ragdoll", createRagdoll},
    Method{"lack_for", lackFor},
    Method{"destroy", destroy},
    Method{"take_impulse", takeImpulse},
    Method{"get_state", getState},
    Method{"get_body_state", getBodyState},
    Method{"get_up", getUp},
    Method{"cast_ray", castRay},
    Method{"read_pieces", readPieces},
    Method{"next_event", nextEvent},
    Method{"outline", outline},
    Method{"read_skeleton", readSkeleton},
    Method{"animate", animate},
    Method{"write_skeleton", writeSkeleton},
    Method{"activate", activate},
    Method{"fetch_pose",
           [](Runtime& runtime, Arguments given) -> Variant {
               return must(runtime.bones.at(handleOf(given[0])).fetch(handleOf(given[0]), given[1].integer() != 0));
           }},
    Method{"changes_pose", [](Runtime&, Arguments given) -> Variant { return stateOf(given[0]).changesPose != 0; }},
    Method{"handle_count", [](Runtime&, Arguments) -> Variant { return ragsmithHandleCount(); }},
    Method{"step",
           [](Runtime& runtime, Arguments given) -> Variant {
               return must(ragsmithStep(runtime.world, given[0].number()));
           }},
    Method{"set_gravity",
           [](Runtime& runtime, Arguments given) -> Variant {
               return must(ragsmithSetGravity(runtime.world, pointOf(given[0])));
           }},
    Method{"move_collider",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithMoveCollider(handleOf(given[0]), pointerTo(motionOf(given[1], given[2], given[3]))));
           }},
    Method{"reset", [](Runtime&, Arguments given) -> Variant { return must(ragsmithReset(handleOf(given[0]))); }},
    Method{"hit",
           [](Runtime&, Arguments given) -> Variant {
               return must(
                   ragsmithHit(handleOf(given[0]), int32_t(given[1].integer()), pointOf(given[2]), pointOf(given[3])));
           }},
    Method{"blast",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithBlast(handleOf(given[0]), pointOf(given[1]), given[2].number(), given[3].number()));
           }},
    Method{
        "push",
        [](Runtime&, Arguments given) -> Variant { return must(ragsmithPush(handleOf(given[0]), pointOf(given[1]))); }},
    Method{"set_behaviours",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithSetBehaviours(handleOf(given[0]), uint32_t(given[1].integer())));
           }},
    Method{"set_control",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithSetControl(handleOf(given[0]), given[1].text().c_str(), int32_t(given[2].integer()),
                                              given[3].number(), given[4].number()));
           }},
    Method{"set_drive",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithSetDrive(handleOf(given[0]), given[1].text().c_str(), given[2].text().c_str()));
           }},
    Method{"reach",
           [](Runtime&, Arguments given) -> Variant {
               return must(
                   ragsmithReach(handleOf(given[0]), given[1].text().c_str(), pointOf(given[2]), given[3].number()));
           }},
    Method{"release",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithRelease(handleOf(given[0]), int32_t(given[1].integer())));
           }},
    Method{"sever",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithSever(handleOf(given[0]), given[1].text().c_str()));
           }},
    Method{"teleport",
           [](Runtime&, Arguments given) -> Variant {
               return must(ragsmithTeleport(handleOf(given[0]), pointerTo(frameOf(given[1]))));
           }},
};

} // namespace

Runtime::Runtime() {
    ragsmithCreateWorld(nullptr, &world);
}

Runtime::~Runtime() {
    std::ranges::for_each(owned, ragsmithDestroy);
    ragsmithDestroy(world);
}

const Variant& Arguments::operator[](size_t index) const {
    if (index >= all.size()) {
        throw std::invalid_argument("there are too few arguments");
    }
    return *static_cast<const Variant*>(all[index]);
}

std::span<const Method> methods() {
    return all;
}

} // namespace ragsmith::godot
