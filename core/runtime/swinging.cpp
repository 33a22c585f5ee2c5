#include "core/runtime/swinging.h"

#include "core/runtime/behaviour/strand_solver.h"
#include "core/runtime/bullet/level_ray.h"
#include "core/runtime/rig/arguments.h"

namespace ragsmith {
namespace {

/// The step's world or floor, in the profile's metres.
class Ground final : public Surroundings {
public:
    explicit Ground(const SwingStep& step) : step_(step) {}

    std::optional<Surface> cast(const Vec3& from, const Vec3& to) const override {
        const float unit = step_.worldPerModel;
        if (step_.world) {
            const auto met =
                castAtLevel(*step_.world, from * unit, to * unit, step_.collisionGroup, step_.collisionMask);
            return met ? std::optional(Surface{met->point / unit, met->normal}) : met;
        }
        const Surface floor{step_.worldFromModel.position / unit,
                            glm::normalize(step_.worldFromModel.rotation) * axisY};
        const auto isAbove = [&](const Vec3& point) { return glm::dot(point - floor.point, floor.normal) > 0; };
        return isAbove(from) && !isAbove(to) ? std::optional(floor) : std::nullopt;
    }

private:
    const SwingStep& step_;
};

} // namespace

struct Swinging::State {
    std::shared_ptr<const RagdollDef> def;
    StrandSolver solver{*def};
    float worldPerModel = 1;
};

Swinging::Swinging(std::shared_ptr<const RagdollDef> def) : state_(std::make_unique<State>(std::move(def))) {}
Swinging::Swinging(Swinging&&) noexcept = default;
Swinging& Swinging::operator=(Swinging&&) noexcept = default;
Swinging::~Swinging() = default;

Result<> Swinging::advance(std::span<const Transform> pose, const SwingStep& step) {
    return checkAnimation(*state_->def, pose, step.worldFromModel, step.seconds)
        .and_then([&] { return checkSize("worldPerModel", step.worldPerModel); })
        .and_then([&] { return checkPoint("gravity", step.gravity); })
        .map([&] {
            state_->worldPerModel = step.worldPerModel;
            state_->solver.advance(pose, scaled(step.worldFromModel, 1 / step.worldPerModel),
                                   step.gravity / step.worldPerModel, Ground(step), step.seconds);
        });
}

Result<> Swinging::apply(std::span<Transform> pose) {
    return checkLength(state_->def->skeleton.size(), pose.size(), "pose").map([&] { state_->solver.apply(pose); });
}

Result<> Swinging::teleport(const Transform& move) {
    return checkFrame("move", move).map([&] { state_->solver.teleport(scaled(move, 1 / state_->worldPerModel)); });
}

float Swinging::speed() const {
    return state_->solver.speed();
}

void Swinging::reset() {
    state_->solver.reset();
}

} // namespace ragsmith
