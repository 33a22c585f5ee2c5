#include "core/anatomy/structure.h"
#include "core/authoring/extras/strand_edits.h"
#include "core/model/words.h"
#include "viewport/session/reading_commands.h"
#include "viewport/session/selection_commands.h"
#include "viewport/tools/extras_handles.h"
#include "viewport/tools/tool.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color withBody{0.33F, 0.65F, 0.94F, 1};
constexpr Color withoutBody{0.85F, 0.87F, 0.9F, 1};
constexpr Color toPick{0.95F, 0.78F, 0.3F, 1};
constexpr float leastReach = 0.075F; ///< Of the figure's size. Fingers and faces get no dot unless they are selected.

std::string nameOf(const BonePick& pick) {
    return !pick.chain                      ? pick.role
           : pick.chain == ChainKind::Rides ? "what rides along"
                                            : std::string("the start of the ") + chainKindNames[size_t(*pick.chain)];
}

class BonesTool final : public Tool {
public:
    using Tool::Tool;

    std::vector<Handle> handles() const override {
        if (std::vector<Handle> grip = gripHandles(studio, camera); !grip.empty() && !studio.awaitedBone()) {
            return grip;
        }
        const Document& document = studio.document;
        const Skeleton& skeleton = document.character().skeleton;
        const FleshTree& tree = document.snapshot()->structure->tree;
        std::vector<bool> hasBody(skeleton.size());
        for (const Body& body : profile().bodies) {
            hasBody[findBone(skeleton, body.bone)] = true;
        }
        std::vector<Handle> dots;
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            const bool on = hasBody[bone];
            const bool selected = std::ranges::count(document.selection(), bone) > 0;
            const bool major = tree[bone].live && tree[bone].area > 0 &&
                               (tree[bone].reach > leastReach * tree.size || tree[bone].area > 0.004F);
            const std::string& name = skeleton[bone].name;
            if (const std::optional<BonePick>& pick = studio.awaitedBone(); pick && (on || major)) {
                dots.push_back({.id = "bone." + name,
                                .hint = "Click to take " + name + " for " + nameOf(*pick) + ". Escape cancels.",
                                .look = Handle::Look::HollowDot,
                                .color = selected ? selectionColor : toPick,
                                .path = pathOf(camera, {frame().pose[bone].position}),
                                .click = [&shared = studio, bone, what = *pick] { giveBone(shared, what, bone); }});
            } else if (strandOfBone(profile(), skeleton, bone) == none && (on || selected || major)) {
                dots.push_back(
                    {.id = "bone." + name,
                     .hint = on ? "Click to remove the body of " + name + "." : "Click to give " + name + " a body.",
                     .look = on ? Handle::Look::Dot : Handle::Look::HollowDot,
                     .color = selected ? selectionColor
                              : on     ? withBody
                                       : withoutBody,
                     .path = pathOf(camera, {frame().pose[bone].position}),
                     .click = [&shared = studio, bone, on] { setBodiesOnBones(shared, {bone}, !on); }});
            }
        }
        return dots;
    }

    void adjust(ViewOptions& options, Highlights& highlights) const override {
        options.bones = true;
        for (const FleshNode& node : studio.document.snapshot()->structure->tree.nodes) {
            highlights.helperBones.push_back(!node.live);
        }
        highlights.faintShapes = true;
    }

    std::string hint(int /*body*/) const override {
        return studio.awaitedBone() ? "Click the bone for " + nameOf(*studio.awaitedBone()) + ". Escape cancels."
               : !gripHandles(studio, camera).empty() ? "Drag an arrow or a ring to place the prop in its holder."
                                                      : "Click a dot to add or remove a body, or a bone to select it.";
    }
};

} // namespace

std::unique_ptr<Tool> makeBonesTool(Studio& studio, const Camera& camera) {
    return std::make_unique<BonesTool>(studio, camera);
}

} // namespace ragsmith
