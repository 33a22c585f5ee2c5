#include "core/runtime/bullet/joint_constraint.h"

#include "core/base/rotation.h"
#include "core/geometry/bullet_math.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <tuple>

namespace ragsmith {
namespace {

/// The share of an error that one step of Bullet's solver removes.
constexpr float errorReduction = 0.3F;
constexpr float mostSoftness = 0.8F;

constexpr float easingSpin = 2;       ///< rad/s at most, back inside a limit.
constexpr float fastestSpin = 100;    ///< rad/s. A limit that this would not reach within a step needs no row.
constexpr float lockedWidth = 0.002F; ///< Radians. A narrower range is held at its middle.
constexpr float leastSlide = 0.01F;   ///< Radians in a step. Over less, the ellipse is as good as straight.
constexpr float thinWidth = 0.2F;     ///< Radians. One step can cross a thinner ellipse, so it gets a wall each side.

float width(const Vec2& range) {
    return range.y - range.x;
}

/// Per angle, the vector whose dot product with the child's relative spin is the angle's rate, in the parent frame.
std::array<Vec3, 3> angleGradients(const Vec2& swing) {
    const float angle = std::min(glm::length(swing), SIMD_PI - 2e-3F);
    if (angle < 1e-4F) {
        return {axisX, axisY, axisZ};
    }
    const Vec3 axis(0, glm::normalize(swing));
    const Vec3 across = glm::cross(axisX, axis);
    const Vec3 circling = (across / std::tan(angle) + axisX) * angle;
    return {axisX - across * std::tan(angle / 2), axis * axis.y + circling * across.y,
            axis * axis.z + circling * across.z};
}

void store(const Vec3& vector, btScalar* to) {
    std::copy_n(&vector.x, 3, to);
}

} // namespace

JointConstraint::JointConstraint(btRigidBody& parent, btRigidBody& child, const std::optional<JointLimit>& limit,
                                 float frictionTorque, Scale scale)
    : btTypedConstraint(MAX_CONSTRAINT_TYPE, parent, child),
      free_(!limit),
      frictionTorque_(frictionTorque),
      scale_(scale) {
    if (free_) {
        ranges_.fill({-SIMD_PI, SIMD_PI});
    } else if (const auto* hinge = std::get_if<HingeLimit>(&*limit)) {
        ranges_[0] = glm::radians(Vec2(hinge->angleDeg.low, hinge->angleDeg.high));
    } else if (const auto* cone = std::get_if<SwingTwistLimit>(&*limit)) {
        const Vec2 swing = glm::radians(cone->swingDeg);
        ranges_ = {glm::radians(Vec2(cone->twistDeg.low, cone->twistDeg.high)), Vec2(-swing.x, swing.x),
                   Vec2(-swing.y, swing.y)};
    }
}

JointConstraint::JointConstraint(btRigidBody& first, btRigidBody& second, float limitDeg, Scale scale)
    : JointConstraint(first, second, SwingTwistLimit{Vec2(limitDeg), {-180, 180}}, 0, scale) {
    pivots_ = false;
}

void JointConstraint::anchor(const Transform& parentFrame, const Transform& childFrame) {
    parentFrame_ = parentFrame;
    childFrame_ = childFrame;
    impulses_ = {};
    inherited_.fill(SIMD_2_PI);
}

bool JointConstraint::isLocked(int angle) const {
    return width(ranges_[angle]) < lockedWidth;
}

void JointConstraint::follow(const JointAim& aim) {
    // The lean comes or goes, or the child was carried past its limit.
    if (aim.turn.pulls() != aim_.turn.pulls() || aim_.idle || aim.give < aim_.give) {
        inherited_.fill(SIMD_2_PI);
    }
    aim_ = aim;
    parentFrame_.position = aim.frame.position;
    lean_ = noRotation;
    if (aim.turn.pulls() && isLocked(1) && isLocked(2)) {
        const Quat wanted = glm::conjugate(parentFrame_.rotation) * aim.frame.rotation;
        lean_ =
            isLocked(0) ? wanted * glm::angleAxis(-ranges_[0].x, axisX) : fromSwingTwist({toSwingTwist(wanted).swing});
    }
}

/// Backward Euler, which is stable at any frequency.
JointConstraint::Pull JointConstraint::pull(const Row& row) const {
    const Spring& spring = row.slot < Locks ? aim_.move : aim_.turn;
    const float drag = spring.stiffness * timeStep_ + spring.damping;
    return {row.rate + std::clamp(spring.stiffness * row.error / drag, -spring.fastest, spring.fastest),
            drag * timeStep_, spring.most * timeStep_};
}

float JointConstraint::gap() const {
    return m_rbA.getWorldTransform()(toBullet(parentFrame_.position)).distance(pivot());
}

btVector3 JointConstraint::pivot() const {
    return m_rbB.getWorldTransform()(toBullet(childFrame_.position));
}

std::span<const JointConstraint::Row> JointConstraint::findRows(float timeStep, float ahead) {
    timeStep_ = timeStep;
    const Transform parent = fromBullet(m_rbA.getWorldTransform());
    const Transform child = fromBullet(m_rbB.getWorldTransform());
    const Vec3 parentArm = parent.rotation * parentFrame_.position;
    const Vec3 childArm = child.rotation * childFrame_.position;
    const Vec3 error = (parent.position - child.position) + (parentArm - childArm);
    rowCount_ = 0;
    if (!pivots_) {
        addAngularRows(parent.rotation * parentFrame_.rotation, child.rotation * childFrame_.rotation, ahead);
    } else if (!aim_.idle && (!free_ || aim_.turn.pulls())) {
        // An arm swings on an arc, and so ends the step inside its tangent. That fades where a step is too long
        // for the spin to say where the arm will be.
        const auto inward = [&](const btRigidBody& body, const Vec3& arm) {
            const Vec3 spin = fromBullet(body.getAngularVelocity());
            return glm::cross(spin, glm::cross(spin, arm)) * (ahead / 2 / (1 + glm::dot(spin, spin) * ahead * ahead));
        };
        const Vec3 velocity = parent.rotation * aim_.velocity + inward(m_rbA, parentArm) - inward(m_rbB, childArm);
        for (const Vec3& axis : {axisX, axisY, axisZ}) {
            rows_[rowCount_] = {.kind = free_ ? Kind::Drive : Kind::Pivot,
                                .slot = rowCount_,
                                .linear = axis,
                                .parentAngular = glm::cross(axis, parentArm),
                                .childAngular = glm::cross(childArm, axis),
                                .error = glm::dot(error, axis),
                                .rate = glm::dot(velocity, axis)};
            ++rowCount_;
        }
        const Quat childRotation = child.rotation * childFrame_.rotation;
        if (!free_) {
            addAngularRows(parent.rotation * parentFrame_.rotation * lean_, childRotation, ahead);
        }
        if (aim_.turn.pulls()) {
            addDriveRows(parent.rotation, childRotation);
        }
    }

    std::array<float, SlotCount> kept{};
    for (int row = 0; row < rowCount_; ++row) {
        kept[rows_[row].slot] = impulses_[rows_[row].slot];
    }
    impulses_ = kept;
    return std::span(rows_).first(rowCount_);
}

void JointConstraint::getInfo1(btConstraintInfo1* info) {
    *info = {int(findRows(timeStep_, 0).size()), 0};
}

void JointConstraint::addAngularRow(Kind kind, int slot, const Vec3& gradient, float error) {
    const float flatness = 1 / glm::length(gradient);
    const float size = (kind == Kind::Limit ? std::max(error, 0.0F) : std::abs(error)) * flatness;
    inherited_[slot] = std::min(inherited_[slot], size);
    if (kind != Kind::Limit || -error * flatness < fastestSpin * scale_.spin() * timeStep_) {
        const Vec3 axis = gradient * flatness;
        rows_[rowCount_++] = {
            kind, slot, Vec3(0), -axis, axis, error * flatness, std::copysign(size - inherited_[slot], error)};
    }
}

void JointConstraint::addAngularRows(const Quat& parent, const Quat& child, float ahead) {
    const SwingTwist parts = toSwingTwist(glm::conjugate(parent) * child);
    const float middle = (ranges_[0].x + ranges_[0].y) / 2;
    const Vec3 angles(middle + std::remainder(parts.twist - middle, SIMD_2_PI), parts.swing);
    const std::array<Vec3, 3> gradients = angleGradients(parts.swing);
    const Mat3 axes = glm::mat3_cast(parent);

    for (int i = 0; i < 3; ++i) {
        if (isLocked(i)) {
            addAngularRow(Kind::Lock, Locks + i, axes * gradients[i], (ranges_[i].x + ranges_[i].y) / 2 - angles[i]);
        }
    }
    for (int i = 0; i < 3; ++i) {
        const Vec2& range = ranges_[i];
        if (isLocked(i)) {
            continue;
        }
        const Vec3 gradient = axes * gradients[i];
        const bool walled = i == 0 ? width(range) < SIMD_2_PI - lockedWidth
                                   : std::min(width(ranges_[1]), width(ranges_[2])) < thinWidth;
        if (walled) {
            addAngularRow(Kind::Limit, Lows + i, gradient, range.x - angles[i]);
            addAngularRow(Kind::Limit, Highs + i, -gradient, angles[i] - range.y);
        }
        if (frictionTorque_ > 0) {
            addAngularRow(Kind::Friction, Frictions + i, axes[i], 0);
        }
    }

    if (isLocked(1) || isLocked(2)) {
        return;
    }
    // A wall is the tangent where the ray from the centre through a swing meets the ellipse.
    const Vec2 halfAxes = Vec2(ranges_[1].y, ranges_[2].y) + aim_.give;
    const auto addWall = [&](int slot, const Vec2& through, float leastFill, float mostError) {
        if (const float fill = glm::length(through / halfAxes); fill > leastFill) {
            const Vec2 normal = glm::normalize(through / (halfAxes * halfAxes));
            addAngularRow(Kind::Limit, slot, axes * -(gradients[1] * normal.x + gradients[2] * normal.y),
                          std::min(mostError, glm::dot(normal, parts.swing - through / fill)));
        }
    };
    addWall(Ellipse, parts.swing, 1e-3F, SIMD_PI);
    // A limb that slides along that wall would leave the curve, so another stands where it is going.
    const Vec3 turn = fromBullet(m_rbB.getAngularVelocity() - m_rbA.getAngularVelocity()) * axes * ahead;
    if (const Vec2 way(glm::dot(gradients[1], turn), glm::dot(gradients[2], turn)); glm::length(way) > leastSlide) {
        addWall(EllipseAhead, parts.swing + way, 0.9F, 0);
    }
}

void JointConstraint::addDriveRows(const Quat& parentMass, const Quat& child) {
    const Vec3 error = toRotationVector(parentMass * aim_.frame.rotation * glm::conjugate(child));
    const Mat3 axes = glm::mat3_cast(parentMass * parentFrame_.rotation * lean_);
    for (int i = 0; i < 3; ++i) {
        if (!isLocked(i)) {
            rows_[rowCount_++] = {Kind::Drive, Drives + i, Vec3(0), -axes[i], axes[i], glm::dot(error, axes[i])};
        }
    }
    // Locks and friction move along with the aim. Limits stay.
    const Vec3 spin = parentMass * aim_.spin;
    for (Row& row : std::span(rows_).first(rowCount_).subspan(Locks)) {
        row.rate = row.kind == Kind::Limit ? 0 : glm::dot(spin, row.childAngular);
    }
}

float JointConstraint::targetSpeed(const Row& row) const {
    if (row.kind == Kind::Drive) {
        return pull(row).speed - row.rate;
    }
    const float closing = row.error / timeStep_;
    if (row.kind == Kind::Pivot) {
        return errorReduction * closing;
    }
    // A limit that is not reached yet allows just the speed that reaches it.
    const bool ahead = row.kind == Kind::Limit && row.error < 0;
    const float most = easingSpin * scale_.spin();
    const float mending = errorReduction * row.drift / timeStep_;
    return ahead ? closing : mending + std::clamp(errorReduction * closing - mending, -most, most);
}

/// Gram-Schmidt in the bodies' inverse mass. Taking equalities out of other rows leaves the solution as it is, and
/// lets a solver that visits one row at a time settle the whole joint in one visit.
void JointConstraint::decoupleRows() {
    const auto spin = [](const btRigidBody& body, const Vec3& impulse) {
        return fromBullet(body.getInvInertiaTensorWorld() * toBullet(impulse));
    };
    for (int i = 0; i < rowCount_ && !free_ && rows_[i].slot < Lows; ++i) {
        const Row& equality = rows_[i];
        const Vec3 velocity = equality.linear * (m_rbA.getInvMass() + m_rbB.getInvMass());
        const Vec3 parentSpin = spin(m_rbA, equality.parentAngular);
        const Vec3 childSpin = spin(m_rbB, equality.childAngular);
        const auto response = [&](const Row& row) {
            return glm::dot(row.linear, velocity) + glm::dot(row.parentAngular, parentSpin) +
                   glm::dot(row.childAngular, childSpin);
        };
        const float own = response(equality);
        for (int later = i + 1; later < rowCount_ && own > 0; ++later) {
            Row& row = rows_[later];
            const float share = response(row) / own;
            row.linear -= share * equality.linear;
            row.parentAngular -= share * equality.parentAngular;
            row.childAngular -= share * equality.childAngular;
            row.speed -= share * equality.speed;
        }
    }
}

/// Bullet takes a row's softness relative to its mass, and its iteration diverges once that passes 1. So soft a spring
/// is safe to apply as a fixed impulse.
void JointConstraint::soften(const Row& row, btConstraintInfo2& info, int at) const {
    float give = 0;
    float speed = 0;
    for (const auto& [body, linear, angular] : {std::tuple(&m_rbA, toBullet(-row.linear), toBullet(row.parentAngular)),
                                                {&m_rbB, toBullet(row.linear), toBullet(row.childAngular)}}) {
        give += linear.length2() * body->getInvMass() + angular.dot(body->getInvInertiaTensorWorld() * angular);
        speed += linear.dot(body->getLinearVelocity()) + angular.dot(body->getAngularVelocity());
    }
    const Pull spring = pull(row);
    if (const float softness = 1 / (spring.stiffness * give); softness < mostSoftness) {
        info.cfm[at] = softness;
        info.m_lowerLimit[at] = -spring.most;
        info.m_upperLimit[at] = spring.most;
    } else {
        info.m_lowerLimit[at] = info.m_upperLimit[at] = std::clamp(
            spring.stiffness * (row.speed - speed) / (1 + spring.stiffness * give), -spring.most, spring.most);
    }
}

void JointConstraint::getInfo2(btConstraintInfo2* info) {
    timeStep_ = 1 / info->fps;
    for (int i = 0; i < rowCount_; ++i) {
        rows_[i].speed = rows_[i].rate + targetSpeed(rows_[i]);
    }
    decoupleRows();
    // In reverse, since the last row solved holds best: friction, limits, pivot.
    for (int i = 0; i < rowCount_; ++i) {
        const Row& row = rows_[rowCount_ - 1 - i];
        const int at = i * info->rowskip;
        store(-row.linear, info->m_J1linearAxis + at);
        store(row.linear, info->m_J2linearAxis + at);
        store(row.parentAngular, info->m_J1angularAxis + at);
        store(row.childAngular, info->m_J2angularAxis + at);
        info->m_constraintError[at] = row.speed;
        const float most = row.kind == Kind::Friction ? frictionTorque_ * timeStep_ : SIMD_INFINITY;
        info->m_lowerLimit[at] = row.kind == Kind::Limit ? 0 : -most;
        info->m_upperLimit[at] = most;
        if (row.kind == Kind::Drive) {
            soften(row, *info, at);
        }
    }
}

} // namespace ragsmith
