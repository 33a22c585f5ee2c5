#include "core/authoring/extras/strand_edits.h"

#include "core/authoring/body_edits.h"
#include "core/authoring/edits.h"
#include "core/authoring/fit/strand_links.h"
#include "core/base/failure.h"
#include "core/model/bones.h"
#include "core/model/zones.h"
#include "core/runtime/rig/definition.h"

#include <fmt/format.h>

namespace ragsmith {
namespace {

/// The first body of the figure itself that a bone carries.
const Body* figureUnder(const Project& project, int bone) {
    const Skeleton& skeleton = project.character->skeleton;
    const std::vector<Body>& bodies = project.profile.bodies;
    const auto found = std::ranges::find_if(bodies, [&](const Body& body) {
        const std::string_view zone = zoneOfRole(body.role);
        return (&body == bodies.data() || zone == "head" || zone == "torso" || zone == "arm" || zone == "leg") &&
               isAtOrBelow(skeleton, findBone(skeleton, body.bone), bone);
    });
    return found == bodies.end() ? nullptr : &*found;
}

/// False if no skin follows the bone.
bool addStrands(Profile& profile, const Character& character, int bone, Strand strand) {
    const Skeleton& skeleton = character.skeleton;
    strand.links = measureLinks(character, bone);
    std::vector<int> branches;
    for (int child = bone + 1; child < std::ssize(skeleton); ++child) {
        if (skeleton[child].parent == bone && !measureLinks(character, child).empty()) {
            branches.push_back(child);
        }
    }
    if (branches.size() > 1 || (!branches.empty() && findBone(skeleton, strand.links[0].bone) != bone)) {
        std::ranges::for_each(branches, [&](int branch) { addStrands(profile, character, branch, strand); });
    } else if (!strand.links.empty()) {
        std::erase_if(profile.strands, [&](const Strand& other) {
            const int first = findBone(skeleton, other.links[0].bone);
            return isAtOrBelow(skeleton, first, bone) || isAtOrBelow(skeleton, bone, first);
        });
        strand.name = unusedName(profile.strands, skeleton[bone].name.empty() ? "strand" : skeleton[bone].name);
        profile.strands.push_back(strand);
    }
    return !strand.links.empty();
}

/// VRM adds its forces to a tip's place in each frame of 1/60 s, and takes its drag from that frame's travel.
Strand strandFor(const SpringHint& spring, float linkLength, float time) {
    constexpr float rate = 60;
    const auto tidy = [](float value, float most) { return std::round(std::clamp(value, 0.0F, most) * 100) / 100; };
    return {.hertz =
                tidy(std::sqrt(rate * std::max(spring.stiffness, 0.0F) / linkLength) / glm::two_pi<float>() * time, 30),
            .damping = tidy(-rate * std::log(1 - std::clamp(spring.drag, 0.0F, 0.99F)) * time, 100),
            .sag = tidy(rate * spring.gravity / standardGravity, 1)};
}

} // namespace

const std::array<Strand, 5>& strandPresets() {
    static const std::array<Strand, 5> presets{
        {{.name = "hair"},
         {.name = "cape", .hertz = 0.5F, .damping = 2, .drag = 2, .limitDeg = 70},
         {.name = "skirt", .hertz = 1.5F, .damping = 6, .sag = 0.3F, .limitDeg = 100},
         {.name = "tail", .hertz = 2.5F, .damping = 5, .drag = 0.3F, .sag = 0.1F, .limitDeg = 35},
         {.name = "pouch", .hertz = 1.5F, .damping = 6, .drag = 0, .sag = 0.5F, .limitDeg = 45}}};
    return presets;
}

int strandOfBone(const Assembly& assembly, const Skeleton& skeleton, int bone) {
    const auto found = std::ranges::find_if(assembly.strands, [&](const Strand& strand) {
        const int first = findBone(skeleton, strand.links[0].bone);
        return bone != none && first != none && isAtOrBelow(skeleton, bone, first);
    });
    return found == assembly.strands.end() ? none : int(found - assembly.strands.begin());
}

Result<Project> withStrands(Project project, const std::vector<int>& bones, const Strand& settings) {
    const Character& character = *project.character;
    for (const int bone : bones) {
        const std::string& name = character.skeleton[bone].name;
        const auto isAbove = [&](int other) { return other != bone && isAtOrBelow(character.skeleton, bone, other); };
        if (const Body* body = figureUnder(project, bone)) {
            return fail(
                "not-a-strand",
                {.cause = fmt::format(R"(the bone "{}" carries the body "{}", which cannot swing)", name, body->name),
                 .remedy = "Choose the first bone of hair, cloth, a tail or a pouch."});
        }
        if (std::ranges::none_of(bones, isAbove) && !addStrands(project.profile, character, bone, settings)) {
            return fail("not-a-strand", {.cause = fmt::format("no skin follows the bone \"{}\"", name),
                                         .remedy = "Choose a bone that the mesh is weighted to."});
        }
    }
    return refit(project);
}

Result<Project> withoutStrands(Project project, const std::vector<int>& bones) {
    for (const int bone : bones) {
        if (const int strand = strandOfBone(project.profile, project.character->skeleton, bone); strand != none) {
            project.profile.strands.erase(project.profile.strands.begin() + strand);
        }
    }
    return refit(project);
}

Result<Project> withSpringBones(Project project) {
    const Character& character = *project.character;
    const float time = scaleOf(project.profile).time();
    bool added = false;
    for (const SpringHint& spring : character.hints.springs) {
        const std::vector<StrandLink> links = measureLinks(character, spring.bone);
        if (!links.empty() && figureUnder(project, spring.bone) == nullptr &&
            strandOfBone(project.profile, character.skeleton, findBone(character.skeleton, links.back().bone)) ==
                none) {
            added = addStrands(project.profile, character, spring.bone,
                               strandFor(spring, glm::length(links[0].tip), time)) ||
                    added;
        }
    }
    return added ? refit(project) : project;
}

} // namespace ragsmith
