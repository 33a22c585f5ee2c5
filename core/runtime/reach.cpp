#include "core/runtime/reach.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/geometry/extent.h"
#include "core/runtime/rig/arguments.h"
#include "core/runtime/rig/chain_solver.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

Vec3 usualTip(const RagdollDef& def, int body) {
    const BodyDef& own = def.bodies[body];
    const Vec3 pivot = own.joint == none ? Vec3(0) : def.assembly.joints[own.joint].childFrame.position;
    const Vec3 along = directionOr(own.mass.bodyFromMass.position - pivot, axisY);
    return pivot + along * 0.75F * (reach(def.assembly.bodies[body], {}, along) - glm::dot(pivot, along));
}

Result<int> chainNamed(const Assembly& assembly, std::string_view name) {
    const int chain = findChain(assembly, name);
    if (chain == none || assembly.chains[chain].bodies.empty()) {
        std::vector<std::string> names;
        std::ranges::transform(assembly.chains, std::back_inserter(names), &Chain::name);
        return fail("no-such-chain", {.cause = fmt::format("there is no chain \"{}\"", name),
                                      .remedy = suggestNames(std::string(name), names)});
    }
    return chain;
}

} // namespace

Result<float> reachFor(const RagdollDef& def, std::span<Transform> pose, const ReachGoal& goal, ReachState* state) {
    const auto solve = [&](int chain) {
        int last = 0;
        for (const std::string& name : def.assembly.chains[chain].bodies) {
            last = std::max(last, findBody(def.assembly, name));
        }
        const Vec3 tip = pose[def.bodies[last].bone] * goal.tip.value_or(usualTip(def, last));
        const ChainSolver solver(def, pose, def.chains[chain], last, tip);
        const PerLink<Quat> solution =
            state && state->solved ? solver.follow(state->rotations, goal.target) : solver.solve(goal.target);
        if (state) {
            *state = {solution, true};
        }
        solver.apply(def, pose, solution, goal.weight);
        return solver.miss(solution, goal.target);
    };
    return checkPose(def, pose, "pose")
        .and_then([&] { return checkPoint("target", goal.target); })
        .and_then([&] { return checkPoint("tip", goal.tip.value_or(Vec3(0))); })
        .and_then([&] { return checkRange("weight", goal.weight, 1); })
        .and_then([&] { return chainNamed(def.assembly, goal.chain); })
        .map(solve);
}

} // namespace ragsmith
