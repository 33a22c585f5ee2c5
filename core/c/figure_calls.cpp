// The C functions of a ragdoll. Each checks what it is given, and leaves the work to `Figure`.
#include "core/c/figure.h"
#include "core/geometry/bullet_math.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <fmt/format.h>

using namespace ragsmith;
using namespace ragsmith::c;

namespace {

RagsmithStatus with(RagsmithRagdoll ragdoll, const auto& call) {
    return guarded([&] { call(*find<Figure>(ragdoll)); });
}

Control readControl(int32_t control) {
    switch (control) {
    case RagsmithLimp:
        return Control::Limp;
    case RagsmithPowered:
        return Control::Powered;
    case RagsmithAnimated:
        return Control::Animated;
    default:
        refuseValue("control", fmt::format("there is no control {}", control));
    }
}

} // namespace

RagsmithStatus ragsmithCreateRagdoll(RagsmithWorld world, RagsmithRig rig, const RagsmithRagdollDef* def,
                                     RagsmithRagdoll* ragdoll) {
    return guarded([&] {
        RagsmithRagdoll& made = need(ragdoll, "ragdoll");
        const auto home = find<World>(world);
        const auto bound = find<Rig>(rig);
        const RagsmithRagdollDef given = readSized(def, "def");
        float scale = given.scale == 0 ? 1 : given.scale;
        if (given.scale == 0 && given.pose) {
            Pose pose;
            bound->readPose(given.pose, given.boneCount, "pose", home->unitsPerMetre(), pose);
            scale = bound->sizeOf(pose);
        }
        made = enrol(std::make_shared<Figure>(home, bound, scale, layersOrAll(given.mask)));
    });
}

RagsmithStatus ragsmithAnimate(RagsmithRagdoll ragdoll, const RagsmithFrame* pose, int32_t boneCount,
                               const RagsmithFrame* worldFromModel, float seconds) {
    return with(ragdoll, [&](Figure& figure) {
        figure.animate(pose, boneCount, readFrame(worldFromModel, "worldFromModel"), seconds);
    });
}

RagsmithStatus ragsmithReadPose(RagsmithRagdoll ragdoll, RagsmithFrame* pose, int32_t boneCount) {
    return with(ragdoll, [&](Figure& figure) { figure.rig().writePose(figure.drawnPose(), pose, boneCount); });
}

RagsmithStatus ragsmithActivate(RagsmithRagdoll ragdoll, int32_t control, const RagsmithHandOver* handOver) {
    return with(ragdoll,
                [&](Figure& figure) { figure.activate(readControl(control), readSized(handOver, "handOver")); });
}

RagsmithStatus ragsmithDie(RagsmithRagdoll ragdoll, const RagsmithHandOver* handOver) {
    return with(ragdoll, [&](Figure& figure) { figure.die(readSized(handOver, "handOver")); });
}

RagsmithStatus ragsmithReset(RagsmithRagdoll ragdoll) {
    return with(ragdoll, [](Figure& figure) { figure.reset(); });
}

RagsmithStatus ragsmithHit(RagsmithRagdoll ragdoll, int32_t body, const RagsmithVec3* point,
                           const RagsmithVec3* impulse) {
    return with(ragdoll, [&](Figure& figure) {
        figure.hit({readPoint(impulse, "impulse"), body, point ? std::optional(fromC(*point)) : std::nullopt});
    });
}

RagsmithStatus ragsmithBlast(RagsmithRagdoll ragdoll, const RagsmithVec3* center, float speed, float radius) {
    return with(ragdoll, [&](Figure& figure) { figure.blast({readPoint(center, "center"), speed, radius}); });
}

RagsmithStatus ragsmithPush(RagsmithRagdoll ragdoll, const RagsmithVec3* velocity) {
    return with(ragdoll, [&](Figure& figure) { figure.push(readPoint(velocity, "velocity")); });
}

RagsmithStatus ragsmithSetBehaviours(RagsmithRagdoll ragdoll, uint32_t behaviours) {
    return with(ragdoll, [&](Figure& figure) { figure.setBehaviours(behaviours); });
}

RagsmithStatus ragsmithSetControl(RagsmithRagdoll ragdoll, const char* part, int32_t control, float weight,
                                  float fadeSeconds) {
    return with(ragdoll, [&](Figure& figure) {
        must(figure.livingRagdoll().setControl(part ? part : "", readControl(control), weight, fadeSeconds));
    });
}

