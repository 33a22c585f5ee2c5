#include "core/runtime/world/island_solver.h"

#include "core/runtime/bullet/impact.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// In masses of the island. Warm starts make up for what that gives. Rows that change state often are softer, since the
/// solver then finds their states in fewer rounds.
constexpr float rowStiffness = 200;
constexpr float wallShare = 0.15F;
constexpr float slidingShare = 0.005F;
constexpr float jointFrictionShare = 0.002F;
constexpr float rollingShare = 0.0005F;

constexpr float tolerance = 1e-4F;      ///< Of the energy that a step's weight would give the island.
constexpr float lever = 0.3F;           ///< Metres at which a turn counts as much as a move.
constexpr float heaviestLoad = 3;       ///< Weights of the island. More was a blow, and is not repeated.
constexpr float negligibleLoad = 0.03F; ///< Weights of the island.
constexpr float slipSpeed = 0.005F;     ///< m/s.
constexpr float jointRecovery = 0.7F;   ///< The share of a joint's error that one step removes.
constexpr float jointSlop =
    2e-5F; ///< Metres. Rounding would otherwise wind up the joints of a ragdoll that lies still.

constexpr float contactSlop = 0.0003F; ///< Metres of overlap that are left alone.
constexpr float rubbingReach = 0.004F; ///< Metres. A contact that will stay farther apart gets no friction.
constexpr float easingSeconds = 0.04F; ///< In which a small overlap fades.
constexpr float easingSpeed = 0.3F;    ///< m/s at most, out of an overlap.
constexpr float easingSpin = 2;        ///< rad/s at most, back inside a limit.
constexpr float groundPush = 2;        ///< Weights of the island, at most, with which the ground pushes a body out.
constexpr float bodyPush = 5;          ///< Weights of the lighter body, likewise. Joints may hold the two together.
constexpr float limitPush = 0.5F;      ///< Weights of the island, at the lever.
constexpr float homingFriction = 0.3F; ///< With which the ground draws a stray limb home.
constexpr float bouncingSpeed = 0.2F;  ///< m/s.
constexpr double immovable = 1e9;      ///< Times the island's mass, along an axis that the game has locked.

Vec6 join(const btVector3& linear, const btVector3& angular) {
    return {linear.x(), linear.y(), linear.z(), angular.x(), angular.y(), angular.z()};
}

btVector3 part(const Vec6& v, int first) {
    return {float(v[first]), float(v[first + 1]), float(v[first + 2])};
}

bool givesWay(const btCollisionObject& object) {
    const btRigidBody* body = btRigidBody::upcast(&object);
    const PuppetBody* own = PuppetBody::of(object);
    return body && body->getInvMass() > 0 && !body->isStaticOrKinematicObject() && !(own && own->carried);
}

/// The acceleration that the behaviours give a body. Against the added inertia, their torque would otherwise count
/// more.
Vec6 effortOf(const PuppetBody& body, float addedInertia) {
    const btMatrix3x3& axes = body.getWorldTransform().getBasis();
    const btVector3 inertia = body.getLocalInertia() + btVector3(1, 1, 1) * addedInertia;
    return join(toBullet(body.force) * body.getLinearFactor() * body.getInvMass(),
                axes * (toBullet(body.torque) * axes / inertia) * body.getAngularFactor());
}

/// The impulse that the constraint can still give in this step of the game's.
float strengthLeft(btTypedConstraint& constraint) {
    return constraint.getBreakingImpulseThreshold() - constraint.internalGetAppliedImpulse();
}

float beyond(float value, float slop) {
    return value - std::clamp(value, -slop, slop);
}

/// A spring that was at its cap in the last step most often still is.
void makeSpring(Row& row, float stiffness, float most) {
    using enum Row::State;
    row.state = std::abs(row.warm) < 0.95F * most ? Holding : row.warm > 0 ? High : Low;
    row.spring = true;
    row.stiffness = stiffness;
    row.low = -most;
    row.high = most;
    row.warm = 0;
}

} // namespace

IslandSolver::IslandSolver() {
    bodies_.reserve(solver_.bodies.capacity());
    addedInertia_.reserve(solver_.bodies.capacity());
    constraintEnds_.reserve(solver_.bodies.capacity());
    keeps_.reserve(solver_.rows.capacity());
    bulletRows_.reserve(16);
}

