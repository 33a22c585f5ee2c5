#include "core/export/engines/colliders.h"
#include "core/export/engines/extras.h"
#include "core/export/engines/joint_frames.h"
#include "core/export/engines/jolt_stream.h"
#include "core/export/engines/model_link.h"
#include "core/export/engines/text.h"

#include <fmt/format.h>

#include <algorithm>

// Jolt's RagdollSettings in model space. A part's frame is its bone's, so a pose of the skeleton is one of the ragdoll.
namespace ragsmith::engines {
namespace {

using Value = JoltStream::Value;
using Fields = JoltStream::Fields;

constexpr int velocitySteps = 50; ///< Jolt's 10 and 2 let a chain of heavy and light bodies stretch and creep.
constexpr int positionSteps = 10;
constexpr float edgeRadius = 0.002F; ///< Metres at a human's size. Jolt's 5 cm is more than a hand is thick.
constexpr int movingLayer = 1;       ///< As in Jolt's first example.
constexpr int massAndInertiaProvided = 2;

Value of(const auto& value) {
    return JoltStream::of(value);
}

/// Jolt's oval is an ellipse in the sines of half the angles. Degrees by which its rim lies inside the profile's.
float shortfallDeg(const Joint& joint) {
    const Vec2 swing = swingOf(joint.limit);
    float worst = 0;
    for (int degrees = 0; degrees < 90 && swing.x * swing.y > 0; ++degrees) {
        const float way = glm::radians(float(degrees));
        const Vec2 sines = glm::sin(glm::radians(swing) / 2.0F) * Vec2(std::cos(way), std::sin(way));
        const Vec2 share =
            glm::normalize(sines) * glm::degrees(2 * std::asin(std::min(glm::length(sines), 1.0F))) / swing;
        // To first order: what the ellipse's equation lacks, over its slope.
        worst = std::max(worst, (1 - glm::length(share)) / glm::length(glm::normalize(share) / swing));
    }
    return worst;
}

class SettingsFile {
public:
    explicit SettingsFile(const RagdollDef& def) : def_(def) {
        const Value filter = addFilter();
        std::vector<Value> parts;
        parts.reserve(def.bodies.size());
        for (int body = 0; body < std::ssize(def.bodies); ++body) {
            parts.push_back(part(body, filter));
        }
        Fields fields{{"mSkeleton", addSkeleton()}, {"mParts", JoltStream::array(parts[0].type, parts)}};
        std::vector<Value> extras;
        while (extras.size() < def.extraJoints.size()) {
            extras.push_back(extraJoint(extras.size()));
        }
        if (!extras.empty()) {
            fields.emplace_back("mAdditionalConstraints", JoltStream::array(extras[0].type, extras));
        }
        stream_.object("RagdollSettings", "RagdollSettings", fields);
    }

    std::string text() const { return stream_.text(); }

private:
    int parentOf(int body) const { return def_.bodies[body].joint == none ? none : def_.bodies[body].parent; }

    /// Jolt finds a joint's parent by its name.
    Value addSkeleton() {
        UniqueNames unique;
        std::vector<std::string> names;
        std::vector<Value> joints;
        for (const Body& body : def_.assembly.bodies) {
            const int parent = parentOf(int(names.size()));
            names.push_back(unique.take(body.bone.name));
            joints.push_back(stream_.member(
                "Skeleton::Joint",
                {{"mName", of(names.back())}, {"mParentName", of(parent == none ? std::string() : names[parent])}}));
        }
        return stream_.object("Skeleton", "Skeleton", {{"mJoints", JoltStream::array(joints[0].type, joints)}});
    }

    /// A bit for each pair, row by row below the diagonal, that is set if they collide.
    Value addFilter() {
        const int count = int(def_.bodies.size());
        std::vector<uint8_t> table((count * (count - 1) / 2 + 7) / 8, 0xFF);
        for (const auto& [first, second] : def_.assembly.noCollide) {
            const auto [low, high] = std::minmax({findBody(def_.assembly, first), findBody(def_.assembly, second)});
            if (const unsigned bit = high * (high - 1) / 2 + low; low != high) {
                table[bit / 8] &= ~(1U << (bit % 8));
            }
        }
        std::vector<Value> bytes;
        std::ranges::transform(table, std::back_inserter(bytes), of<uint8_t>);
        return stream_.object("GroupFilterTable", "GroupFilter",
                              {{"mNumSubGroups", of(count)}, {"mTable", JoltStream::array("uint8", bytes)}});
    }

