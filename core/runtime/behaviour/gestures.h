#pragma once

#include "core/runtime/behaviour/bearing.h"

#include <algorithm>

namespace ragsmith {

/// How a behaviour uses a joint.
struct Effort {
    float hertz = 0;  ///< At which the limb beyond would swing, at a human's size.
    float torque = 0; ///< At most, as the lever in metres at which the joint would hold the whole figure.
    float share = 1;  ///< Of both, as it tires.
    float weight = 1; ///< How far it takes the place of what the joint was asked before.
};

/// Where a limb's tip is to be, from its root. All is in the world.
struct Reach {
    Vec3 way{0};
    Vec3 pole{0};     ///< Toward which the knee or the elbow points.
    Vec3 velocity{0}; ///< Of `way`.

    /// A limb that bears the body which it hangs from also turns that: by this, and against this share of its spin.
    Quat parentTurn = noRotation;
    float hold = 0;
};

/// What the behaviours ask of the joints and bodies in one step. It is laid over the orders of the muscles.
class Gestures {
public:
    explicit Gestures(size_t bodyCount) : asked_(bodyCount) {}

    void clear() { std::ranges::fill(asked_, Asked()); }

    /// Turns a body's joint, within its limit: to a rotation in the world, or to its animated pose turned further about
    /// a rotation vector in the world.
    void turnTo(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort);
    void bend(const Bearing& bearing, int body, const Vec3& turn, const Effort& effort);

    /// To a rotation of the joint itself, which moves on at a spin in the world.
    void setJoint(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort,
                  const Vec3& spin = Vec3(0));

    /// Its end is left alone.
    void reach(const Bearing& bearing, const Limb& limb, const Reach& goal, const Effort& effort);

    /// A force on a body, along a line through a point.
    void press(const Bearing& bearing, int body, const Vec3& force, const Vec3& point);
    void twist(int body, const Vec3& torque) { asked_[body].torque += torque; }

    /// The body holds on to the ground.
    void grip(int body) { asked_[body].grips = true; }

    /// What is asked of its joint from now on may swing past the limit by so many radians.
    void loosen(int body, float give) { asked_[body].give = give; }

    void layOver(Orders& orders) const;

private:
    struct Asked {
        float weight = 0;
        Quat aim = noRotation; ///< As in `JointAim`.
        Vec3 spin{0};
        Spring spring;
        Vec3 force{0};
        Vec3 torque{0};
        bool grips = false;
        float give = 0;
    };

    /// As `setJoint`, for a rotation that is known to be within the limit.
    void ask(const Bearing& bearing, int body, const Quat& rotation, const Effort& effort, const Vec3& spin);

    std::vector<Asked> asked_;
};

/// The share of its length to which a limb is stretched at most. A straight one could bend either way.
inline constexpr float straightest = 0.994F;

} // namespace ragsmith
