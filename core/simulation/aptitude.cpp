#include "core/simulation/aptitude.h"

#include "core/base/failure.h"
#include "core/model/words.h"
#include "core/runtime/behaviour/physique.h"
#include "core/runtime/ragdoll_def.h"

#include <fmt/format.h>

#include <set>

namespace ragsmith {

Aptitude::Aptitude(const Character& character, const Assembly& ragdoll) {
    const auto def = bindRagdoll(ragdoll, character.skeleton);
    if (!def) {
        return;
    }
    const Physique physique(**def);
    fourLegged_ = physique.legs.size() == 4;
    for (size_t each = 0; each < behaviourNames.size(); ++each) {
        if (const Result<> able = physique.allows(Behaviour(each)); !able) {
            lacks_[Behaviour(each)] = able.error();
        }
    }
}

const Diagnostic* Aptitude::lackFor(Behaviour behaviour) const {
    return lacks_.contains(behaviour) ? &lacks_.at(behaviour) : nullptr;
}

Diagnostics Aptitude::noticesFor(const Scenario& scenario) const {
    if (!scenario.behaviours.empty() && scenario.start != Control::Powered) {
        return {coded("behaviour-unsuited",
                      {.cause = fmt::format("behaviours act on a character that starts powered, and this one starts {}",
                                            controlNames[size_t(scenario.start)]),
                       .remedy = "Start it powered."})};
    }
    Diagnostics notices;
    for (const Behaviour behaviour : std::set(scenario.behaviours.begin(), scenario.behaviours.end())) {
        if (const Diagnostic* lack = lackFor(behaviour)) {
            notices.push_back(*lack);
        } else if (behaviour == Behaviour::Balance && fourLegged_) {
            notices.push_back(coded("behaviour-unsuited",
                                    {.cause = "on four legs, \"balance\" stands and buckles, but takes no steps"}));
        }
    }
    return notices;
}

} // namespace ragsmith
