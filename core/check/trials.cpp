#include "core/authoring/automatic.h"
#include "core/base/failure.h"
#include "core/check/inspection.h"
#include "core/check/verdict.h"
#include "core/model/field_table.h"
#include "core/model/physical.h"
#include "core/simulation/scenario_io.h"
#include "core/simulation/simulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

/// Raises a value of every item to at least `least`.
template <class Item>
void raise(std::vector<Item>& items, float Item::* value, float least) {
    std::ranges::for_each(items, [&](Item& item) { item.*value = std::max(item.*value, least); });
}

void resetMaterials(Profile& profile) {
    for (Body& body : profile.bodies) {
        copyFields(FieldGroup::Material, Body(), body);
    }
    raise(profile.joints, &Joint::friction, Joint().friction);
}

/// A trial shows what went wrong and not why, so these are guesses for a rerun to choose among.
std::vector<Fix> curesFor(const Profile& profile, const Fault& fault) {
    std::vector<Fix> fixes;
    const bool unsettled = fault.rule == Rule::Jitter || fault.rule == Rule::Restless;
    if (fault.rule == Rule::Tunnelling) {
        offer(fixes, profile, "Turn continuous collision on",
              [](Profile& edited) { edited.continuousCollision = true; });
    }
    offer(fixes, profile, "Step it at high quality", [](Profile& edited) { edited.quality = Quality::High; });
    offer(fixes, profile, "Give every body the usual friction, bounce and damping", resetMaterials);
    std::vector<int> suspects{fault.body};
    for (const Joint& joint : profile.joints) {
        if (const std::string& name = profile.bodies[fault.body].name; joint.child == name || joint.parent == name) {
            suspects.push_back(findBody(profile, joint.child == name ? joint.parent : joint.child));
        }
    }
    for (const int body : suspects) {
        offer(fixes, profile, fmt::format("Give {} its automatic values", profile.bodies[body].name),
              [=](Profile& edited) { resetBody(edited, body); });
    }
    if (unsettled) {
        offer(fixes, profile, "Damp the bodies' spin more",
              [](Profile& edited) { raise(edited.bodies, &Body::angularDamping, 0.5F); });
        offer(fixes, profile, "Stiffen the joints",
              [](Profile& edited) { raise(edited.joints, &Joint::friction, 0.25F); });
    }
    return fixes;
}

Result<Take> play(const Inspection& inspection, const char* trial, const std::stop_token& stop) {
    const float patience = std::min(inspection.limits.restSeconds * std::sqrt(inspection.scale), longestRun);
    Assembly ragdoll = inspection.profile;
    if (std::string_view(trial) ==
        "zero-gravity") { // It is of the reference pose, from which they would turn the limbs.
        ragdoll.extraJoints.clear();
    }
    return loadScenario(std::string(trialPrefix) + trial).and_then([&](const Scenario& scenario) {
        return Simulation::start(*inspection.project.character, ragdoll, scenario).map([&](Simulation run) {
            const auto over = [&] {
                return scenario.seconds ? run.finished() : run.measures().restTime || run.time() >= patience;
            };
            while (!over() && run.status() && !stop.stop_requested()) {
                run.step();
            }
            return run.take();
        });
    });
}

} // namespace

Result<> runTrials(Inspection& inspection, const std::stop_token& stop) {
    const Profile& profile = inspection.profile;
    for (const char* trial : trialNames) {
        const Result<Take> take = play(inspection, trial, stop);
        if (!take || stop.stop_requested()) {
            return fail(take ? coded("cancelled", {.cause = "the check was cancelled"}) : take.error());
        }
        for (const Fault& fault : judgeTake(physicalOf(profile), *take, inspection.limits, inspection.scale)) {
            const std::string joint = fault.joint == none ? "" : profile.joints[fault.joint].name;
            inspection.report(
                {.text = fmt::format("In the {} trial {} {}, at frame {}.", trial,
                                     joint.empty() ? profile.bodies[fault.body].name : joint, fault.what, fault.frame),
                 .rule = fault.rule,
                 .error = true,
                 .joint = joint,
                 .moment = Moment{trial, "", int(fault.frame), timeOf(fault.frame)},
                 .fixes = curesFor(profile, fault)},
                fault.body);
        }
    }
    return {};
}

} // namespace ragsmith