    Value addShape(const std::string& kind, const Fields& fields) {
        return stream_.object(kind + "ShapeSettings", "ShapeSettings", fields);
    }

    Value addShape(const Collider& collider) {
        const float edge = edgeRadius * def_.scale.length;
        const Vec3& half = collider.halfExtents;
        switch (collider.kind) {
        case Collider::Kind::Sphere:
            return addShape("Sphere", {{"mRadius", of(collider.radius)}});
        case Collider::Kind::Capsule:
            return addShape("Capsule",
                            {{"mRadius", of(collider.radius)}, {"mHalfHeightOfCylinder", of(collider.length / 2)}});
        case Collider::Kind::Box:
            return addShape("Box", {{"mHalfExtent", of(half)},
                                    {"mConvexRadius", of(std::min({edge, half.x / 2, half.y / 2, half.z / 2}))}});
        case Collider::Kind::Hull:
            break;
        }
        std::vector<Value> points;
        std::ranges::transform(collider.points, std::back_inserter(points), of<Vec3>);
        return addShape("ConvexHull", {{"mPoints", JoltStream::array("vec3", points)}, {"mMaxConvexRadius", of(edge)}});
    }

    Value addShape(const Body& body) {
        std::vector<Value> parts;
        for (const Shape& shape : body.shapes) {
            const Collider collider = toCollider(shape, axisY);
            parts.push_back(stream_.member("CompoundShapeSettings::SubShapeSettings",
                                           {{"mShape", addShape(collider)},
                                            {"mPosition", of(collider.frame.position)},
                                            {"mRotation", of(collider.frame.rotation)}}));
        }
        const Value whole = addShape("StaticCompound", {{"mSubShapes", JoltStream::array(parts[0].type, parts)}});
        return body.centerOfMass
                   ? addShape("OffsetCenterOfMass", {{"mInnerShape", whole}, {"mOffset", of(centerOffset(body))}})
                   : whole;
    }

    /// Its frames are in model space, which is Jolt's default.
    Value addConstraint(int index) {
        const JointDef& def = def_.joints[index];
        // The range of Jolt's hinge must hold zero.
        const Joint joint = centred(def_.assembly.joints[index]);
        const std::array frames{def_.assembly.bodies[def.parent].bind * joint.parentFrame,
                                def_.assembly.bodies[def.child].bind * joint.childFrame};
        Fields fields{{"mNumVelocityStepsOverride", of(velocitySteps)},
                      {"mNumPositionStepsOverride", of(positionSteps)}};
        const auto add = [&](const std::string& kind, const std::string& pivot, const std::string& x,
                             const std::string& across, const Vec3& acrossAxis) {
            for (char end = '1'; const Transform& frame : frames) {
                fields.insert(fields.end(), {{pivot + end, of(frame.position)},
                                             {x + end, of(frame.rotation * axisX)},
                                             {across + end, of(frame.rotation * acrossAxis)}});
                ++end;
            }
            return stream_.object(kind + "ConstraintSettings", "TwoBodyConstraintSettings", fields);
        };
        const float twist = glm::radians(rangeAboutX(joint.limit).high);
        const Vec2 swing = glm::radians(swingOf(joint.limit));
        if (twist == 0 && swing == Vec2(0)) {
            return add("Fixed", "mPoint", "mAxisX", "mAxisY", axisY);
        }
        fields.emplace_back("mMaxFrictionTorque", of(def.frictionTorque));
        if (swing == Vec2(0)) {
            fields.insert(fields.end(), {{"mLimitsMin", of(-twist)}, {"mLimitsMax", of(twist)}});
            return add("Hinge", "mPoint", "mHingeAxis", "mNormalAxis", axisY);
        }
        fields.insert(fields.end(), {{"mTwistMinAngle", of(-twist)},
                                     {"mTwistMaxAngle", of(twist)},
                                     {"mPlaneHalfConeAngle", of(swing.x)},
                                     {"mNormalHalfConeAngle", of(swing.y)}});
        return add("SwingTwist", "mPosition", "mTwistAxis", "mPlaneAxis", axisZ);
    }

