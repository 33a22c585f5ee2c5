#include "core/authoring/update/differences.h"

#include "core/authoring/automatic.h"
#include "core/model/field_table.h"
#include "core/model/profile_io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace ragsmith {
namespace {

const Joint* jointOf(const Assembly& assembly, const Body& body) {
    const int joint = findJointOfChild(assembly, body.name);
    return joint == none ? nullptr : &assembly.joints[joint];
}

std::vector<std::string> whatDiffers(const Body& a, const Joint* first, const Body& b, const Joint* second) {
    const bool both = first != nullptr && second != nullptr;
    std::vector<std::string> words;
    for (const auto& [differs, word] :
         {std::pair(differIn(FieldGroup::Shapes, a, b), "shapes"), std::pair(differIn(FieldGroup::Mass, a, b), "mass"),
          std::pair(differIn(FieldGroup::Material, a, b), "material"),
          std::pair(differIn(FieldGroup::HitZone, a, b), "hit zone"),
          std::pair(differIn(FieldGroup::Grip, a, b), "grip"),
          std::pair(both ? !sameGeometry(*first, *second) : first != second, "joint"),
          std::pair(both && differIn(FieldGroup::JointSettings, *first, *second), "joint settings")}) {
        if (differs) {
            words.emplace_back(word);
        }
    }
    return words;
}

std::string listed(const std::vector<std::string>& words) {
    return words.size() < 2 ? fmt::format("{}", fmt::join(words, ""))
                            : fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::vector<std::string> editsOf(const Profile& profile, int body) {
    const Body& own = profile.bodies[body];
    const int fitted = automaticBody(profile, body);
    return fitted == none ? std::vector<std::string>{"whole body"}
                          : whatDiffers(own, jointOf(profile, own), profile.automatic->bodies[fitted],
                                        automaticJoint(profile, body));
}

bool alike(const nlohmann::json& a, const nlohmann::json& b) {
    if (a.is_number_float() || b.is_number_float()) {
        constexpr double slack = 1e-4; // A tenth of a millimetre, or of a gram, and as large a share of the value.
        return a.is_number() && b.is_number() && std::abs(double(a) - double(b)) <= slack * (1 + std::abs(double(a)));
    }
    if (a.is_array() && b.is_array()) {
        return std::ranges::equal(a, b, alike);
    }
    if (a.is_object() && b.is_object() && a.size() == b.size()) {
        const auto hasTwin = [&](const auto& item) {
            return b.contains(item.first) && alike(item.second, b[item.first]);
        };
        return std::ranges::all_of(a.get_ref<const nlohmann::json::object_t&>(), hasTwin);
    }
    return a == b;
}

} // namespace

bool alikeButForRounding(const Profile& a, const Profile& b) {
    return a == b || alike(nlohmann::json::parse(formatProfile(a)), nlohmann::json::parse(formatProfile(b)));
}

std::string handEditsOf(const Profile& profile, int body) {
    return listed(editsOf(profile, body));
}

void addDifferences(std::vector<Difference>& differences, const Profile& before, const Profile& after) {
    using enum Difference::Kind;
    for (const Body& old : before.bodies) {
        if (std::ranges::count(after.bodies, old.bone, &Body::bone) == 0) {
            differences.push_back(
                {Removed, old.name, fmt::format("{} on the bone {} is no longer fitted.", old.name, old.bone.name)});
        }
    }
    for (int index = 0; index < std::ssize(after.bodies); ++index) {
        const Body& body = after.bodies[index];
        const auto old = std::ranges::find(before.bodies, body.bone, &Body::bone);
        if (old == before.bodies.end()) {
            differences.push_back(
                {Added, body.name, fmt::format("{} is new, on the bone {}.", body.name, body.bone.name)});
            continue;
        }
        const std::vector<std::string> edits = editsOf(after, index);
        std::vector<std::string> refitted = whatDiffers(*old, jointOf(before, *old), body, jointOf(after, body));
        const bool carried =
            std::erase_if(refitted, [&](const std::string& word) { return std::ranges::count(edits, word) > 0; }) > 0;
        if (!edits.empty()) {
            differences.push_back({Kept, body.name,
                                   fmt::format("{} keeps its hand-set {}{}.", body.name, listed(edits),
                                               carried ? ", carried along with the bone" : "")});
        }
        if (!refitted.empty() && automaticBody(after, index) != none) {
            differences.push_back(
                {Refitted, body.name, fmt::format("{} has its {} refitted.", body.name, listed(refitted))});
        }
    }
    std::ranges::stable_sort(differences, {}, &Difference::kind);
}

} // namespace ragsmith
