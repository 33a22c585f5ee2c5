// engine_driver FORMAT FILE: runs the job on standard input, and prints what the engine did as JSON. With no arguments
// it lists its formats. tests/helpers/engines.py writes the job, and godot3.gd and havok.js do the same work.
#include "core/base/rotation.h"
#include "tests/engines/engine.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <iostream>
#include <map>

namespace {

using namespace ragsmith;
using namespace ragsmith::test;

constexpr float dampingSteps = 4; ///< A spring acts on where its joint will be this many steps on.

/// A damped spring with a cap on its torque, which pulls a joint's child toward a rotation in its parent.
struct Spring {
    int parent = 0;
    int child = 0;
    float stiffness = 0;  ///< N·m per radian.
    float mostTorque = 0; ///< N·m.
    Quat target = noRotation;
    Vec3 lastMiss{0};
};

template <class Value>
Value read() {
    Value value{};
    std::cin >> value;
    return value;
}

Quat readRotation() {
    Quat q = noRotation;
    std::cin >> q.x >> q.y >> q.z >> q.w;
    return q;
}

std::vector<NamedBody> readBodies() {
    std::vector<NamedBody> bodies(read<size_t>());
    for (auto& [name, bind] : bodies) {
        std::cin >> std::quoted(name) >> bind.position.x >> bind.position.y >> bind.position.z;
        bind.rotation = glm::normalize(readRotation());
    }
    return bodies;
}

std::vector<Spring> readSprings() {
    std::vector<Spring> springs(read<size_t>());
    for (Spring& spring : springs) {
        spring = {read<int>(), read<int>(), read<float>(), read<float>(), readRotation()};
    }
    return springs;
}

std::vector<Vec3> torquesOf(std::vector<Spring>& springs, const Engine& engine, size_t bodies) {
    std::vector<Vec3> torques(bodies, Vec3(0));
    for (auto& [parent, child, stiffness, mostTorque, target, lastMiss] : springs) {
        const Vec3 miss =
            toRotationVector(engine.frame(parent).rotation * target * glm::conjugate(engine.frame(child).rotation));
        const Vec3 pull = stiffness * (miss + dampingSteps * (miss - lastMiss));
        lastMiss = miss;
        const Vec3 torque = pull * mostTorque / std::max(glm::length(pull), mostTorque);
        torques[child] += torque;
        torques[parent] -= torque;
    }
    return torques;
}

std::string listOf(size_t count, const auto& item) {
    std::vector<std::string> items(count);
    for (int index = 0; index < int(count); ++index) {
        items[index] = item(index);
    }
    return fmt::format("[{}]", fmt::join(items, ","));
}

std::string poseOf(const Engine& engine, size_t bodies) {
    return listOf(bodies, [&](int body) {
        const auto [p, q] = engine.frame(body);
        return fmt::format("[{},{},{},{},{},{},{}]", p.x, p.y, p.z, q.x, q.y, q.z, q.w);
    });
}

std::string factsOf(const Engine& engine, size_t bodies) {
    return listOf(bodies, [&](int body) {
        const Vec3 center = engine.center(body);
        return fmt::format(R"({{"mass":{},"center":[{},{},{}],"collides":{}}})", engine.mass(body), center.x, center.y,
                           center.z,
                           listOf(bodies, [&](int other) { return engine.collide(body, other) ? "true" : "false"; }));
    });
}

/// Reads a trial and runs it. Returns the pose after each of its frames.
std::string filmOf(decltype(loadBullet)* load, Setup setup, float stepSeconds) {
    std::cin >> setup.falling >> setup.floor;
    const std::unique_ptr<Engine> engine = load(setup);
    const auto frames = read<size_t>();
    const auto frameSteps = read<int>();
    const auto kept = read<float>();
    const auto springFrames = read<int>();
    std::vector<Spring> springs = readSprings();
    return listOf(frames, [&](int frame) {
        if (frame == springFrames) {
            springs.clear();
        }
        for (int step = 0; step < frameSteps; ++step) {
            engine->step(stepSeconds, torquesOf(springs, *engine, setup.bodies.size()), kept);
        }
        return poseOf(*engine, setup.bodies.size());
    });
}

} // namespace

int main(int argc, char** argv) {
    const std::map<std::string, decltype(loadBullet)*> loaders{
        {"bullet", loadBullet},
        {"mjcf", loadMujoco},
#ifdef RAGSMITH_WITH_JOLT
        {"jolt", loadJolt},
#endif
    };
    if (argc != 3) {
        for (const auto& [format, load] : loaders) {
            fmt::print("{}\n", format);
        }
        return 0;
    }
    const auto load = loaders.at(argv[1]);
    std::cin.exceptions(std::ios::failbit);
    const auto stepSeconds = read<float>();
    const Setup setup{argv[2], readBodies()};
    const std::string films = listOf(read<size_t>(), [&](int /*trial*/) { return filmOf(load, setup, stepSeconds); });
    fmt::print("{{\"bodies\":{},\"films\":{}}}\n", factsOf(*load(setup), setup.bodies.size()), films);
}
