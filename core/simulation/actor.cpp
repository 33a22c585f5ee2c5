#include "core/simulation/actor.h"

#include "core/authoring/body_edits.h"
#include "core/base/insist.h"
#include "core/base/overloaded.h"
#include "core/geometry/bullet_math.h"
#include "core/geometry/extent.h"
#include "core/runtime/bullet/impact.h"
#include "core/runtime/bullet/puppet.h"
#include "core/runtime/rig/jump.h"
#include "core/runtime/rig/posed_joint.h"
#include "core/simulation/scenario_fit.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float velocitySpan = 1.0F / 120; ///< Seconds between the two poses that give the velocities.
constexpr float longestGetUpWait = 10;     ///< Seconds.
constexpr float knockedDownWait = 1.5F;    ///< Likewise, for the living, who never count as resting.
constexpr float climbSeconds = 0.12F;      ///< In which the clip makes up most of a step in the ground.

// Metres, for a 1.8 m character.
constexpr float muzzleDistance = 4;
constexpr float handThickness = 0.04F;
constexpr float leash = 0.3F;       ///< That the root body may lie from the clip's.
constexpr float deepestStep = 0.5F; ///< Down to which the clip follows the ground.
constexpr float footHeight = 0.12F;

/// Of the limbs' ends that stand on the floor in the reference pose, the one that swings forward fastest.
int swingingFoot(const RagdollDef& def, Ragdoll& ragdoll, const Vec3& forward) {
    int foot = 0;
    float fastest = -INFINITY;
    for (const JointDef& joint : def.joints) {
        const Body& body = def.assembly.bodies[joint.child];
        const float speed = ragdoll.rigidBody(joint.child).getLinearVelocity().dot(toBullet(forward));
        if (-reach(body, body.bind, -axisY) < footHeight * def.scale.length && speed > fastest) {
            foot = joint.child;
            fastest = speed;
        }
    }
    return foot;
}

} // namespace

Actor::Actor(StageWorld& stage, std::shared_ptr<const RagdollDef> def, Performer performer, const Scenario& scenario)
    : stage_(&stage),
      def_(std::move(def)),
      performer_(std::move(performer)),
      ragdoll_(Ragdoll::create(def_).value()),
      swinging_(def_),
      forward_(forwardIn(scenario, def_->assembly)),
      life_{.collapse = scenario.collapse, .seed = scenario.seed, .control = scenario.start} {
    for (const Behaviour behaviour : scenario.behaviours) {
        life_.behaviours.add(behaviour);
    }
}

Result<> Actor::activate(Ragdoll& ragdoll, HandOver handOver) {
    const Pose pose = unswung_;
    handOver.pose = pose;
    return ragdoll.activate(stage_->world(), handOver).and_then([&] { return draw(ragdoll, 0); });
}

Result<> Actor::draw(Ragdoll& ragdoll, float seconds) {
    const btDiscreteDynamicsWorld& world = stage_->world();
    return ragdoll.readPose(unswung_)
        .and_then([&] {
            const std::span<const SkinPiece> pieces = ragdoll.skinPieces();
            if (pieces.size() != (pieces_ ? pieces_->size() : 0)) {
                pieces_ = pieces.empty() ? nullptr
                                         : std::make_shared<const std::vector<SkinPiece>>(pieces.begin(), pieces.end());
            }
            return swinging_.advance(unswung_,
                                     {.seconds = seconds, .gravity = fromBullet(world.getGravity()), .world = &world});
        })
        .and_then([&] { return swinging_.apply(pose_ = unswung_); });
}

/// The root's, in the clip just before or just after a jump could last, whichever is faster.
Vec3 Actor::usualVelocity() const {
    const auto rootAt = [&](float seconds) { return performer_.clipPose(seconds)[def_->bodies[0].bone].position; };
    const Vec3 before = rootAt(-longestJump) - rootAt(-longestJump - velocitySpan);
    const Vec3 after = rootAt(longestJump + velocitySpan) - rootAt(longestJump);
    return (glm::length(before) > glm::length(after) ? before : after) / velocitySpan;
}

