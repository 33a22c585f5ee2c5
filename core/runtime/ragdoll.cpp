#include "core/runtime/ragdoll.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/geometry/extent.h"
#include "core/runtime/behaviour/physique.h"
#include "core/runtime/bullet/blows.h"
#include "core/runtime/bullet/body_shape.h"
#include "core/runtime/bullet/drawing_time.h"
#include "core/runtime/bullet/world_watch.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/parting.h"
#include "core/runtime/rig/pose_map.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float letGoSeconds = 0.4F; ///< In which a limb leaves an extra joint that is cut, at a human's size.

Result<> checkActive(const Ragdoll& ragdoll) {
    if (!ragdoll.active()) {
        return fail("not-active",
                    {.cause = "the ragdoll is not active", .remedy = "Activate it, with the blow in the hand-over."});
    }
    return {};
}

std::shared_ptr<const RagdollDef> atSize(std::shared_ptr<const RagdollDef> def, const RagdollOptions& options) {
    if (options.scale == 1 && options.unitsPerMetre == 1) {
        return def;
    }
    auto sized = std::make_shared<RagdollDef>(resized(*def, options.scale, options.unitsPerMetre));
    buildShapes(*sized);
    return sized;
}

/// Of a planar figure: the skeleton's root, if it has no body, and all that only rides on it, such as a shadow.
std::vector<int> findGroundBones(const RagdollDef& def) {
    if (!def.assembly.planar) {
        return {};
    }
    std::vector<bool> leadsToBody(def.skeleton.size());
    for (const BodyDef& body : def.bodies) {
        for (int bone = body.bone; bone != none; bone = def.skeleton[bone].parent) {
            leadsToBody[bone] = true;
        }
    }
    std::vector<int> ground;
    for (const BoneDef& bone : def.bones) {
        const bool rides = !leadsToBody[bone.bone] && std::ranges::count(ground, bone.carrier) > 0;
        if (bone.body == none && (def.skeleton[bone.bone].parent == none || rides)) {
            ground.push_back(bone.bone);
        }
    }
    return ground;
}

} // namespace

