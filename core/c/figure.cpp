#include "core/c/figure.h"

#include "core/geometry/bullet_math.h"
#include "core/geometry/extent.h"
#include "core/geometry/wireframe.h"
#include "core/runtime/holds.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/jump.h"
#include "core/runtime/rig/posed_joint.h"

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>
#include <fmt/format.h>

namespace ragsmith::c {
namespace {

constexpr size_t mostEvents = 256;
constexpr float deepestGround = 1;   ///< Metres under the pelvis of a 1.8 m character that gets up.
constexpr float nearHit = 0.3F;      ///< Metres from a hit's point, within which a body on its line takes it.
constexpr float stillStrand = 0.05F; ///< m/s, as for a body at rest.
constexpr float strandRest = 0.3F;   ///< Seconds of that, since a strand is also still at each end of its swing.

static_assert(int(Posture::Staggering) == RagsmithStaggering && int(Posture::Down) == RagsmithDown);

Behaviours readBehaviours(uint32_t flags) {
    Behaviours behaviours;
    std::ranges::for_each(behavioursIn(flags), [&](Behaviour each) { behaviours.add(each); });
    return behaviours;
}

bool hasHolds(const RagdollDef& def) {
    return !def.extraJoints.empty() || std::ranges::any_of(def.bodies, &BodyDef::gripped);
}

} // namespace

Figure::Figure(std::shared_ptr<World> world, std::shared_ptr<const Rig> rig, float scale, int mask)
    : world_(std::move(world)),
      rig_(std::move(rig)),
      unit_(scale * world_->unitsPerMetre()),
      mask_(mask),
      ragdoll_(must(Ragdoll::create(rig_->def(), {.scale = scale,
                                                  .unitsPerMetre = world_->unitsPerMetre(),
                                                  .collisionGroup = ragdollLayer,
                                                  .collisionMask = mask | ragdollLayer,
                                                  .userData = static_cast<Object*>(this)}))),
      swinging_(rig_->def()),
      flinch_(rig_->def()) {
    world_->heaviestRagdoll = std::max(world_->heaviestRagdoll, rig_->def()->bodies[0].limb.mass);
}

Figure::~Figure() {
    leave();
}

void Figure::leave() {
    if (ragdoll_.active()) {
        world_->wake(ragdoll_.bounds());
        ragdoll_.deactivate();
        std::erase(world_->figures, this);
    }
}

void Figure::needPose() const {
    if (pose_.empty()) {
        refuse("no-pose", {.cause = "the ragdoll has no pose yet", .remedy = "Call ragsmithAnimate first."},
               RagsmithBadState);
    }
}

Ragdoll& Figure::activeRagdoll() {
    if (!ragdoll_.active()) {
        refuse("not-active", {.cause = "the ragdoll is not active", .remedy = "Activate it first."}, RagsmithBadState);
    }
    return ragdoll_;
}

Ragdoll& Figure::livingRagdoll() {
    if (!activeRagdoll().alive()) {
        refuse("not-alive", {.cause = "the ragdoll is dead", .remedy = "Activate it as powered or animated."},
               RagsmithBadState);
    }
    return ragdoll_;
}

void Figure::readHeld(const RagsmithFrame* host, int count, const char* field, Pose& pose) const {
    rig_->readPose(host, count, field, unit_, pose);
    if (hasHolds(def())) {
        must(applyHolds(def(), pose, ragdoll_.holds()));
    }
}

void Figure::animate(const RagsmithFrame* pose, int count, const Transform& worldFromModel, float seconds) {
    readHeld(pose, count, "pose", scratch_);
    must(checkAnimation(def(), scratch_, worldFromModel, seconds));
    overlay(scratch_, worldFromModel, seconds);
    if (seconds > 0 && !pose_.empty()) {
        noteMotion(worldFromModel, seconds);
    }
    pose_.swap(scratch_);
    place_ = worldFromModel;
    if (ragdoll_.following()) {
        must(ragdoll_.animate(pose_, place_, seconds));
    } else if (!ragdoll_.active()) {
        swing(seconds);
    }
}

/// The host mirrors its level only around an active one. The strands of any other lie on the floor of its clips.
void Figure::swing(float seconds) {
    if (def().strands.empty() || pose_.empty()) {
        return;
    }
    const bool active = ragdoll_.active();
    if (active) {
        const Transform modelFromWorld = inverse(scaled(place_, 1));
        for (Transform& frame : unswungPose()) {
            frame = scaled(modelFromWorld * frame, 1 / unit_);
        }
    }
    must(swinging_.advance(active ? scratch_ : pose_, {.seconds = seconds,
                                                       .worldFromModel = place_,
                                                       .worldPerModel = unit_,
                                                       .gravity = fromBullet(world_->bullet().getGravity()),
                                                       .world = active ? &world_->bullet() : nullptr,
                                                       .collisionGroup = ragdollLayer,
                                                       .collisionMask = mask_}));
    const bool still = swinging_.speed() < stillStrand * def().scale.speed();
    strandsRestIn_ = still ? strandsRestIn_ - seconds : strandRest * def().scale.time();
}

/// Before the next pose takes the place of `pose_`.
void Figure::noteMotion(const Transform& worldFromModel, float seconds) {
    const int root = def().bodies[0].bone;
    if (!earlierPose_.empty()) {
        usualVelocity_ = (pose_[root].position - earlierPose_[root].position) / secondsEarlier_;
    }
    earlierPose_ = pose_;
    secondsEarlier_ = seconds;

    // A character that is put elsewhere has not run there.
    const auto framesAt = [&](const Transform& place) {
        return [&](int body) { return scaled(place, 1 / unit_) * pose_[def().bodies[body].bone]; };
    };
    const Course travel = Course::between(place_, worldFromModel, seconds);
    const auto usual = lastTravel_ ? std::optional(lastTravel_->velocity / unit_) : std::nullopt;
    travel_ = isJump(def(), framesAt(place_), framesAt(worldFromModel), seconds, usual) ? travel_ : travel;
    lastTravel_ = travel;
}

void Figure::overlay(Pose& pose, const Transform& worldFromModel, float seconds) {
    if (rising_) {
        risingFor_ += seconds;
        must(rising_->apply(pose, risingFor_));
        if (risingFor_ >= def().assembly.reactions.getUpSeconds * def().scale.time()) {
            rising_.reset();
        }
    }
    for (auto& [chain, reaching] : reaches_) {
        must(reachFor(def(), pose, {chain, inverse(worldFromModel) * reaching.target / unit_, reaching.weight},
                      &reaching.state));
    }
    must(flinch_.apply(pose, seconds));
}

Pose& Figure::unswungPose() {
    needPose();
    scratch_.resize(pose_.size());
    if (ragdoll_.active()) {
        must(ragdoll_.readPose(scratch_));
    } else {
        std::ranges::transform(pose_, scratch_.begin(),
                               [&](const Transform& frame) { return place_ * scaled(frame, unit_); });
    }
    return scratch_;
}

const Pose& Figure::drawnPose() {
    must(swinging_.apply(unswungPose()));
    return scratch_;
}

int Figure::pieceCount() {
    int count = 1;
    for (int joint = 0; joint < std::ssize(def().joints) && ragdoll_.active(); ++joint) {
        count += ragdoll_.constraint(joint).isEnabled() ? 0 : 1;
    }
    return count;
}

void Figure::readPiece(int piece, int32_t* carriers, RagsmithFrame* pose, int count) {
    if (piece < 0 || piece >= pieceCount()) {
        refuseValue("piece", fmt::format("there is no piece {}", piece));
    }
    const std::span<int32_t> hostCarriers = listOf(carriers, count, "carriers");
    const Pose& whole = drawnPose();
    const SkinPiece* parted = pieceCount() > 1 ? &ragdoll_.skinPieces()[piece] : nullptr;
    Pose frames = whole;
    for (int bone = 0; parted && bone < std::ssize(frames); ++bone) {
        frames[bone] = parted->frameOf(bone, whole, unit_);
    }
    rig_->writePose(frames, pose, count);
    for (int bone = 0; bone < count; ++bone) {
        hostCarriers[rig_->hostBone(bone)] = rig_->hostBone(parted ? parted->carriers[bone] : bone);
    }
}

const Pose& Figure::profileSizedPose() {
    drawnPose();
    for (Transform& frame : scratch_) {
        frame.position /= unit_;
    }
    return scratch_;
}

void Figure::activate(Control control, const RagsmithHandOver& given) {
    needPose();
    HandOver handOver{.pose = pose_,
                      .earlierPose = earlierPose_,
                      .secondsEarlier = secondsEarlier_,
                      .worldFromModel = place_,
                      .velocity = given.hasVelocity ? fromC(given.velocity) : travel_.velocity,
                      .spin = given.hasVelocity ? fromC(given.spin) : travel_.spin,
                      .collapse = given.noCollapse == 0,
                      .seed = given.seed,
                      .control = control,
                      .usualVelocity = usualVelocity_,
                      .behaviours = readBehaviours(given.behaviours)};
    if (given.earlierPose) {
        readHeld(given.earlierPose, int(pose_.size()), "earlierPose", scratch_);
        handOver.earlierPose = scratch_;
        handOver.secondsEarlier = given.secondsEarlier;
    }
    const bool entering = !ragdoll_.active();
    must(ragdoll_.activate(world_->bullet(), handOver));
    if (entering) {
        world_->figures.push_back(this);
    }
}

void Figure::die(const RagsmithHandOver& given) {
    if (!ragdoll_.active()) {
        activate(Control::Powered, given);
    }
    ragdoll_.die();
}

void Figure::reset() {
    forget();
    swinging_.reset();
}

/// All but how its strands hang.
void Figure::forget() {
    leave();
    pose_.clear();
    earlierPose_.clear();
    usualVelocity_.reset();
    lastTravel_.reset();
    travel_ = {};
    flinch_.reset();
    reaches_.clear();
    rising_.reset();
    events_.clear();
}

void Figure::teleport(const Transform& newFromOld) {
    if (ragdoll_.active()) {
        const Bounds left = ragdoll_.bounds();
        must(ragdoll_.teleport(newFromOld));
        world_->wake(left);
    }
    place_ = scaled(newFromOld * place_, 1);
    travel_ = {.velocity = newFromOld.rotation * travel_.velocity, .spin = newFromOld.rotation * travel_.spin};
    lastTravel_ = travel_;
    must(swinging_.teleport(newFromOld));
}

RagsmithRising Figure::getUp(const RagsmithFrame* faceUpStart, const RagsmithFrame* faceDownStart, int count) {
    const Vec3 pelvis = fromBullet(activeRagdoll().rigidBody(0).getCenterOfMassPosition());
    const auto startOf = [&](const RagsmithFrame* given, const char* field) {
        Pose start;
        if (given) {
            readHeld(given, count, field, start);
        }
        return start;
    };
    const Pose faceUp = startOf(faceUpStart, "faceUpStart");
    const Pose faceDown = startOf(faceDownStart, "faceDownStart");
    const Transform upright{pelvis, rotationBetween(place_.rotation * axisY, world_->up()) * place_.rotation};
    Pose fallen = unswungPose();
    for (Transform& frame : fallen) {
        frame = scaled(inverse(upright) * frame, 1 / unit_);
    }
    const auto ground = world_->groundUnder(pelvis, deepestGround * def().scale.length * unit_, mask_);
    const GetUpBlend blend =
        must(GetUpBlend::plan(def(), fallen, faceUp, faceDown,
                              ground ? std::optional((inverse(upright) * *ground).y / unit_) : std::nullopt));

    forget();
    rising_ = blend;
    risingFor_ = 0;
    pose_ = blend.faceUp() ? faceUp : faceDown;
    must(blend.apply(pose_, 0));
    place_ = scaled(upright * scaled(blend.modelFromClip(), unit_), 1);
    return {.faceUp = blend.faceUp(), .worldFromModel = toC(place_)};
}

RayHit Figure::castRay(const Vec3& origin, const Vec3& direction) {
    const RayHit met = must(ragsmith::castRay(def(), profileSizedPose(), origin / unit_, direction));
    return {met.body, met.point * unit_, met.distance * unit_, met.zone, met.damage};
}

/// The first that a shot meets near the point, or else the one whose centre is nearest.
int Figure::bodyAt(const Vec3& point, const Vec3& direction) {
    const float near = nearHit * def().scale.length * unit_;
    const RayHit met = castRay(point - direction * (near / 10), direction);
    if (met.body != none && met.distance < near) {
        return met.body;
    }
    const Pose& pose = profileSizedPose();
    const auto distance = [&](const BodyDef& body) {
        return glm::distance(pose[body.bone] * body.mass.bodyFromMass.position, point / unit_);
    };
    return int(std::ranges::min_element(def().bodies, {}, distance) - def().bodies.begin());
}

void Figure::hit(Blow blow) {
    needPose();
    must(checkBlow(def(), blow));
    if (blow.body == none && blow.point) {
        blow.body = bodyAt(*blow.point, directionOr(blow.impulse, axisZ));
    }
    const int body = blow.body == none ? std::max(0, findRole(def(), "chest")) : blow.body;
    if (isSimulated(body)) {
        must(ragdoll_.strike(blow));
    } else {
        must(flinch_.hit(pose_, body, blow.point ? toModel(*blow.point) : centerOfMass(def(), pose_, body),
                         glm::conjugate(place_.rotation) * blow.impulse / world_->unitsPerMetre()));
    }
}

void Figure::blast(const Blast& blast) {
    needPose();
    must(checkBlast(blast));
    for (int body = 0; body < std::ssize(def().bodies); ++body) {
        if (const Vec3 center = place_ * (centerOfMass(def(), pose_, body) * unit_); !isSimulated(body)) {
            hit({blast.velocityAt(center) * def().assembly.bodies[body].mass, body, center});
        }
    }
    if (ragdoll_.active()) {
        must(ragdoll_.blast(blast));
    }
}

void Figure::push(const Vec3& velocity) {
    needPose();
    if (ragdoll_.active()) {
        must(ragdoll_.push(velocity));
    }
    for (int body = 0; body < std::ssize(def().bodies); ++body) {
        if (!isSimulated(body)) {
            hit({velocity * def().assembly.bodies[body].mass, body});
        }
    }
}

void Figure::setBehaviours(uint32_t flags) {
    ragdoll_.setBehaviours(readBehaviours(flags));
}

void Figure::reach(const std::string& chain, const Vec3& target, float weight) {
    needPose();
    scratch_ = pose_;
    must(reachFor(def(), scratch_, {chain, toModel(target), weight}));
    if (weight == 0) {
        reaches_.erase(chain);
    } else {
        reaches_[chain] = {target, weight, reaches_[chain].state};
    }
}

Vec3 Figure::stray() const {
    const Vec3 apart = ragdoll_.bodyFrame(0).position - place_ * (pose_[def().bodies[0].bone].position * unit_);
    return apart - world_->up() * glm::dot(apart, world_->up());
}

RagsmithState Figure::state() {
    const bool active = ragdoll_.active();
    Bounds bounds;
    Vec3 momentum(0);
    float topSpeed = 0;
    for (int body = 0; body < std::ssize(def().bodies) && !pose_.empty(); ++body) {
        if (active) {
            const btRigidBody& moving = ragdoll_.rigidBody(body);
            topSpeed = std::max(topSpeed, moving.getLinearVelocity().length());
            momentum +=
                fromBullet(moving.getLinearVelocity()) * (def().isJointed(body) ? def().assembly.bodies[body].mass : 0);
        } else {
            addShapes(bounds, def().assembly.bodies[body], scaled(place_, 1 / unit_) * pose_[def().bodies[body].bone]);
        }
    }
    const float padding = def().assembly.boundsPadding;
    bounds = active           ? ragdoll_.bounds()
             : bounds.empty() ? Bounds{Vec3(0), Vec3(0)}
                              : Bounds{(bounds.low - padding) * unit_, (bounds.high + padding) * unit_};
    return {.active = active,
            .alive = !active || ragdoll_.alive(),
            .needsPoses = !active || ragdoll_.following(),
            .changesPose =
                active || rising_ || flinch_.active() || !reaches_.empty() || hasHolds(def()) || !def().strands.empty(),
            .atRest = active && ragdoll_.atRest() && strandsRestIn_ <= 0,
            .failedBody = active ? ragdoll_.failedBody() : none,
            .scale = unit_ / world_->unitsPerMetre(),
            .velocity = toC(momentum / def().bodies[0].limb.mass),
            .low = toC(bounds.low),
            .high = toC(bounds.high),
            .topSpeed = topSpeed,
            .posture = int32_t(active ? ragdoll_.posture() : Posture::Led),
            .stray = toC(active ? stray() : Vec3(0)),
            .rising = rising_.has_value(),
            .pieceCount = pieceCount()};
}

std::vector<Vec3> Figure::outline() {
    const Pose& pose = profileSizedPose();
    std::vector<Vec3> ends;
    for (size_t body = 0; body < def().bodies.size(); ++body) {
        const BodyDef& bound = def().bodies[body];
        for (const Shape& shape : def().assembly.bodies[body].shapes) {
            addWireframe(ends, transformed(shape, pose[bound.bone]));
        }
        for (const Shape& shape : bound.targets) {
            if (useOf(shape) == ShapeUse::Queries) {
                addWireframe(ends, transformed(shape, pose[bound.bone]));
            }
        }
    }
    std::ranges::for_each(ends, [&](Vec3& end) { end *= unit_; });
    return ends;
}

void Figure::afterStep(float seconds) {
    collectEvents();
    swing(seconds);
}

void Figure::collectEvents() {
    for (const RagdollEvent& event : ragdoll_.takeEvents()) {
        RagsmithEvent& kept = events_.emplace_back(RagsmithEvent{.type = RagsmithRest, .body = none});
        if (const auto* impact = std::get_if<ImpactEvent>(&event)) {
            kept = {.type = RagsmithImpact,
                    .other = static_cast<const Object*>(impact->other->getUserPointer())->handle,
                    .body = impact->body,
                    .point = toC(impact->point),
                    .normal = toC(impact->normal),
                    .speed = impact->speed,
                    .impulse = impact->impulse};
        } else if (const auto* broken = std::get_if<BreakEvent>(&event)) {
            kept = {.type = RagsmithBreak, .body = def().joints[broken->joint].child};
        }
        if (events_.size() > mostEvents) {
            events_.pop_front();
        }
    }
}

RagsmithEvent Figure::nextEvent() {
    if (events_.empty()) {
        return {.body = none};
    }
    const RagsmithEvent next = events_.front();
    events_.pop_front();
    return next;
}

} // namespace ragsmith::c