Result<> Actor::enter() {
    // A user's stage may lie higher at the origin.
    performer_.shift(axisY * std::max(0.0F, stage_->groundUnder(axisY * humanSize * def_->scale.length)));
    animated_ = unswung_ = pose_ = performer_.clipPose();
    scales_ = performer_.scales();
    HandOver handOver = life_;
    handOver.secondsEarlier = performer_.hasPlayed(velocitySpan) ? velocitySpan : -velocitySpan;
    const Pose earlier = performer_.clipPose(-handOver.secondsEarlier);
    handOver.earlierPose = earlier;
    handOver.usualVelocity = usualVelocity();
    // The two poses may hold too little of a jump for the runtime to tell.
    for (const float start : {-2 * velocitySpan, 0.0F}) {
        const auto framesAt = [&](float seconds) {
            return [this, pose = performer_.clipPose(seconds)](int body) { return pose[def_->bodies[body].bone]; };
        };
        if (isJump(*def_, framesAt(start), framesAt(start + velocitySpan), velocitySpan, handOver.usualVelocity)) {
            handOver.earlierPose = {};
            handOver.velocity = *handOver.usualVelocity;
        }
    }
    if (life_.control == Control::Limp) {
        marks_.push_back({.kind = Mark::Kind::Death, .label = "Goes limp"});
    }
    return activate(ragdoll_, handOver);
}

Result<> Actor::adopt(std::shared_ptr<const RagdollDef> def) {
    Ragdoll next = Ragdoll::create(def).value();
    swinging_ = Swinging(def);
    return activate(next, ragdoll_.alive() ? life_ : HandOver{.collapse = false}).map([&] {
        // A new body has no speed of its own yet; its joints soon give it its neighbours'.
        for (int body = 0; body < std::ssize(def->bodies); ++body) {
            if (const auto old = std::ranges::find(def_->bodies, def->bodies[body].bone, &BodyDef::bone);
                old != def_->bodies.end()) {
                const btRigidBody& moving = ragdoll_.rigidBody(int(old - def_->bodies.begin()));
                btRigidBody& taken = next.rigidBody(body);
                taken.setAngularVelocity(moving.getAngularVelocity());
                taken.setLinearVelocity(velocityAt(moving, taken.getCenterOfMassPosition()));
            }
        }
        grip_.reset();
        trip_.reset();
        ragdoll_ = std::move(next);
        def_ = def;
        performer_.adopt(def);
        loose_ = false;
        dropProps();
        for (event::SetChain change : changes_) {
            change.fadeSeconds = 0;
            changeChain(change);
        }
    });
}

void Actor::perform(const Action& action, Dice dice) {
    std::visit(Overloaded{[&](const event::Hit& hit) { apply(hit, dice); },
                          [&](const event::Blast& blast) { apply(blast, dice); },
                          [&](const event::Push& push) { apply(push, dice); },
                          [&](const auto& other) { apply(other); }},
               action);
}

void Actor::step() {
    constexpr float seconds = 1 / framesPerSecond;
    if (getUpWait_) {
        *getUpWait_ -= seconds;
        if (*getUpWait_ <= 0 || ragdoll_.atRest()) {
            getUp();
        }
    }
    if (ragdoll_.alive()) {
        keepUp();
        loosenRoot();
    }
    if (regainsPower_ && !performer_.rising()) {
        regainsPower_ = false;
        powerAnimatedBodies();
    }
    if (ragdoll_.following()) {
        performer_.setHolds(ragdoll_.holds());
        animated_ = performer_.advance(seconds);
        insist(ragdoll_.animate(animated_, {}, seconds));
    }
    if (ragdoll_.alive()) {
        scales_ = performer_.scales();
    }
    const bool lived = ragdoll_.alive();
    stage_->world().stepSimulation(seconds, 0);
    if (lived && !ragdoll_.alive() && ragdoll_.failedBody() == none) {
        changes_.clear();
        marks_.push_back({.kind = Mark::Kind::Death, .label = "Falls"});
    }
    insist(draw(ragdoll_, seconds));
    tripSeconds_ -= seconds;
    if (tripSeconds_ <= 0) {
        trip_.reset();
    }
}

