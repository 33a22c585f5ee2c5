#pragma once

#include <array>
#include <string_view>

namespace ragsmith {

struct Zone {
    std::string_view name;
    float damage;
};

/// Those that roles have. Any other is the artist's own.
inline constexpr std::array<Zone, 8> usualZones{{{"head", 3},
                                                 {"torso", 1},
                                                 {"arm", 0.75F},
                                                 {"leg", 0.75F},
                                                 {"wing", 0.5F},
                                                 {"tail", 0.5F},
                                                 {"prop", 0},
                                                 {"other", 1}}};

std::string_view zoneOfRole(std::string_view role);

inline bool isProp(const auto& body) {
    return zoneOfRole(body.role) == "prop";
}

} // namespace ragsmith