/// A body's companion id, which Bullet leaves to the solver, is its index.
void IslandSolver::addBodies(const Island& island) {
    bodies_.clear();
    mass_ = 0;
    for (btCollisionObject* object : island.objects) {
        if (givesWay(*object)) {
            object->setCompanionId(int(bodies_.size()));
            bodies_.push_back(btRigidBody::upcast(object));
            mass_ += bodies_.back()->getMass();
        }
    }
    weight_ = mass_ * scale_.gravity() * step_;
    addedInertia_.assign(bodies_.size(), 0);
}

void IslandSolver::finishBodies() {
    solver_.bodies.clear();
    for (const btRigidBody* body : bodies_) {
        btVector3 spin = body->getAngularVelocity() + body->getInvInertiaTensorWorld() * body->getTotalTorque() * step_;
        if ((body->getFlags() & BT_ENABLE_GYROPSCOPIC_FORCE) != 0 && body->getAngularFactor() == btVector3(1, 1, 1) &&
            body->getInvInertiaDiagLocal()[body->getInvInertiaDiagLocal().minAxis()] > 0) {
            spin += body->computeGyroscopicImpulseImplicit_Body(step_);
        }
        RowBody& entry = solver_.bodies.emplace_back();
        entry.before = join(body->getLinearVelocity(), body->getAngularVelocity());
        entry.free = join(body->getLinearVelocity() + body->getTotalForce() * (body->getInvMass() * step_), spin);
        if (const PuppetBody* own = PuppetBody::of(*body); own && own->force + own->torque != Vec3(0)) {
            entry.free.add(effortOf(*own, addedInertia_[body->getCompanionId()]), step_);
        }

        const double locked = immovable * mass_;
        const double lockedTurn = locked * scale_.length * scale_.length;
        for (int i = 0; i < 3; ++i) {
            const float inverse = body->getInvInertiaDiagLocal()[i];
            const Vec6 axis = join({0, 0, 0}, body->getWorldTransform().getBasis().getColumn(i));
            for (int row = 3; row < 6; ++row) {
                entry.mass[row].add(axis, axis[row] * (inverse > 0 ? 1 / inverse : lockedTurn));
            }
            entry.mass[i][i] = body->getLinearFactor()[i] != 0 ? body->getMass() : locked;
            entry.mass[3 + i][3 + i] +=
                body->getAngularFactor()[i] != 0 ? addedInertia_[body->getCompanionId()] : lockedTurn;
        }
    }
}

/// A load away from the centre of a light body is a stiff spring, which a long step would set ringing. As added
/// inertia it is stable (Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody
/// Dynamics").
void IslandSolver::stiffen(const btCollisionObject& object, const btVector3& point, float impulse) {
    if (impulse > 0 && givesWay(object)) {
        addedInertia_[object.getCompanionId()] +=
            std::min(impulse, heaviestLoad * weight_) * step_ * point.distance(object.getWorldTransform().getOrigin());
    }
}

inline Row& IslandSolver::addRow(const End& a, const End& b, float target, float lastImpulse) {
    solver_.rows.push_back({.onA = join(a.linear, a.angular), .onB = join(b.linear, b.angular), .target = target});
    Row& row = solver_.rows.back();
    const float arm = lever * scale_.length;
    float size = 0;
    for (const auto& [end, index] : {std::pair(&a, &row.a), {&b, &row.b}}) {
        if (givesWay(*end->object)) {
            *index = end->object->getCompanionId();
            size = std::max(size, end->linear.length2() + end->angular.length2() / (arm * arm));
            row.give += size * bodies_[*index]->getInvMass();
        } else if (const btRigidBody* body = btRigidBody::upcast(end->object)) {
            row.target -= end->linear.dot(body->getLinearVelocity()) + end->angular.dot(body->getAngularVelocity());
        }
    }
    row.stiffness = size > 0 ? rowStiffness * mass_ / size : 0;
    row.warm = std::clamp(lastImpulse * stepRatio_, -heaviestLoad * weight_, heaviestLoad * weight_);
    return row;
}

/// Makes the row a wall. It allows just the speed that reaches it. An overlap cannot deepen, and is pushed out with
/// a bounded speed and force, so that one which cannot be undone comes to rest.
void IslandSolver::ease(Row& row, float gap, float speed, float mostImpulse) const {
    row.low = 0;
    row.stiffness *= wallShare;
    const float depth = -gap - contactSlop * scale_.length;
    if (gap > 0) {
        row.target -= gap / step_;
    } else if (depth > 0) {
        row.stop = row.target;
        row.target += std::min(depth / std::max(easingSeconds * scale_.time(), 2 * step_), speed);
        row.high = mostImpulse;
    }
}

