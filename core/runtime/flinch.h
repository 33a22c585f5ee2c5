#pragma once

#include "core/runtime/ragdoll_def.h"

#include <span>
#include <vector>

namespace ragsmith {

/// One character's bends from shots, laid over any animation. It needs no physics world and allocates only when it is
/// made. All is in model space. A pose of the wrong length, or a bad value, is an error and changes nothing.
class Flinch {
public:
    /// `def` is not null.
    explicit Flinch(std::shared_ptr<const RagdollDef> def);
    Flinch(Flinch&&) noexcept;
    Flinch& operator=(Flinch&&) noexcept;
    ~Flinch();

    /// Adds a shot of `impulse` N·s at a point of a body, in the pose that is drawn.
    Result<> hit(std::span<const Transform> pose, int body, const Vec3& point, const Vec3& impulse);

    /// Lets `seconds` pass, and bends this frame's animated pose within the joints' limits.
    Result<> apply(std::span<Transform> pose, float seconds);

    /// False once every bend has faded. `apply` then leaves a pose exactly as it is.
    bool active() const;

    /// Forgets every bend.
    void reset();

private:
    struct Bend;

    Vec3 absorb(std::span<const Transform> pose, int body, const Vec3& point, const Vec3& impulse);

    std::shared_ptr<const RagdollDef> def_;
    std::vector<Bend> bends_;
};

} // namespace ragsmith
