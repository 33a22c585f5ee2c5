#pragma once

#include "core/base/result.h"
#include "core/check/settings.h"
#include "core/simulation/take.h"

#include <span>

namespace ragsmith {

/// What went wrong in a trial.
struct Fault {
    Rule rule = Rule::Explosion;
    int body = none;  ///< For a joint's fault, its child.
    int joint = none; ///< May be `none`.
    size_t frame = 0;
    std::string what; ///< It follows the body's or joint's name: "opens by 52 mm".
};

/// At most one of each rule. `scale` is the ragdoll's size over a 1.8 m human's.
std::vector<Fault> judgeTake(const Assembly& ragdoll, const Take& take, const Thresholds& limits, float scale);

} // namespace ragsmith
