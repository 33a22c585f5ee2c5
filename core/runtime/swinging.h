#pragma once

#include "core/runtime/ragdoll_def.h"

#include <span>

class btCollisionWorld;

namespace ragsmith {

/// Where a character is in one frame.
struct SwingStep {
    float seconds = 1.0F / 60;
    Transform worldFromModel;   ///< Applied after `worldPerModel`.
    float worldPerModel = 1;    ///< The character's scale times the world's units in a metre.
    Vec3 gravity{0, -9.81F, 0}; ///< In the world.

    /// Whose floors and walls the strands lie on. With none, they lie on the floor of model space.
    const btCollisionWorld* world = nullptr;
    int collisionGroup = 1;
    int collisionMask = -1;
};

/// One character's strands, laid over the pose that is drawn, be that animated or a ragdoll's. They keep out of its
/// bodies and never move them. It needs no ragdoll and no world, and allocates only when it is made. A pose of the
/// wrong length, or a bad value, is an error and changes nothing.
class Swinging {
public:
    /// `def` is not null.
    explicit Swinging(std::shared_ptr<const RagdollDef> def);
    Swinging(Swinging&&) noexcept;
    Swinging& operator=(Swinging&&) noexcept;
    ~Swinging();

    /// Once a frame, with a pose in model space that they have not been applied to. They go along with a jump
    /// of the character that no motion could make.
    Result<> advance(std::span<const Transform> pose, const SwingStep& step);

    /// Turns their bones in a pose of any space and size.
    Result<> apply(std::span<Transform> pose);

    /// Of the fastest tip in the last frame, in metres of model space a second.
    float speed() const;

    /// Carries their swing over a move of the character in the world, be that small or a turn.
    Result<> teleport(const Transform& move);

    /// They start from the next pose, as they hang in it.
    void reset();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ragsmith