/// The ragdolls of a pile may each have come from a substep of another length.
void IslandSolver::followLastStepOf(const btCollisionObject& object) {
    const PuppetBody* body = PuppetBody::of(object);
    stepRatio_ = body && body->puppet->pace.lastStep > 0 ? step_ / body->puppet->pace.lastStep : islandRatio_;
}

void IslandSolver::addJoint(JointConstraint& joint) {
    followLastStepOf(joint.getRigidBodyB());
    const btRigidBody& parent = joint.getRigidBodyA();
    const btRigidBody& child = joint.getRigidBodyB();
    const btVector3 pivot = joint.pivot();
    const float slop = jointSlop * scale_.length + 4 * SIMD_EPSILON * pivot.length();
    const float arm = lever * scale_.length;
    btVector3 load(0, 0, 0);
    for (const JointConstraint::Row& source : joint.findRows(step_, step_)) {
        // Turns are measured at the lever, so that all impulses compare with the island's weight.
        const bool turns = source.linear == Vec3(0);
        const float unit = turns ? arm : 1;
        float& last = joint.lastImpulse(source.slot);
        keeps_.push_back({int(solver_.rows.size()), &last});
        Row& row =
            addRow({&parent, toBullet(-source.linear), toBullet(source.parentAngular * unit)},
                   {&child, toBullet(source.linear), toBullet(source.childAngular * unit)}, source.rate * unit, last);
        const float drift = turns ? source.drift * arm : source.error;
        if (source.kind == JointConstraint::Kind::Limit) {
            row.target += std::max(0.0F, drift - contactSlop * scale_.length) * jointRecovery / step_;
            ease(row, (source.drift - source.error) * arm, easingSpin * scale_.spin() * arm, limitPush * weight_);
        } else if (source.kind == JointConstraint::Kind::Friction) {
            row.high = joint.frictionTorque() * step_ / arm;
            row.low = -row.high;
            row.stiffness *= jointFrictionShare;
        } else if (source.kind == JointConstraint::Kind::Drive) {
            const JointConstraint::Pull pull = joint.pull(source);
            row.target += (pull.speed - source.rate) * unit;
            makeSpring(row, pull.stiffness / (unit * unit), pull.most / unit);
        } else {
            const float most = easingSpin * scale_.spin() * arm;
            row.target += beyond(drift, slop) * jointRecovery / step_ +
                          std::clamp(beyond(source.error * unit - drift, slop) * jointRecovery / step_, -most, most);
            load += toBullet(source.linear * row.warm);
        }
    }
    stiffen(parent, pivot, load.length());
    stiffen(child, pivot, load.length());
}

/// Any other constraint, through the rows that it would give Bullet's solver.
void IslandSolver::addConstraint(btTypedConstraint& constraint, const btContactSolverInfo& info) {
    btTypedConstraint::btConstraintInfo1 size{};
    const float applied = constraint.internalGetAppliedImpulse();
    constraint.buildJacobian(); // Some clear their applied impulse here.
    constraint.internalSetAppliedImpulse(applied);
    constraint.getInfo1(&size);
    if (size.m_numConstraintRows == 0) {
        return;
    }
    btSolverConstraint blank{};
    blank.m_contactNormal1 = blank.m_contactNormal2 = blank.m_relpos1CrossNormal =
        blank.m_relpos2CrossNormal = {0, 0, 0};
    blank.m_lowerLimit = -SIMD_INFINITY;
    blank.m_upperLimit = SIMD_INFINITY;
    blank.m_cfm = info.m_globalCfm;
    bulletRows_.assign(size.m_numConstraintRows, blank);
    btSolverConstraint& first = bulletRows_[0];
    // Some limits are impulses, and some are forces over `fps`. Asked for the whole step, both are shared out alike.
    const float share = step_ / wholeStep_;
    btTypedConstraint::btConstraintInfo2 wanted{.fps = 1 / wholeStep_,
                                                .erp = info.m_erp / share,
                                                .m_J1linearAxis = first.m_contactNormal1,
                                                .m_J1angularAxis = first.m_relpos1CrossNormal,
                                                .m_J2linearAxis = first.m_contactNormal2,
                                                .m_J2angularAxis = first.m_relpos2CrossNormal,
                                                .rowskip = sizeof(btSolverConstraint) / sizeof(btScalar),
                                                .m_constraintError = &first.m_rhs,
                                                .cfm = &first.m_cfm,
                                                .m_lowerLimit = &first.m_lowerLimit,
                                                .m_upperLimit = &first.m_upperLimit,
                                                .m_numIterations = info.m_numIterations,
                                                .m_damping = info.m_damping};
    constraint.getInfo2(&wanted);
    const float breaking = strengthLeft(constraint);
    for (const btSolverConstraint& source : bulletRows_) {
        Row& row = addRow({&constraint.getRigidBodyA(), source.m_contactNormal1, source.m_relpos1CrossNormal},
                          {&constraint.getRigidBodyB(), source.m_contactNormal2, source.m_relpos2CrossNormal},
                          source.m_rhs, 0);
        row.low = std::max(source.m_lowerLimit * share, -breaking);
        row.high = std::max(row.low, std::min(source.m_upperLimit * share, breaking));
    }
}

