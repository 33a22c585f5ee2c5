#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/text.h"
#include "core/export/engines/writers.h"
#include "core/geometry/bullet_math.h"
#include "core/runtime/bullet/body_shape.h"

#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <LinearMath/btSerializer.h>

#include <deque>

namespace ragsmith::engines {
namespace {

constexpr float narrowestConeDeg = 3;    ///< A cone-twist takes a swing under 0.05 rad for a locked one.
constexpr float longestOval = 2.2F;      ///< Length over width. A limb flutters on the rim of a longer one.
constexpr int jointIterations = 40;      ///< Bullet's 10 let a chain of heavy and light bodies stretch.
constexpr float stepSeconds = 1.0F / 60; ///< Bullet's default, which turns a break force into an impulse.

bool isCone(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    return std::min(swing.x, swing.y) >= std::max(narrowestConeDeg, std::max(swing.x, swing.y) / longestOval);
}

/// A joint's body. Bullet has its frames about the centre of mass.
struct End {
    btRigidBody& body;
    Transform massFromBody;

    btTransform place(const Transform& frame) const { return toBullet(massFromBody * frame); }
};

std::unique_ptr<btTypedConstraint> makeHinge(const Joint& joint, const End& parent, const End& child) {
    const auto [parentFrame, childFrame, ranges] = hingeAboutZ(joint);
    auto hinge = std::make_unique<btHingeConstraint>(parent.body, child.body, parent.place(parentFrame),
                                                     child.place(childFrame), /*useReferenceFrameA=*/true);
    hinge->setLimit(glm::radians(ranges[2].low), glm::radians(ranges[2].high));
    return hinge;
}

/// The twist, inside the round cone that holds the swing.
std::unique_ptr<btTypedConstraint> makeCone(const Joint& joint, const End& parent, const End& child) {
    const Joint even = centred(joint);
    const Vec2 swing = glm::radians(swingOf(even.limit));
    const float widest = std::max(swing.x, swing.y);
    auto cone = std::make_unique<btConeTwistConstraint>(parent.body, child.body, parent.place(even.parentFrame),
                                                        child.place(even.childFrame));
    cone->setLimit(widest, widest, glm::radians(rangeAboutX(even.limit).high));
    return cone;
}

/// The swing alone. A cone-twist has its ellipse and its twist axis in its second body. The ellipse must be in the
/// parent, and a twist that is stopped about the parent's axis flings the limb around, so each has its own constraint.
std::unique_ptr<btTypedConstraint> makeOval(const Joint& joint, const End& parent, const End& child) {
    constexpr float freeTwist = -1;
    const Vec2 swing = glm::radians(swingOf(joint.limit));
    auto oval = std::make_unique<btConeTwistConstraint>(child.body, parent.body, child.place(joint.childFrame),
                                                        parent.place(joint.parentFrame));
    oval->setLimit(swing.y, swing.x, freeTwist);
    return oval;
}

std::unique_ptr<btTypedConstraint> makeSixDof(const Joint& joint, const End& parent, const End& child) {
    const auto [parentFrame, childFrame, ranges] = toEuler(joint);
    auto sixDof = std::make_unique<btGeneric6DofSpring2Constraint>(parent.body, child.body, parent.place(parentFrame),
                                                                   child.place(childFrame), RO_XYZ);
    for (int axis = 0; axis < 3; ++axis) {
        sixDof->setLimit(axis, 0, 0);
        // Its angles run clockwise.
        sixDof->setLimit(3 + axis, glm::radians(-ranges[axis].high), glm::radians(-ranges[axis].low));
    }
    return sixDof;
}

std::unique_ptr<btTypedConstraint> makeBall(const ExtraJoint& joint, const End& first, const End& second) {
    return std::make_unique<btPoint2PointConstraint>(first.body, second.body,
                                                     first.place({joint.firstPoint}).getOrigin(),
                                                     second.place({joint.secondPoint}).getOrigin());
}

/// The file has no list of pairs, but the bodies of a constraint need not collide, even if it holds nothing.
std::unique_ptr<btTypedConstraint> makeIdleLink(btRigidBody& first, btRigidBody& second) {
    auto link = std::make_unique<btGeneric6DofSpring2Constraint>(first, second, btTransform::getIdentity(),
                                                                 btTransform::getIdentity());
    for (int axis = 0; axis < 6; ++axis) {
        link->setLimit(axis, 1, -1); // Free.
    }
    link->setEnabled(false);
    return link;
}

/// The bodies and constraints with no world, whose gravity and solver settings would replace the game's on loading.
class Scene {
public:
    explicit Scene(const RagdollDef& def) : def_(def) {
        for (size_t body = 0; body < def.bodies.size(); ++body) {
            addBody(def.assembly.bodies[body], def.bodies[body]);
        }
        for (size_t index = 0; index < def.joints.size(); ++index) {
            const Joint& joint = def.assembly.joints[index];
            const bool isHinge = std::holds_alternative<HingeLimit>(joint.limit);
            addConstraint(index, isHinge ? makeHinge : isCone(joint) ? makeCone : makeSixDof, joint.name);
        }
        for (size_t index = 0; index < def.joints.size(); ++index) {
            if (const Joint& joint = def.assembly.joints[index]; isCone(joint) && isOval(joint)) {
                addConstraint(index, makeOval, joint.name + "_oval");
            }
        }
        for (size_t index = 0; index < def.extraJoints.size(); ++index) {
            if (const ExtraJoint& joint = def.assembly.extraJoints[index]; slackOf(joint) == 0) {
                const auto [first, second] = def.extraJoints[index].bodies;
                add(makeBall(joint, endOf(first), endOf(second)), joint.name);
            }
        }
        for (const auto& [first, second] : def.assembly.noCollide) {
            keepApart(findBody(def.assembly, first), findBody(def.assembly, second));
        }
    }

