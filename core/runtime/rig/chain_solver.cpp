#include "core/runtime/rig/chain_solver.h"

#include "core/base/rotation.h"

#include <algorithm>
#include <random>
#include <utility>

namespace ragsmith {
namespace {

constexpr int mostSteps = 80;
constexpr int mostStarts = 12;
constexpr float closeEnough = 2e-5F; ///< Of the chain's length.
constexpr float missed = 5e-4F;      ///< Likewise.
constexpr float longestStep = 0.25F; ///< Likewise.

constexpr float widestTurn = 0.12F; ///< Radians of a joint from one solution to the next.

} // namespace

ChainSolver::ChainSolver(const RagdollDef& def, std::span<const Transform> pose, std::span<const int> chain, int last,
                         const Vec3& tip)
    : tip_(tip) {
    Vec3 end = tip;
    for (int body = last; count_ < mostLinks && std::ranges::count(chain, body) > 0 && def.bodies[body].joint != none;
         body = def.bodies[body].parent) {
        bodies_[count_] = body;
        joints_[count_] = PosedJoint(def, pose, body);
        length_ += glm::distance(std::exchange(end, joints_[count_].pivot), joints_[count_].pivot);
        ++count_;
    }
}

PerLink<Quat> ChainSolver::solve(const Vec3& target) const {
    const PerLink<Quat> posed = posedRotations();
    const PerLink<Quat> nearest = approach(target);
    const bool inRange = count_ > 0 && glm::distance(target, joints_[count_ - 1].pivot) < length_;
    std::minstd_rand random(1); // The same goal gives the same pose.
    const auto angle = [&] { return float(random() % 2001) / 1000 - 1; };
    for (int start = 1; start < mostStarts && inRange && miss(nearest, target) > missed * length_; ++start) {
        PerLink<Quat> other = posed;
        for (int link = 0; link < count_; ++link) {
            const Vec3 turn = Vec3{angle(), angle(), angle()} * (0.5F + 0.15F * float(start));
            other[link] = joints_[link].limited(fromRotationVector(turn) * posed[link]);
        }
        other = descend(other, target);
        if (miss(other, target) <= missed * length_) {
            return other;
        }
    }
    return nearest;
}

PerLink<Quat> ChainSolver::follow(PerLink<Quat> last, const Vec3& target) const {
    for (int link = 0; link < count_; ++link) {
        last[link] = joints_[link].limited(last[link]);
    }
    PerLink<Quat> next = length_ > 0 ? descend(last, target) : last;
    float turn = widestTurn;
    for (int link = 0; link < count_; ++link) {
        turn = std::max(turn, glm::length(toRotationVector(next[link] * glm::conjugate(last[link]))));
    }
    for (int link = 0; link < count_; ++link) {
        next[link] = joints_[link].limited(glm::slerp(last[link], next[link], widestTurn / turn));
    }
    return next;
}

float ChainSolver::miss(const PerLink<Quat>& rotations, const Vec3& target) const {
    Vec3 tip = tip_;
    for (int link = 0; link < count_; ++link) {
        tip = joints_[link].moveTo(rotations[link]) * tip;
    }
    return glm::distance(tip, target);
}

PerLink<Quat> ChainSolver::descend(PerLink<Quat> rotations, const Vec3& target) const {
    float damping = 0.1F;
    float least = miss(rotations, target);
    for (int steps = 0; steps < mostSteps && least > closeEnough * length_ && damping < 10; ++steps) {
        const PerLink<Quat> next = step(rotations, target, damping * length_);
        const float left = miss(next, target);
        damping = left < least ? std::max(damping / 2, 0.003F) : damping * 4;
        rotations = left < least ? next : rotations;
        least = std::min(least, left);
    }
    return rotations;
}

PerLink<Quat> ChainSolver::step(const PerLink<Quat>& rotations, const Vec3& target, float damping) const {
    PerLink<Transform> frames;
    Transform moved;
    for (int link = count_ - 1; link >= 0; --link) {
        frames[link] = moved * Transform{joints_[link].pivot, joints_[link].frame};
        moved = moved * joints_[link].moveTo(rotations[link]);
    }
    const Vec3 tip = moved * tip_;
    const Vec3 error = (target - tip) / std::max(1.0F, glm::distance(target, tip) / (longestStep * length_));
    PerLink<Mat3> jacobians; // From a joint's spin to the tip's velocity.
    for (int link = 0; link < count_; ++link) {
        const Mat3 axes = glm::mat3_cast(frames[link].rotation);
        const Vec3 arm = tip - frames[link].position;
        jacobians[link] = Mat3(glm::cross(axes[0], arm), glm::cross(axes[1], arm), glm::cross(axes[2], arm)) *
                          joints_[link].freedom();
    }
    PerLink<Quat> next = rotations;
    for (int pass = 0, blocked = 1; pass < 4 && blocked > 0; ++pass) {
        Mat3 give(damping * damping);
        for (const Mat3& jacobian : std::span(jacobians).first(count_)) {
            give += jacobian * glm::transpose(jacobian);
        }
        const Vec3 pull = glm::inverse(give) * error;
        blocked = 0;
        for (int link = 0; link < count_; ++link) {
            const Vec3 turn = glm::transpose(jacobians[link]) * pull;
            const Quat wanted = glm::normalize(fromRotationVector(turn) * rotations[link]);
            next[link] = joints_[link].limited(wanted);
            const Vec3 lost = toRotationVector(wanted * glm::conjugate(next[link]));
            const Vec3 wall = directionOr(lost, Vec3(0));
            if (glm::length(lost) > std::max(1e-5F, 0.9F * glm::dot(turn, wall))) {
                jacobians[link] = jacobians[link] * (Mat3(1) - glm::outerProduct(wall, wall));
                ++blocked;
            }
        }
    }
    return next;
}

PerLink<Quat> ChainSolver::posedRotations() const {
    PerLink<Quat> posed;
    std::ranges::transform(joints_, posed.begin(), &PosedJoint::rotation);
    return posed;
}

PerLink<Quat> ChainSolver::approach(const Vec3& target) const {
    return length_ > 0 ? descend(posedRotations(), target) : posedRotations();
}

void ChainSolver::apply(const RagdollDef& def, std::span<Transform> pose, const PerLink<Quat>& rotations,
                        float weight) const {
    for (int link = 0; link < count_ && weight > 0; ++link) {
        const PosedJoint& joint = joints_[link];
        moveLimb(def, pose, bodies_[link],
                 joint.moveTo(joint.limited(glm::slerp(joint.rotation, rotations[link], weight))));
    }
}

void applyGrips(const RagdollDef& def, std::span<Transform> pose) {
    for (int index = 1; index < std::ssize(def.bodies); ++index) {
        // From the holder, so that a pose which has been through here already stays as it is.
        if (const BodyDef& body = def.bodies[index]; body.gripped) {
            const Transform held = scaled(pose[def.bodies[body.parent].bone], 1) *
                                   inverse(def.assembly.bodies[body.parent].bind) * def.assembly.bodies[index].bind;
            moveLimb(def, pose, index, held * inverse(scaled(pose[body.bone], 1)));
        }
    }
}

void moveLimb(const RagdollDef& def, std::span<Transform> pose, int top, const Transform& move) {
    for (const BoneDef& bone : def.bones) {
        pose[bone.bone] = def.hangsFrom(bone.rides, top) ? move * pose[bone.bone] : pose[bone.bone];
    }
}

} // namespace ragsmith