void IslandSolver::addContacts(btPersistentManifold& manifold) {
    const btCollisionObject& a = *manifold.getBody0();
    const btCollisionObject& b = *manifold.getBody1();
    if (!givesWay(a) && !givesWay(b)) {
        for (int i = 0; i < manifold.getNumContacts(); ++i) {
            manifold.getContactPoint(i).m_appliedImpulse = 0;
        }
        return;
    }
    followLastStepOf(a);
    float push = groundPush * weight_;
    if (givesWay(a) && givesWay(b)) {
        const float lighter = std::min(btRigidBody::upcast(&a)->getMass(), btRigidBody::upcast(&b)->getMass());
        push = bodyPush * weight_ * lighter / mass_;
    }
    const int first = int(solver_.rows.size());
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        btManifoldPoint& point = manifold.getContactPoint(i);
        const btVector3& normal = point.m_normalWorldOnB;
        const btVector3 armA = point.m_positionWorldOnA - a.getWorldTransform().getOrigin();
        const btVector3 armB = point.m_positionWorldOnB - b.getWorldTransform().getOrigin();
        keeps_.push_back({int(solver_.rows.size()), &point.m_appliedImpulse});
        Row& row = addRow({&a, normal, armA.cross(normal)}, {&b, -normal, normal.cross(armB)}, 0,
                          std::max(0.0F, point.m_appliedImpulse));
        stiffen(a, point.m_positionWorldOnA, row.warm);
        stiffen(b, point.m_positionWorldOnB, row.warm);

        const float closing =
            point.m_combinedRestitution > 0
                ? normal.dot(velocityAt(b, point.m_positionWorldOnB) - velocityAt(a, point.m_positionWorldOnA))
                : 0;
        if (closing > bouncingSpeed * scale_.speed() && closing * step_ > point.m_distance1) {
            row.low = 0;
            row.target += closing * point.m_combinedRestitution;
        } else {
            ease(row, point.m_distance1, easingSpeed * scale_.speed(), push);
        }
    }
    addFriction(manifold, first);
}

