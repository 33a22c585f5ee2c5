#include "core/runtime/bullet/tie.h"

#include "core/base/rotation.h"
#include "core/geometry/bullet_math.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float widestGap = 0.1F; ///< Metres, across which it is still a pivot.
constexpr float closingSpeed = 1; ///< m/s at most.
constexpr float closingSpin = 4;  ///< rad/s at most.

} // namespace

Tie::Tie(btRigidBody& first, btRigidBody& second, const RagdollDef& def, size_t index)
    : btTypedConstraint(MAX_CONSTRAINT_TYPE, first, second),
      joint_(&def.assembly.extraJoints[index]),
      scale_(def.scale) {
    std::ranges::transform(def.extraJoints[index].bodies, massFromBody_.begin(),
                           [&](int body) { return inverse(def.bodies[body].mass.bodyFromMass); });
}

void Tie::anchor(const Transform& first, const Transform& second) {
    const Transform end = inverse(first) * second * Transform{joint_->secondPoint};
    const float gap = glm::distance(end.position, joint_->firstPoint);
    length_ = isStrap() ? std::max(joint_->length, gap) : gap > widestGap * scale_.length ? gap : 0;
    frames_ = {massFromBody_[0] * (length_ > 0 ? Transform{joint_->firstPoint} : end),
               massFromBody_[1] * Transform{joint_->secondPoint}};
}

void Tie::getInfo1(btConstraintInfo1* info) {
    *info = {length_ > 0 ? 1 : joint_->type == ExtraJointType::Fixed ? 6 : 3, 0};
}

void Tie::getInfo2(btConstraintInfo2* info) {
    const std::array masses{fromBullet(m_rbA.getWorldTransform()), fromBullet(m_rbB.getWorldTransform())};
    const std::array ends{masses[0] * frames_[0], masses[1] * frames_[1]};
    int at = 0;
    // The speed of the second end over the first, along a direction or about one.
    const auto addRow = [&](const Vec3& along, const Vec3& about, float speed, float low) {
        const auto store = [&](const Vec3& vector, btScalar* to) { std::copy_n(&vector.x, 3, to + at); };
        store(-along, info->m_J1linearAxis);
        store(along, info->m_J2linearAxis);
        store(-about - glm::cross(ends[0].position - masses[0].position, along), info->m_J1angularAxis);
        store(about + glm::cross(ends[1].position - masses[1].position, along), info->m_J2angularAxis);
        info->m_constraintError[at] = speed;
        info->m_lowerLimit[at] = low;
        info->m_upperLimit[at] = SIMD_INFINITY;
        at += info->rowskip;
    };
    const auto closing = [&](float error, float most) {
        return std::clamp(error * info->erp * info->fps, -most, most);
    };
    const Vec3 gap = ends[0].position - ends[1].position;
    const float fastest = closingSpeed * scale_.speed();
    if (length_ > 0) {
        const float excess = glm::length(gap) - length_;
        addRow(directionOr(gap, axisY), Vec3(0), excess < 0 ? excess * info->fps : closing(excess, fastest), 0);
        return;
    }
    const Vec3 turn = toRotationVector(ends[0].rotation * glm::conjugate(ends[1].rotation));
    for (const Vec3& axis : {axisX, axisY, axisZ}) {
        addRow(axis, Vec3(0), closing(glm::dot(gap, axis), fastest), -SIMD_INFINITY);
        if (joint_->type == ExtraJointType::Fixed) {
            addRow(Vec3(0), axis, closing(glm::dot(turn, axis), closingSpin * scale_.spin()), -SIMD_INFINITY);
        }
    }
}

} // namespace ragsmith
