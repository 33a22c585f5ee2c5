#pragma once

#include "core/runtime/behaviour/seam.h"
#include "core/runtime/rig/definition.h"

#include <span>

// A strand is a chain of points, one at the tip of each link. Each moves freely for a step, and is then put back at its
// link's length from the one before, which does not move for it. That needs one pass and never stretches. The pull that
// it would have given goes into the earlier point's velocity instead.
// Source: Müller, Kim and Chentanez, "Fast Simulation of Inextensible Hair and Fur".
namespace ragsmith {

/// All is in the world's axes and the profile's metres.
class StrandSolver {
public:
    /// Keeps a reference to `def`.
    explicit StrandSolver(const RagdollDef& def);

    /// `worldFromModel` places the pose.
    void advance(std::span<const Transform> pose, const Transform& worldFromModel, const Vec3& gravity,
                 const Surroundings& surroundings, float seconds);
    void apply(std::span<Transform> pose);
    void reset();
    void teleport(const Transform& move);
    float speed() const { return speed_; }

private:
    /// A shape of a body, as a box with rounded edges.
    struct Obstacle {
        int body = 0;
        Transform inBody;
        Vec3 half{0};
        float radius = 0;
        Transform frame;
        Vec3 anchor{0}; ///< Where it was a moment ago.

        /// The way out, and how far a point is outside.
        std::pair<Vec3, float> surfaceNear(const Vec3& point) const;
    };

    struct Link {
        const Strand* strand = nullptr;
        const StrandLink* shape = nullptr;
        int bone = none;
        int parent = none; ///< The nearest link above.
        int children = 0;
        int holder = 0; ///< The body that it hangs from.

        /// Per obstacle: how near its middle and its tip may come. Where it is modelled inside one, that is as deep.
        std::vector<Vec2> clearances;

        Quat swing = noRotation; ///< From the animated pose, in the bone's frame.
        Transform move;          ///< From the bone's frame in the pose to its swung one.
        Vec3 tip{0};
        Vec3 velocity{0};
        Vec3 animatedTip{0};
        Vec3 animatedVelocity{0};
        Vec3 anchor{0};                ///< As an obstacle's, of its animated tip.
        std::optional<Surface> ground; ///< That it lies on.
    };

    struct Step;
    void follow(const Step& step);
    void noteStillness(const Step& step);
    void swing(const Step& step);
    Vec3 keepOut(Link& link, const Step& step, const Vec3& head, Vec3 way) const;

    const RagdollDef* def_;
    std::vector<Obstacle> obstacles_;
    std::vector<Link> links_;                 ///< Parents first.
    std::vector<std::pair<int, int>> riders_; ///< Each bone that a link moves, and that link.
    bool started_ = false;
    bool fresh_ = false; ///< It has had one pose, and so no velocity.
    float speed_ = 0;
    float stillFor_ = 0; ///< Seconds.
    float anchoredFor_ = 0;
    Vec3 gravity_{0};
};

} // namespace ragsmith