/// Two directions at each point, the first along the slip, and three of rolling for the manifold as a whole.
void IslandSolver::addFriction(btPersistentManifold& manifold, int firstContact) {
    const btCollisionObject& a = *manifold.getBody0();
    const btCollisionObject& b = *manifold.getBody1();
    const auto bear = [](Row& row, float share, float friction, int first, int count) {
        row.friction = friction;
        row.stiffness *= share;
        row.firstLoad = first;
        row.loadCount = count;
    };
    const PuppetBody* limb = PuppetBody::of(a);
    const Vec3* homing = limb && limb->homing && b.isStaticObject() ? &*limb->homing : nullptr;
    bool rubs = false;
    for (int i = 0; i < manifold.getNumContacts() && manifold.getContactPoint(i).m_combinedFriction > 0; ++i) {
        btManifoldPoint& point = manifold.getContactPoint(i);
        const btVector3& normal = point.m_normalWorldOnB;
        const btVector3& at = point.m_positionWorldOnA;
        const btVector3 last = lateralImpulse(point);
        btVector3 slip = velocityAt(a, at) - velocityAt(b, at);
        const float closing = std::max(0.0F, -normal.dot(slip)) + scale_.gravity() * step_;
        if (point.m_appliedImpulse <= 0 && point.m_distance1 - 2 * step_ * closing > rubbingReach * scale_.length) {
            point.m_appliedImpulseLateral1 = point.m_appliedImpulseLateral2 = 0;
            continue;
        }
        rubs = true;
        slip -= normal * normal.dot(slip);
        if (slip.length() > slipSpeed * scale_.speed()) {
            point.m_lateralFrictionDir1 = slip.normalized();
            point.m_lateralFrictionDir2 = normal.cross(point.m_lateralFrictionDir1);
        } else {
            btPlaneSpace1(normal, point.m_lateralFrictionDir1, point.m_lateralFrictionDir2);
        }
        for (const auto& [way, kept] : {std::pair(point.m_lateralFrictionDir1, &point.m_appliedImpulseLateral1),
                                        {point.m_lateralFrictionDir2, &point.m_appliedImpulseLateral2}}) {
            keeps_.push_back({int(solver_.rows.size()), kept});
            Row& row = addRow({&a, way, (at - a.getWorldTransform().getOrigin()).cross(way)},
                              {&b, -way, way.cross(at - b.getWorldTransform().getOrigin())}, 0, last.dot(way));
            row.target += homing ? way.dot(toBullet(*homing)) : 0;
            bear(row, slidingShare, homing ? homingFriction : point.m_combinedFriction, firstContact + i, 1);
        }
    }
    const float arm = lever * scale_.length;
    const btVector3 zero(0, 0, 0);
    for (int axis = 0; axis < 3 && rubs && manifold.getContactPoint(0).m_combinedRollingFriction > 0; ++axis) {
        btVector3 turn = zero;
        turn[axis] = arm;
        bear(addRow({&a, zero, turn}, {&b, zero, -turn}, 0, 0), rollingShare,
             manifold.getContactPoint(0).m_combinedRollingFriction / arm, firstContact, manifold.getNumContacts());
    }
}

void IslandSolver::storeImpulses(btTypedConstraint& constraint, std::span<const Row> rows) const {
    float largest = 0;
    for (const Row& row : rows) {
        largest = std::max(largest, std::abs(row.impulse));
    }
    if (largest >= strengthLeft(constraint)) {
        constraint.setEnabled(false);
    }
    constraint.internalSetAppliedImpulse(constraint.internalGetAppliedImpulse() + largest);
    if (btJointFeedback* feedback = constraint.getJointFeedback()) {
        Vec6 onA;
        Vec6 onB;
        for (const Row& row : rows) {
            onA.add(row.onA, row.impulse / step_);
            onB.add(row.onB, row.impulse / step_);
        }
        feedback->m_appliedForceBodyA = part(onA, 0);
        feedback->m_appliedTorqueBodyA = part(onA, 3);
        feedback->m_appliedForceBodyB = part(onB, 0);
        feedback->m_appliedTorqueBodyB = part(onB, 3);
    }
}

bool IslandSolver::solve(const Island& island, Scale scale, int rounds, const btContactSolverInfo& info,
                         float stepRatio, float wholeStep) {
    scale_ = scale;
    step_ = info.m_timeStep;
    wholeStep_ = wholeStep;
    islandRatio_ = stepRatio;
    solver_.rows.clear();
    keeps_.clear();
    constraintEnds_.clear();
    addBodies(island);
    for (btTypedConstraint* constraint : island.constraints) {
        if (JointConstraint* joint = jointOf(*constraint)) {
            addJoint(*joint);
        } else {
            addConstraint(*constraint, info);
        }
        constraintEnds_.push_back(int(solver_.rows.size()));
    }
    for (btPersistentManifold* manifold : island.manifolds) {
        if (manifold->getNumContacts() > 0) {
            addContacts(*manifold);
        }
    }
    finishBodies();

    const bool direct = bodies_.empty() || solver_.solve({.rounds = rounds,
                                                          .tolerance = tolerance * weight_ * weight_ / mass_,
                                                          .negligible = negligibleLoad * weight_,
                                                          .slip = slipSpeed * scale_.speed()});
    for (const Keep& keep : keeps_) {
        *keep.impulse = solver_.rows[keep.row].impulse;
    }
    for (int i = 0, first = 0; i < std::ssize(constraintEnds_); first = constraintEnds_[i++]) {
        storeImpulses(*island.constraints[i], std::span(solver_.rows).subspan(first, constraintEnds_[i] - first));
    }
    for (btRigidBody* body : bodies_) {
        const Vec6& velocity = solver_.velocities[body->getCompanionId()];
        body->setLinearVelocity(part(velocity, 0));
        body->setAngularVelocity(part(velocity, 3));
        body->setCompanionId(-1);
    }
    return direct;
}

} // namespace ragsmith
