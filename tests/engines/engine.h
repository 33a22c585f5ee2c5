#pragma once

#include "core/base/transform.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ragsmith::test {

struct NamedBody {
    std::string name;
    Transform bind;
};

/// An export, freshly loaded. Bodies go by their index in the profile, and all is in model space.
class Engine {
public:
    virtual ~Engine() = default;

    virtual Transform frame(int body) const = 0;
    virtual Vec3 center(int body) const = 0;
    virtual float mass(int body) const = 0;
    virtual bool collide(int first, int second) const = 0;

    /// Applies a torque to each body, and keeps the share `kept` of every speed.
    virtual void step(float seconds, std::span<const Vec3> torques, float kept) = 0;
};

struct Setup {
    std::string file;
    std::vector<NamedBody> bodies;
    bool falling = false; ///< With gravity, a floor, contacts and friction; otherwise with none.
    float floor = 0;      ///< Its height in metres.
};

// Each throws if the file does not load.
std::unique_ptr<Engine> loadBullet(const Setup& setup);
std::unique_ptr<Engine> loadMujoco(const Setup& setup);
std::unique_ptr<Engine> loadJolt(const Setup& setup); ///< Only where the build has found Jolt.

} // namespace ragsmith::test