    Value extraJoint(size_t index) {
        const ExtraJoint& joint = def_.assembly.extraJoints[index];
        const auto [first, second] = endsOf(def_.assembly, joint);
        Fields fields{{"mNumVelocityStepsOverride", of(velocitySteps)},
                      {"mNumPositionStepsOverride", of(positionSteps)},
                      {"mPoint1", of(first)},
                      {"mPoint2", of(second)}};
        const bool isStrap = slackOf(joint) > 0;
        if (isStrap) {
            fields.insert(fields.end(), {{"mMinDistance", of(0.0F)}, {"mMaxDistance", of(joint.length)}});
        }
        const std::array bodies = def_.extraJoints[index].bodies;
        return stream_.member(
            "RagdollSettings::AdditionalConstraint",
            {{"mBodyIdx", JoltStream::array("int", {of(bodies[0]), of(bodies[1])})},
             {"mConstraint", stream_.object(isStrap ? "DistanceConstraintSettings" : "PointConstraintSettings",
                                            "TwoBodyConstraintSettings", fields)}});
    }

    Value part(int index, const Value& filter) {
        const Body& body = def_.assembly.bodies[index];
        const BodyDef& def = def_.bodies[index];
        const Mat3 axes = glm::mat3_cast(def.mass.bodyFromMass.rotation);
        const Vec3& moments = def.mass.inertia;
        const Mat3 inertia = Mat3(axes[0] * moments.x, axes[1] * moments.y, axes[2] * moments.z) * glm::transpose(axes);
        return stream_.member(
            "RagdollSettings::Part",
            {{"mPosition", of(body.bind.position)},
             {"mRotation", of(body.bind.rotation)},
             {"mShape", addShape(body)},
             {"mCollisionGroup",
              stream_.member("CollisionGroup", {{"mGroupFilter", filter}, {"mSubGroupID", of(index)}})},
             {"mObjectLayer", of(movingLayer)},
             {"mMotionQuality", of(int(def_.assembly.continuousCollision))},
             {"mAllowSleeping", of(def_.assembly.sleeping)},
             {"mFriction", of(body.friction)},
             {"mRestitution", of(body.restitution)},
             {"mLinearDamping", of(dampingRate(body.linearDamping))},
             {"mAngularDamping", of(dampingRate(body.angularDamping))},
             {"mGravityFactor", of(body.gravityScale)},
             {"mOverrideMassProperties", of(massAndInertiaProvided)},
             {"mMassPropertiesOverride",
              stream_.member("MassProperties", {{"mMass", of(body.mass)}, {"mInertia", of(inertia)}})},
             {"mToParent",
              def.joint == none ? JoltStream::null("TwoBodyConstraintSettings") : addConstraint(def.joint)}});
    }

    const RagdollDef& def_;
    JoltStream stream_;
};

} // namespace

Result<std::string> writeJolt(const Job& job, Losses& losses) {
    constexpr float noticeableDeg = 1;
    float worst = 0;
    for (const Joint& joint : job.def.assembly.joints) {
        worst = std::max(worst, shortfallDeg(joint));
    }
    losses.forJoints(
        [](const Joint& joint) { return shortfallDeg(joint) > noticeableDeg; },
        fmt::format("Between its axes, the oval cone of {{}} stops up to {:.0f}° short.", std::ceil(worst)));
    const std::vector<Body>& bodies = job.def.assembly.bodies;
    losses.forBodies(
        [&](const Body& body) {
            return std::ranges::find(bodies, body.bone.name, [](const Body& other) { return other.bone.name; })->name !=
                   body.name;
        },
        "The bone of {} shares its name, and so gets a number.");
    losses.leaveOut({Setting::BreakForce, Setting::Zone, Setting::QueryShapes, Setting::PhysicsOnly});
    noteExtraJoints(job.def.assembly, losses);
    return SettingsFile(job.def).text();
}

} // namespace ragsmith::engines
