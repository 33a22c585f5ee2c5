#pragma once

#include <box2d/box2d.h>
#include <ragsmith/assembly.h>

#include <set>
#include <vector>

/// Per body of the profile: its bone's origin in metres, and the direction of that bone's X axis.
using FlatPose = std::vector<b2Transform>;

/// A planar profile in a Box2D world. It starts alive: the central body and loose props are steered, and motors turn
/// the others.
class Box2dRagdoll {
public:
    /// Poses are those of the character as it was drawn; `flipped` mirrors them. The world outlives it, and has a
    /// `RagdollFilter`.
    Box2dRagdoll(b2World& world, const ragsmith::Assembly& profile, const FlatPose& pose, bool flipped);
    ~Box2dRagdoll();
    Box2dRagdoll(const Box2dRagdoll&) = delete;
    Box2dRagdoll& operator=(const Box2dRagdoll&) = delete;

    /// Before each step, with the pose that the animation has at its end.
    void follow(const FlatPose& pose, float seconds);

    /// It falls, with the speed that it has.
    void letGo();

    const std::vector<b2Body*>& bodies() const { return bodies_; }

    /// Whether one of its bodies collides with any other body.
    bool collides(const b2Body* own, const b2Body* other) const;

private:
    struct Hinge {
        b2RevoluteJoint* joint;
        int parent;
        int child;
        float friction; ///< N·m.
    };

    b2Vec2 mirrored(float x, float y) const { return {side_ * x, y}; }
    float angleIn(const FlatPose& pose, int body) const { return side_ * pose[body].q.GetAngle(); }
    void addShapes(b2Body& body, const ragsmith::Body& source) const;
    void addHinge(b2World& world, const ragsmith::Assembly& profile, const ragsmith::Joint& joint);

    float side_; ///< -1 when flipped: every x and every angle changes its sign.
    float mass_;
    bool alive_ = true;
    std::vector<b2Body*> bodies_;
    std::vector<Hinge> hinges_;
    std::set<std::pair<const b2Body*, const b2Body*>> passing_;
};

/// Asks the ragdolls that the bodies belong to, which it finds by their user data.
struct RagdollFilter : b2ContactFilter {
    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;
};
