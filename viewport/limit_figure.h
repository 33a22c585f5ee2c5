#pragma once

#include "core/model/joint_limit.h"
#include "viewport/draw_list.h"

namespace ragsmith {

/// A range of motion as unit directions in the joint's parent frame.
struct Sweep {
    std::vector<Vec3> rim; ///< An arc from low to high, or the closed edge of a cone.
    Vec3 needle{0};        ///< Where the joint is now.
};

/// All three take the joint's rotation. A hinge sweeps the child frame's Y, and a swing its X. A twist sweeps its Y
/// about the limb, wherever that has swung to.
Sweep hingeSweep(const HingeLimit& limit, const Quat& rotation);
Sweep swingSweep(const SwingTwistLimit& limit, const Quat& rotation);
Sweep twistSweep(const SwingTwistLimit& limit, const Quat& rotation);

struct LimitStyle {
    float radius = 0.1F; ///< Metres.
    bool prominent = false;
};

/// `frame` is the joint's parent frame in model space. A needle turns red past its limit.
void addLimit(Layer& layer, const JointLimit& limit, const Transform& frame, const Quat& rotation,
              const LimitStyle& style);

} // namespace ragsmith
