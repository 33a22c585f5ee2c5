#include "tests/engines/engine.h"

#include <mujoco/mujoco.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace ragsmith::test {
namespace {

constexpr Quat modelFromWorld{0.70710678F, -0.70710678F, 0, 0}; ///< From Z up to Y up.

Vec3 pointAt(const mjtNum* values) {
    return modelFromWorld * Vec3(values[0], values[1], values[2]);
}

class MujocoEngine final : public Engine {
public:
    explicit MujocoEngine(const Setup& setup) {
        const auto& [file, bodies, falling, floor] = setup;
        std::array<char, 1000> error{};
        model_.reset(mj_loadXML(file.c_str(), nullptr, error.data(), error.size()));
        if (!model_) {
            throw std::runtime_error(error.data());
        }
        model_->opt.disableflags |= falling ? 0 : mjDSBL_GRAVITY | mjDSBL_CONTACT | mjDSBL_FRICTIONLOSS;
        model_->geom_pos[2] = floor; // The floor is the first geom.
        model_->geom_sameframe[0] = 0;
        data_.reset(mj_makeData(model_.get()));
        for (const NamedBody& body : bodies) {
            if (ids_.emplace_back(mj_name2id(model_.get(), mjOBJ_BODY, body.name.c_str())) < 0) {
                throw std::runtime_error("MuJoCo has no body " + body.name);
            }
        }
        mj_forward(model_.get(), data_.get());
    }

    Transform frame(int body) const override {
        const mjtNum* q = data_->xquat + 4 * ids_[body];
        return {pointAt(data_->xpos + 3 * ids_[body]), modelFromWorld * Quat(q[0], q[1], q[2], q[3])};
    }
    Vec3 center(int body) const override { return pointAt(data_->xipos + 3 * ids_[body]); }
    float mass(int body) const override { return model_->body_mass[ids_[body]]; }

    bool collide(int first, int second) const override {
        const auto [low, high] = std::minmax(ids_[first], ids_[second]);
        const bool filtered = (model_->opt.disableflags & mjDSBL_FILTERPARENT) == 0;
        const std::span excluded(model_->exclude_signature, model_->nexclude);
        return !(filtered && model_->body_parentid[high] == low) &&
               std::ranges::count(excluded, ((low + 1) << 16) + high + 1) == 0;
    }

    void step(float seconds, std::span<const Vec3> torques, float kept) override {
        mju_scl(data_->qvel, data_->qvel, kept, model_->nv);
        for (size_t body = 0; body < ids_.size(); ++body) {
            const Vec3 torque = glm::conjugate(modelFromWorld) * torques[body];
            std::copy_n(&torque.x, 3, data_->xfrc_applied + 6 * ids_[body] + 3);
        }
        model_->opt.timestep = seconds;
        mj_step(model_.get(), data_.get());
        mj_kinematics(model_.get(), data_.get());
        if (std::ranges::any_of(data_->warning, &mjWarningStat::number)) {
            throw std::runtime_error("MuJoCo gave a warning");
        }
    }

private:
    std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model_{nullptr, mj_deleteModel};
    std::unique_ptr<mjData, decltype(&mj_deleteData)> data_{nullptr, mj_deleteData};
    std::vector<int> ids_;
};

} // namespace

std::unique_ptr<Engine> loadMujoco(const Setup& setup) {
    return std::make_unique<MujocoEngine>(setup);
}

} // namespace ragsmith::test