/// Does a character controller's work: keeps the clip on the ground, and with a body that has been knocked away.
void Actor::keepUp() {
    const float size = def_->scale.length;
    const Vec3 away = (ragdoll_.bodyFrame(0).position - animated_[def_->bodies[0].bone].position) * Vec3(1, 0, 1);
    if (const float distance = glm::length(away); distance > leash * size) {
        performer_.shift(away * (1 - leash * size / distance));
    }
    // The highest under any body, or a trailing foot would be dragged through the stairs.
    float step = -INFINITY;
    for (const BodyDef& body : def_->bodies) {
        const Vec3 over = animated_[body.bone].position;
        step = std::max(step, stage_->groundUnder({over.x, performer_.floor() + deepestStep * size, over.z}) -
                                  performer_.floor());
    }
    if (step > -deepestStep * size && std::abs(step) > 1e-3F * size) {
        performer_.shift(axisY * step * std::min(1.0F, timeOf(1) / (climbSeconds * def_->scale.time())));
    }
}

/// At its full strength, the root's drive would tear the figure from any hold.
void Actor::loosenRoot() {
    if (const bool held = grip_ || trip_; std::exchange(loose_, held) != held) {
        insist(ragdoll_.setDrive(def_->assembly.bodies[0].name, held ? "stunned" : def_->bodies[0].drive));
    }
}

Transform Actor::bodyFrame(int body) const {
    return ragdoll_.alive() ? pose_[def_->bodies[body].bone] : ragdoll_.bodyFrame(body);
}

std::optional<std::array<Vec3, 2>> Actor::grip() const {
    return grip_ ? std::optional(std::array{grip_->point(), grip_->target}) : std::nullopt;
}

float Actor::weight() const {
    return totalMass(def_->assembly) * standardGravity;
}

/// What a shot at a point of a body meets first. A shot that is not made to miss does not.
RayHit Actor::aim(int body, const Vec3& point, const Vec3& direction, const Vec3& miss) const {
    const Vec3 target = pose_[def_->bodies[body].bone] * point + miss;
    const float distance = muzzleDistance * def_->scale.length;
    const RayHit hit = castRay(*def_, pose_, target - direction * distance, direction).value();
    // The parts of a cut-out lie in layers, so a shot passes those in its way.
    return (hit.body == none || def_->assembly.planar) && miss == Vec3(0) ? RayHit{body, target, distance} : hit;
}

Actor::Wound Actor::woundAt(const RayHit& hit, const Vec3& direction) const {
    const int bone = def_->bodies[hit.body].bone;
    return {bone, inverse(pose_[bone]) * (hit.point - direction * handThickness * def_->scale.length)};
}

void Actor::push(int body, const Vec3& point, const Vec3& impulse) {
    insist(ragdoll_.isAnimated(body) ? performer_.flinch().hit(pose_, body, point, impulse)
                                     : ragdoll_.strike({impulse, body, point}));
}