RagsmithStatus ragsmithSetDrive(RagsmithRagdoll ragdoll, const char* part, const char* drive) {
    return with(ragdoll, [&](Figure& figure) {
        must(figure.livingRagdoll().setDrive(part ? part : "", &need(drive, "drive")));
    });
}

RagsmithStatus ragsmithReach(RagsmithRagdoll ragdoll, const char* chain, const RagsmithVec3* target, float weight) {
    return with(ragdoll,
                [&](Figure& figure) { figure.reach(&need(chain, "chain"), readPoint(target, "target"), weight); });
}

RagsmithStatus ragsmithRelease(RagsmithRagdoll ragdoll, int32_t body) {
    return with(ragdoll, [&](Figure& figure) {
        const int joint = figure.rig().def()->bodies[figure.rig().checkedBody(body)].joint;
        Ragdoll& active = figure.activeRagdoll();
        joint == none ? active.drop(body) : active.constraint(joint).setEnabled(false);
        active.rigidBody(body).activate();
    });
}

RagsmithStatus ragsmithSever(RagsmithRagdoll ragdoll, const char* name) {
    return with(ragdoll, [&](Figure& figure) { must(figure.activeRagdoll().sever(&need(name, "name"))); });
}

RagsmithStatus ragsmithReadPiece(RagsmithRagdoll ragdoll, int32_t piece, int32_t* carriers, RagsmithFrame* pose,
                                 int32_t boneCount) {
    return with(ragdoll, [&](Figure& figure) { figure.readPiece(piece, carriers, pose, boneCount); });
}

RagsmithStatus ragsmithTeleport(RagsmithRagdoll ragdoll, const RagsmithFrame* newFromOld) {
    return with(ragdoll, [&](Figure& figure) { figure.teleport(readFrame(newFromOld, "newFromOld")); });
}

RagsmithStatus ragsmithGetUp(RagsmithRagdoll ragdoll, const RagsmithFrame* faceUpStart,
                             const RagsmithFrame* faceDownStart, int32_t boneCount, RagsmithRising* rising) {
    return with(ragdoll, [&](Figure& figure) {
        writeSized(rising, "rising", [&] { return figure.getUp(faceUpStart, faceDownStart, boneCount); });
    });
}

RagsmithStatus ragsmithCastRay(RagsmithRagdoll ragdoll, const RagsmithVec3* origin, const RagsmithVec3* direction,
                               RagsmithRayHit* hit) {
    return with(ragdoll, [&](Figure& figure) {
        writeSized(hit, "hit", [&] {
            const RayHit met = figure.castRay(readPoint(origin, "origin"), readPoint(direction, "direction"));
            return RagsmithRayHit{.body = met.body,
                                  .point = toC(met.point),
                                  .distance = met.distance,
                                  .zone = met.body == none ? "" : figure.rig().def()->bodies[met.body].zone.c_str(),
                                  .damage = met.damage};
        });
    });
}

RagsmithStatus ragsmithGetState(RagsmithRagdoll ragdoll, RagsmithState* state) {
    return with(ragdoll, [&](Figure& figure) { writeSized(state, "state", [&] { return figure.state(); }); });
}

RagsmithStatus ragsmithGetBodyState(RagsmithRagdoll ragdoll, int32_t body, RagsmithBodyState* state) {
    return with(ragdoll, [&](Figure& figure) {
        Ragdoll& active = figure.activeRagdoll();
        const btRigidBody& moving = active.rigidBody(figure.rig().checkedBody(body));
        writeSized(state, "state", [&] {
            return RagsmithBodyState{.motion = {toC(fromBullet(moving.getWorldTransform())),
                                                toC(fromBullet(moving.getLinearVelocity())),
                                                toC(fromBullet(moving.getAngularVelocity()))},
                                     .animated = active.isAnimated(body),
                                     .tone = active.tone(body)};
        });
    });
}

RagsmithStatus ragsmithNextEvent(RagsmithRagdoll ragdoll, RagsmithEvent* event) {
    return with(ragdoll, [&](Figure& figure) { writeSized(event, "event", [&] { return figure.nextEvent(); }); });
}

RagsmithStatus ragsmithOutline(RagsmithRagdoll ragdoll, RagsmithVec3* ends, int32_t capacity, int32_t* count) {
    return with(ragdoll, [&](Figure& figure) {
        const std::span<RagsmithVec3> room = listOf(ends, capacity, "ends");
        const std::vector<Vec3> outline = figure.outline();
        need(count, "count") = int32_t(outline.size());
        for (size_t end = 0; end < std::min(room.size(), outline.size()); ++end) {
            room[end] = toC(outline[end]);
        }
    });
}