    ~Scene() {
        for (const auto& constraint : constraints_) {
            constraint->getRigidBodyA().removeConstraintRef(constraint.get());
            constraint->getRigidBodyB().removeConstraintRef(constraint.get());
        }
    }

    std::string serialize() {
        serializer_.startSerialization();
        for (const btRigidBody& body : bodies_) {
            body.getCollisionShape()->serializeSingleShape(&serializer_);
            body.serializeSingleObject(&serializer_);
        }
        for (const auto& constraint : constraints_) {
            btChunk* chunk = serializer_.allocate(constraint->calculateSerializeBufferSize(), 1);
            const char* type = constraint->serialize(chunk->m_oldPtr, &serializer_);
            serializer_.finalizeChunk(chunk, type, BT_CONSTRAINT_CODE, constraint.get());
        }
        serializer_.finishSerialization();
        return {reinterpret_cast<const char*>(serializer_.getBufferPointer()),
                size_t(serializer_.getCurrentBufferSize())};
    }

private:
    End endOf(int body) { return {bodies_[body], inverse(def_.bodies[body].mass.bodyFromMass)}; }

    void addBody(const Body& body, const BodyDef& def) {
        btRigidBody& added = bodies_.emplace_back(body.mass, nullptr, def.shape.get(), toBullet(def.mass.inertia));
        added.setCenterOfMassTransform(toBullet(body.bind * def.mass.bodyFromMass));
        added.setFriction(body.friction);
        added.setRestitution(body.restitution);
        added.setDamping(body.linearDamping, body.angularDamping);
        serializer_.registerNameForPointer(&added, body.name.c_str());
    }

    btTypedConstraint& add(std::unique_ptr<btTypedConstraint> constraint, const std::string& name) {
        btTypedConstraint& added = *constraints_.emplace_back(std::move(constraint));
        added.setOverrideNumSolverIterations(jointIterations);
        serializer_.registerNameForPointer(&added, names_.emplace_back(uniqueNames_.take(name)).c_str());
        return added;
    }

    void addConstraint(size_t index, decltype(makeHinge)* make, const std::string& name) {
        const Joint& joint = def_.assembly.joints[index];
        btTypedConstraint& added =
            add(make(joint, endOf(def_.joints[index].parent), endOf(def_.joints[index].child)), name);
        if (joint.breakForce) {
            added.setBreakingImpulseThreshold(*joint.breakForce * stepSeconds);
        }
    }

    /// A constraint is saved as one that stops collisions if one of its bodies refers to it.
    void keepApart(int first, int second) {
        if (first == second || !bodies_[first].checkCollideWith(&bodies_[second])) {
            return;
        }
        const auto [parent, child] = std::minmax(first, second);
        const int joint = def_.bodies[child].joint;
        btTypedConstraint& link = joint != none && def_.joints[joint].parent == parent
                                      ? *constraints_[joint]
                                      : *constraints_.emplace_back(makeIdleLink(bodies_[parent], bodies_[child]));
        link.getRigidBodyA().addConstraintRef(&link);
        link.getRigidBodyB().addConstraintRef(&link);
    }

    const RagdollDef& def_;
    btDefaultSerializer serializer_;
    std::deque<btRigidBody> bodies_;
    std::vector<std::unique_ptr<btTypedConstraint>> constraints_; ///< The joints first.
    UniqueNames uniqueNames_;
    std::deque<std::string> names_; ///< The serializer keeps pointers to them.
};

} // namespace

Result<std::string> writeBullet(const Job& job, Losses& losses) {
    std::vector<Joint> sixDofs = job.def.assembly.joints;
    std::erase_if(sixDofs, isCone);
    noteEulerLosses(sixDofs, losses);
    losses.add("Bullet's importer works out each body's inertia again, from the box around its shapes.");
    losses.forJoints([](const Joint& joint) { return joint.breakForce.has_value(); },
                     "The break force of {} is right only at 60 steps a second.");
    losses.leaveOut({Setting::JointFriction, Setting::Damping, Setting::GravityScale, Setting::Zone,
                     Setting::QueryShapes, Setting::PhysicsOnly});
    noteExtraJoints(job.def.assembly, losses, /*holdsStraps=*/false);
    return Scene(job.def).serialize();
}

} // namespace ragsmith::engines
