#include "core/model/zones.h"

#include "core/model/assembly.h"

#include <algorithm>

namespace ragsmith {
namespace {

/// How roles begin.
constexpr std::pair<std::string_view, const char*> roleZones[] = {
    {"head", "head"},   {"neck", "head"},      {"jaw", "head"},      {"pelvis", "torso"}, {"spine", "torso"},
    {"chest", "torso"}, {"clavicle", "torso"}, {"upper_arm", "arm"}, {"forearm", "arm"},  {"hand", "arm"},
    {"arm", "arm"},     {"thigh", "leg"},      {"shin", "leg"},      {"foot", "leg"},     {"toes", "leg"},
    {"leg", "leg"},     {"front_leg", "leg"},  {"hind_leg", "leg"},  {"wing", "wing"},    {"tail", "tail"},
    {"prop", "prop"}};

} // namespace

std::string_view zoneOfRole(std::string_view role) {
    const auto* found = std::ranges::find_if(roleZones, [&](const auto& one) { return role.starts_with(one.first); });
    return found == std::end(roleZones) ? "other" : found->second;
}

std::string zoneOf(const Body& body) {
    return body.zone.empty() ? std::string(zoneOfRole(body.role)) : body.zone;
}

float damageOf(const Body& body) {
    const bool usual = std::ranges::count(usualZones, body.zone, &Zone::name) > 0;
    const std::string_view zone = usual ? std::string_view(body.zone) : zoneOfRole(body.role);
    return body.damage.value_or(std::ranges::find(usualZones, zone, &Zone::name)->damage);
}

} // namespace ragsmith