void Actor::apply(const event::Hit& hit, Dice& dice) {
    const int body = findBodyOrRole(def_->assembly, hit.body);
    const Vec3 meant = directionOr(inPlane(glm::normalize(hit.direction)), -forward_);
    const Vec3 spread = fromRotationVector(dice.across(meant) * glm::radians(hit.spreadDeg)) * meant;
    const Vec3 direction = def_->assembly.planar ? directionOr(inPlane(spread), meant) : spread;
    for (int pellet = 0; pellet < hit.pellets; ++pellet) {
        const Vec3 point = hit.point.value_or(def_->bodies[body].mass.bodyFromMass.position);
        RayHit met = aim(body, point, direction, inPlane(dice.across(direction)) * hit.scatter);
        // A lone bullet that missed would leave a death with no cause.
        met = met.body == none && pellet == 0 ? aim(body, point, direction) : met;
        if (met.body != none) {
            if (hit.severs && pellet == 0 && isSeverable(def_->assembly, met.body)) {
                apply(event::Sever{def_->assembly.joints[def_->bodies[met.body].joint].name});
            }
            push(met.body, met.point, direction * hit.impulse / float(hit.pellets));
            wound_ = woundAt(met, direction);
            marks_.push_back({.kind = Mark::Kind::Shot,
                              .label = "Hit " + def_->assembly.bodies[met.body].name,
                              .path = {{met.point - direction * met.distance, met.point}}});
        }
    }
}

void Actor::apply(const event::Blast& blast, Dice& dice) {
    const Blast wave{centerOfMass(*def_, pose_, 0) + inPlane(blast.offset) +
                         inPlane(dice.across(axisY)) * blast.scatter,
                     blast.speed, blast.radius};
    for (int body = 0; body < std::ssize(def_->bodies); ++body) {
        if (const Vec3 center = centerOfMass(*def_, pose_, body); ragdoll_.isAnimated(body)) {
            push(body, center, wave.velocityAt(center) * def_->assembly.bodies[body].mass);
        }
    }
    insist(ragdoll_.blast(wave));
    stage_->blast(wave);
    marks_.push_back({.kind = Mark::Kind::Shot, .label = "Blast"});
}

void Actor::apply(const event::Push& push, Dice& dice) {
    const float turn = def_->assembly.planar ? 0 : glm::radians(push.spreadDeg) * (2 * dice.roll() - 1);
    powerAnimatedBodies();
    insist(ragdoll_.push(glm::angleAxis(turn, axisY) * directionOr(inPlane(push.direction), -forward_) * push.speed));
    marks_.push_back({.kind = Mark::Kind::Shot, .label = "Push"});
}

void Actor::apply(const event::Die& die) {
    if (!ragdoll_.alive()) {
        return;
    }
    if (!die.clip.empty()) {
        performer_.play(*findClip(character(), die.clip).value());
    }
    ragdoll_.die();
    changes_.clear();
    marks_.push_back({.kind = Mark::Kind::Death, .label = "Dies"});
}

/// A change that names what an edit has since removed does nothing.
void Actor::changeChain(const event::SetChain& change) {
    if (change.control) {
        static_cast<void>(ragdoll_.setControl(change.chain, *change.control, change.weight, change.fadeSeconds));
    }
    if (!change.drive.empty()) {
        static_cast<void>(ragdoll_.setDrive(change.chain, change.drive));
    }
}

void Actor::apply(const event::SetChain& change) {
    if (ragdoll_.alive()) {
        changeChain(changes_.emplace_back(change));
        marks_.push_back({.label = fmt::format("{} changes", change.chain.empty() ? "The body" : change.chain)});
    }
}

void Actor::apply(const event::Reach& reach) {
    const int body = findBodyOrRole(def_->assembly, reach.body);
    const auto frontOf = [&](int target) {
        const Body& each = def_->assembly.bodies[target];
        const Vec3 backward =
            pose_[def_->bodies[target].bone].rotation * glm::conjugate(each.bind.rotation) * -forwardOf(def_->assembly);
        return woundAt(aim(target, def_->bodies[target].mass.bodyFromMass.position, backward), backward);
    };
    const Wound goal = reach.point    ? Wound{body == none ? none : def_->bodies[body].bone, *reach.point}
                       : body != none ? frontOf(body)
                                      : wound_.value_or(frontOf(std::max(0, findRole(*def_, "chest"))));
    performer_.reach(reach.chain, goal.bone, goal.point, reach.seconds);
    marks_.push_back({.label = reach.chain + " reaches"});
}