struct Ragdoll::State {
    State(std::shared_ptr<const RagdollDef> shared, const RagdollOptions& chosen)
        : bound(std::move(shared)),
          options(chosen),
          puppet(atSize(bound, options), options.userData),
          watch(puppet, options.collapse),
          poseMap(puppet.def()),
          pose(bound->bones.size()),
          lastDrawn(pose),
          bodyFrames(bound->bodies.size()),
          groundBones(findGroundBones(*bound)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { leave(); }

    void leave() {
        if (worldWatch) {
            watch.nerves().letGo();
            worldWatch->remove(watch);
            puppet.leave(worldWatch->world());
            worldWatch.reset();
        }
    }

    float worldPerModel() const { return options.scale * options.unitsPerMetre; }

    void anchor(std::span<const Transform> animated, const Transform& worldFromModel) {
        std::ranges::transform(animated, pose.begin(),
                               [&](const Transform& frame) { return scaled(frame, worldPerModel()); });
        modelRotation = glm::normalize(worldFromModel.rotation);
        animatedRoot = scaled(worldFromModel, 1) * pose[bound->bodies[0].bone];
        poseMap.anchor(pose);
    }

    /// Where a planar character's animation has flipped since the last pose: the half turn that takes it there.
    std::optional<Transform> flipTo(std::span<const Transform> animated, const Transform& worldFromModel) const {
        if (!bound->assembly.planar) {
            return {};
        }
        const Transform place = scaled(worldFromModel, 1);
        const Transform root = place * scaled(animated[bound->bodies[0].bone], worldPerModel());
        if (glm::dot(root.rotation * axisZ, animatedRoot.rotation * axisZ) > -0.5F) {
            return {};
        }
        const Quat turn = place.rotation * planarFlip * glm::conjugate(place.rotation);
        const Vec3 pivot = (root.position + animatedRoot.position) / 2.0F;
        return Transform{pivot - turn * pivot, turn};
    }

    void move(const Transform& newFromOld) {
        modelRotation = glm::normalize(newFromOld.rotation * modelRotation);
        animatedRoot = newFromOld * animatedRoot;
        for (const auto& body : puppet.bodies) {
            body->move(newFromOld);
            body->enterPlane(modelRotation);
            body->activate();
        }
        watch.move(newFromOld);
    }

    /// Until its first step, a ragdoll is drawn as it was handed over.
    void findDrawnFrames() {
        const float offset = worldWatch && watch.hasStepped() ? drawingOffset(worldWatch->world()) : 0;
        for (int body = 0; body < std::ssize(bodyFrames); ++body) {
            bodyFrames[body] = puppet.bodyFrameAfter(body, offset);
        }
        watch.nerves().blend(bodyFrames);
    }

    /// They slide along with the root body, and neither turn nor sink with it.
    void placeGroundBones(std::span<Transform> drawn) const {
        if (groundBones.empty()) {
            return;
        }
        const Vec3 up = modelRotation * axisY;
        const Vec3 travel = bodyFrames[0].position - animatedRoot.position;
        const Transform worldFromModel =
            Transform{travel - up * glm::dot(travel, up)} * animatedRoot * inverse(pose[bound->bodies[0].bone]);
        std::ranges::for_each(groundBones, [&](int bone) { drawn[bone] = worldFromModel * pose[bone]; });
    }

    void followBreaks() {
        for (int joint = 0; joint < std::ssize(puppet.joints); ++joint) {
            if (puppet.joints[joint]->isEnabled() && poseMap.isBroken(joint)) { // The game has enabled it again.
                mend();
                joint = -1;
            } else if (!puppet.joints[joint]->isEnabled() && !poseMap.isBroken(joint)) {
                poseMap.breakJoint(joint, lastDrawn);
                parting.part(joint, lastDrawn, worldPerModel());
            }
        }
    }

    void fadeHolds(float seconds) {
        const auto isDropped = [&](int body) {
            return body != 0 && bound->bodies[body].joint == none && !puppet.bodies[body]->joint->isEnabled();
        };
        for (size_t tie = 0; tie < holds.size(); ++tie) {
            const bool over = puppet.ties[tie]->cut || std::ranges::any_of(bound->extraJoints[tie].bodies, isDropped);
            holds[tie] = over ? std::max(0.0F, holds[tie] - seconds / (letGoSeconds * bound->scale.time())) : 1;
        }
    }

    void mend() {
        poseMap.mend();
        parting.mend();
        std::ranges::fill(holds, 1.0F);
    }

    void stun(int body, float impulse) {
        watch.muscles().stun(body, impulse);
        watch.nerves().noteBlow(impulse / bound->bodies[0].limb.mass);
    }

    /// Calls `change` for each body of the part, if the ragdoll lives.
    Result<> changePart(std::string_view part, const auto& change) {
        return findPart(*bound, part).map([&](const BodySet& found) {
            if (watch.muscles().alive()) {
                found.forEachBody(change);
                watch.nerves().steer();
            }
        });
    }

    std::shared_ptr<const RagdollDef> bound;
    RagdollOptions options;
    Puppet puppet;
    PuppetWatch watch;
    PoseMap poseMap;
    Pose pose;      ///< The animation's last, in model space but in the world's unit.
    Pose lastDrawn; ///< In the world's unit, and any space.
    Parting parting{*bound};
    std::vector<float> holds = std::vector(bound->extraJoints.size(), 1.0F);
    std::vector<Transform> bodyFrames;
    std::vector<int> groundBones;
    Quat modelRotation = noRotation;
    Transform animatedRoot;                 ///< In the world.
    std::shared_ptr<WorldWatch> worldWatch; ///< Set while active.
};

Result<> canDo(const RagdollDef& def, Behaviour behaviour) {
    return Physique(def).allows(behaviour);
}

Result<Ragdoll> Ragdoll::create(std::shared_ptr<const RagdollDef> def, const RagdollOptions& options) {
    if (!def) {
        return fail("no-definition", {.cause = "there is no definition", .remedy = "Make one with bindRagdoll."});
    }
    return checkOptions(options).map([&] { return Ragdoll(std::make_unique<State>(std::move(def), options)); });
}

Ragdoll::Ragdoll(std::unique_ptr<State> state) : state_(std::move(state)) {}
Ragdoll::Ragdoll(Ragdoll&&) noexcept = default;
Ragdoll& Ragdoll::operator=(Ragdoll&&) noexcept = default;
Ragdoll::~Ragdoll() = default;

Result<> Ragdoll::activate(btDiscreteDynamicsWorld& world, const HandOver& handOver) {
    State& state = *state_;
    if (Result<> valid = checkHandOver(*state.bound, handOver); !valid) {
        return valid;
    }
    state.leave();
    state.mend();
    state.anchor(handOver.pose, handOver.worldFromModel);
    state.lastDrawn = state.pose;
    state.puppet.takeOver(handOver, state.worldPerModel());

    state.worldWatch = WorldWatch::of(world);
    state.puppet.enter(world, state.options.collisionGroup, state.options.collisionMask,
                       handOver.control != Control::Limp);
    state.watch.begin(world, handOver);
    state.worldWatch->add(state.watch);
    return handOver.blow ? strike(*handOver.blow) : Result<>();
}

void Ragdoll::deactivate() {
    if (state_) {
        state_->leave();
    }
}

bool Ragdoll::active() const {
    return state_ && state_->worldWatch;
}

Result<> Ragdoll::strike(const Blow& blow) {
    return checkActive(*this).and_then([&] { return checkBlow(*state_->bound, blow); }).map([&] {
        applyBlow(state_->puppet, blow);
        const int chest = std::max(0, findRole(*state_->bound, "chest"));
        state_->stun(blow.body == none ? chest : blow.body, glm::length(blow.impulse));
    });
}

Vec3 Blast::velocityAt(const Vec3& point) const {
    return directionOr(point - center, axisY) * speed * std::max(0.0F, 1 - glm::distance(point, center) / radius);
}

Result<> Ragdoll::blast(const Blast& blast) {
    return checkActive(*this).and_then([&] { return checkBlast(blast); }).map([&] {
        for (const auto& body : state_->puppet.bodies) {
            const Vec3 impulse = blastImpulse(state_->puppet, body->index, blast);
            if (impulse != Vec3(0)) {
                body->activate();
                body->applyCentralImpulse(toBullet(impulse));
                state_->stun(body->index, glm::length(impulse));
            }
        }
    });
}

Result<> Ragdoll::push(const Vec3& velocity) {
    return checkActive(*this).and_then([&] { return checkPoint("velocity", velocity); }).map([&] {
        for (const auto& body : state_->puppet.bodies) {
            body->activate();
            body->setLinearVelocity(body->getLinearVelocity() + toBullet(velocity) * body->getLinearFactor());
        }
        state_->watch.nerves().noteBlow(glm::length(velocity));
    });
}

void Ragdoll::setBehaviours(Behaviours behaviours) {
    if (following()) {
        state_->watch.nerves().conduct().choose(behaviours);
        state_->watch.nerves().steer();
    }
}

Posture Ragdoll::posture() const {
    const Conduct& conduct = state_->watch.nerves().conduct();
    if (!active() || alive() || conduct.active()) {
        return active() ? conduct.posture() : Posture::Led;
    }
    return conduct.posture() == Posture::Down || secondsStill() > 0 ? Posture::Down : Posture::Falling;
}

Result<> Ragdoll::animate(std::span<const Transform> pose, const Transform& worldFromModel, float seconds) {
    State& state = *state_;
    return checkAnimation(*state.bound, pose, worldFromModel, seconds).map([&] {
        if (state.watch.muscles().following() && seconds > 0) {
            if (const auto flip = state.flipTo(pose, worldFromModel)) {
                state.move(*flip);
            }
            state.anchor(pose, worldFromModel);
            if (alive()) {
                state.puppet.anchorTies(state.pose, 1);
            }
            state.fadeHolds(seconds);
            state.watch.nerves().aim(state.pose, scaled(worldFromModel, 1), seconds,
                                     WorldClock::lag(state.worldWatch->world()));
        }
    });
}

Result<> Ragdoll::setControl(std::string_view part, Control control, float weight, float fadeSeconds) {
    return checkRange("weight", weight, 1)
        .and_then([&] { return checkRange("fadeSeconds", fadeSeconds); })
        .and_then([&] {
            return state_->changePart(
                part, [&](int body) { state_->watch.muscles().setControl(body, control, weight, fadeSeconds); });
        });
}

Result<> Ragdoll::setDrive(std::string_view part, std::string_view drive) {
    return driveNamed(profile(), drive).and_then([&](const Drive* found) {
        return state_->changePart(part, [&](int body) { state_->watch.muscles().setDrive(body, *found); });
    });
}

Result<> Ragdoll::teleport(const Transform& newFromOld) {
    return checkActive(*this)
        .and_then([&] { return checkFrame("newFromOld", newFromOld); })
        .and_then([&] { return checkPlane(*state_->bound, "newFromOld", newFromOld.rotation * state_->modelRotation); })
        .map([&] { state_->move(scaled(newFromOld, 1)); });
}

void Ragdoll::drop(int body) {
    if (body != 0 && state_->bound->bodies[body].joint == none) {
        state_->puppet.bodies[body]->joint->setEnabled(false);
        state_->watch.nerves().steer();
    }
}

Result<> Ragdoll::sever(std::string_view name) {
    return checkActive(*this).and_then([&] { return findSeverable(*state_->bound, name); }).map([&](Severable found) {
        Puppet& puppet = state_->puppet;
        found.extra ? void(puppet.ties[found.index]->cut = true) : puppet.joints[found.index]->setEnabled(false);
        for (const auto& body : puppet.bodies) {
            body->activate();
        }
        state_->watch.watchBreaks();
    });
}

std::span<const float> Ragdoll::holds() const {
    return active() ? std::span(state_->holds) : std::span<float>();
}

std::span<const SkinPiece> Ragdoll::skinPieces() const {
    return state_->parting.pieces();
}

void Ragdoll::die() {
    if (alive()) {
        state_->watch.nerves().die();
    }
}

bool Ragdoll::alive() const {
    return active() && state_->watch.muscles().alive();
}

bool Ragdoll::following() const {
    return active() && state_->watch.muscles().following();
}

bool Ragdoll::isAnimated(int body) const {
    return state_->puppet.bodies[body]->carried;
}

float Ragdoll::tone(int body) const {
    return state_->watch.muscles().tone(body);
}

Result<> Ragdoll::readPose(std::span<Transform> pose) {
    State& state = *state_;
    if (Result<> fits = checkLength(state.pose.size(), pose.size(), "pose"); !fits) {
        return fits;
    }
    state.findDrawnFrames();
    state.followBreaks();
    state.poseMap.apply(state.bodyFrames, pose);
    state.placeGroundBones(pose);
    std::ranges::copy(pose, state.lastDrawn.begin());
    return {};
}

Result<Transform> Ragdoll::readModelPose(std::span<Transform> pose) {
    return readPose(pose).map([&] {
        const State& state = *state_;
        const Vec3 rootInModel = state.pose[state.bound->bodies[0].bone].position;
        const Transform worldFromModel{state.bodyFrames[0].position - state.modelRotation * rootInModel,
                                       state.modelRotation};
        for (Transform& frame : pose) {
            frame = scaled(inverse(worldFromModel) * frame, 1 / state.worldPerModel());
        }
        return worldFromModel;
    });
}

Bounds Ragdoll::bounds() const {
    const Assembly& sized = state_->puppet.def().assembly;
    state_->findDrawnFrames();
    Bounds bounds;
    for (int body = 0; body < std::ssize(sized.bodies); ++body) {
        addShapes(bounds, sized.bodies[body], state_->bodyFrames[body]);
    }
    return {bounds.low - sized.boundsPadding, bounds.high + sized.boundsPadding};
}

std::span<const RagdollEvent> Ragdoll::takeEvents() {
    return state_->watch.takeEvents();
}

float Ragdoll::secondsStill() const {
    return state_->watch.secondsStill();
}

bool Ragdoll::atRest() const {
    return state_->watch.atRest();
}

int Ragdoll::failedBody() const {
    return state_->watch.failedBody();
}

const Assembly& Ragdoll::profile() const {
    return state_->bound->assembly;
}

btRigidBody& Ragdoll::rigidBody(int body) {
    return *state_->puppet.bodies[body];
}

btRigidBody* Ragdoll::rigidBody(std::string_view name) {
    const int body = findBody(profile(), name);
    return body == none ? nullptr : &rigidBody(body);
}

btTypedConstraint& Ragdoll::constraint(int joint) {
    return *state_->puppet.joints[joint];
}

btTypedConstraint* Ragdoll::constraint(std::string_view name) {
    const std::vector<Joint>& joints = profile().joints;
    const auto found = std::ranges::find(joints, name, &Joint::name);
    return found == joints.end() ? nullptr : &constraint(int(found - joints.begin()));
}

int Ragdoll::bodyIndex(const btCollisionObject& object) const {
    const PuppetBody* body = PuppetBody::of(object);
    return body && body->watch == &state_->watch ? body->index : none;
}

Transform Ragdoll::bodyFrame(int body) const {
    return state_->puppet.bodyFrame(body);
}

float Ragdoll::jointGap(int joint) const {
    const JointConstraint& held = *state_->puppet.joints[joint];
    return held.isEnabled() ? held.gap() : 0;
}

float Ragdoll::degreesPastLimit(int joint) const {
    const Puppet& puppet = state_->puppet;
    return puppet.joints[joint]->isEnabled()
               ? ragsmith::degreesPastLimit(profile().joints[joint].limit, puppet.jointRotation(joint))
               : 0;
}

} // namespace ragsmith
