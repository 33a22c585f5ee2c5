#include "core/export/engines/collision_systems.h"

#include <algorithm>
#include <map>

namespace ragsmith::engines {
namespace {

/// By a body's name, the bodies with which it does not collide.
using Partners = std::map<std::string, std::set<std::string>>;

Partners partnersOf(const Assembly& assembly) {
    Partners partners;
    for (const Body& body : assembly.bodies) {
        partners[body.name] = {};
    }
    for (const auto& [first, second] : assembly.noCollide) {
        partners[first].insert(second);
        partners[second].insert(first);
    }
    return partners;
}

} // namespace

std::vector<CollisionFilter> collisionFilters(const Assembly& assembly, Losses& losses) {
    const Partners partners = partnersOf(assembly);
    Partners open = partners; // Of the bodies with no system of their own, the pairs that nothing yet keeps apart.
    for (const Joint& joint : assembly.joints) {
        open[joint.parent].erase(joint.child);
        open[joint.child].erase(joint.parent);
    }
    // A refusal from one side is enough, so the bodies in the most pairs get systems first. The others share two.
    const int count = int(assembly.bodies.size());
    for (int left = count <= mostSystems ? count : mostSystems - 2; left > 0; --left) {
        const auto busiest =
            open.extract(std::ranges::max_element(open, {}, [](const auto& entry) { return entry.second.size(); }));
        for (const std::string& partner : busiest.mapped()) {
            open[partner].erase(busiest.key());
        }
    }
    const auto isCrowded = [&](const Body& body) { return open.contains(body.name) && !open.at(body.name).empty(); };
    losses.forBodies(isCrowded, "To keep within 32 collision systems, {} do not collide with each other.");

    std::map<bool, std::string> shared; // By whether its bodies are crowded.
    std::vector<CollisionFilter> filters;
    for (const Body& body : assembly.bodies) {
        const bool own = !open.contains(body.name);
        auto& [system, refused] = filters.emplace_back();
        system = own ? body.name : shared.try_emplace(isCrowded(body), body.name).first->second;
        std::ranges::copy_if(partners.at(body.name), std::inserter(refused, refused.end()),
                             [&](const std::string& partner) { return !open.contains(partner); });
        // Babylon's loader takes a filter that refuses nothing for one that refuses all.
        if (isCrowded(body) || (own && refused.empty())) {
            refused.insert(system);
        }
    }
    return filters;
}

} // namespace ragsmith::engines