/// Nothing outside can move an animated body.
void Actor::powerAnimatedBodies() {
    for (int body = int(def_->bodies.size()) - 1; body >= 0; --body) {
        if (ragdoll_.isAnimated(body)) {
            changeChain(changes_.emplace_back(def_->assembly.bodies[body].name, Control::Powered, 1, 0));
        }
    }
}

void Actor::apply(const event::Trip& trip) {
    powerAnimatedBodies();
    btRigidBody& foot = ragdoll_.rigidBody(swingingFoot(*def_, ragdoll_, forward_));
    trip_.emplace(stage_->world(), foot, fromBullet(foot.getCenterOfMassPosition()), weight());
    tripSeconds_ = trip.seconds;
    marks_.push_back({.label = "Trips"});
}

void Actor::apply(const event::GetUp& /*getUp*/) {
    if (fallen()) {
        getUpWait_ = ragdoll_.alive() ? knockedDownWait * def_->scale.time() : longestGetUpWait;
    }
}

void Actor::getUp() {
    getUpWait_.reset();
    if (const Result<bool> faceUp = performer_.getUp(unswung_, stage_->groundUnder(centerOfMass(*def_, pose_, 0)))) {
        grip_.reset();
        trip_.reset();
        wound_.reset();
        changes_.clear();
        rose_ = true;
        loose_ = false;
        regainsPower_ = life_.control == Control::Powered;
        HandOver rising = life_;
        rising.control = Control::Animated;
        life_.control = regainsPower_ ? Control::Powered : Control::Animated;
        insist(activate(ragdoll_, rising));
        animated_ = unswung_;
        dropProps();
        marks_.push_back({.label = *faceUp ? "Gets up from its back" : "Gets up from its front"});
    }
}

void Actor::dropProps() {
    for (int body = 0; rose_ && body < std::ssize(def_->bodies); ++body) {
        ragdoll_.drop(body);
    }
}

void Actor::apply(const event::Grab& grab) {
    powerAnimatedBodies();
    const int body = findBodyOrRole(def_->assembly, grab.body);
    grip_.emplace(stage_->world(), ragdoll_.rigidBody(body), ragdoll_.bodyFrame(body) * grab.point, weight());
    marks_.push_back({.label = "Grab " + grab.body});
}

void Actor::apply(const event::Pull& pull) {
    if (grip_) {
        grip_->target = def_->assembly.planar ? Vec3(Vec2(pull.target), grip_->point().z) : pull.target;
    }
}

void Actor::apply(const event::Release& /*release*/) {
    grip_.reset();
}

void Actor::apply(const event::Pin& pin) {
    if (!pin.bodies.empty()) {
        powerAnimatedBodies();
    }
    for (int index = 0; index < std::ssize(def_->bodies); ++index) {
        const bool pinned = std::ranges::any_of(
            pin.bodies, [&](const std::string& name) { return findBodyOrRole(def_->assembly, name) == index; });
        if (auto& body = static_cast<PuppetBody&>(ragdoll_.rigidBody(index)); !ragdoll_.isAnimated(index)) {
            body.setFree(!pinned);
            body.setLinearVelocity(body.getLinearVelocity() * body.getLinearFactor());
            body.setAngularVelocity(body.getAngularVelocity() * body.getAngularFactor());
        }
    }
}

void Actor::apply(const event::Sever& sever) {
    const std::string name = jointNamed(def_->assembly, sever);
    insist(ragdoll_.sever(name));
    // Any other joint reports its own break.
    if (std::ranges::count(def_->assembly.extraJoints, name, &ExtraJoint::name) > 0) {
        marks_.push_back({.kind = Mark::Kind::Break, .label = name + " breaks"});
    }
}

void Actor::apply(const event::Gravity& gravity) {
    const btVector3 pull(0, -standardGravity * gravity.share, 0);
    stage_->world().setGravity(pull);
    for (int body = 0; const Body& each : def_->assembly.bodies) {
        ragdoll_.rigidBody(body++).setGravity(pull * each.gravityScale);
    }
}

} // namespace ragsmith
