#include "core/authoring/body_edits.h"
#include "viewport/tools/tool.h"

namespace ragsmith {
namespace {

constexpr Color collidingColor{0.35F, 0.8F, 0.5F, 1};
constexpr Color passingColor{0.42F, 0.44F, 0.48F, 1};

class CollisionsTool final : public Tool {
public:
    using Tool::Tool;

    void adjust(ViewOptions& options, Highlights& highlights) const override {
        options.shapes = true;
        options.heatMap = false;
        options.skin = options.skin == SkinLook::Solid ? SkinLook::XRay : options.skin;
        const int active = studio.document.activeBody();
        for (int body = 0; active != none && body < std::ssize(profile().bodies); ++body) {
            highlights.tints[body] = collides(profile(), active, body) ? collidingColor : passingColor;
        }
        for (const auto& [first, second] : studio.overlaps()) {
            if (collides(profile(), first, second) && (active == none || active == first || active == second)) {
                highlights.tints[first] = highlights.tints[second] = troubleColor;
            }
        }
    }

    bool click(const Hit& hit, const Pointer& pointer) const override {
        const int active = studio.document.activeBody();
        if (active == none || active == hit.body || pointer.shift) {
            return false;
        }
        const bool collide = !collides(profile(), active, hit.body);
        studio.edit("Let " + profile().bodies[active].name + (collide ? " collide with " : " pass through ") +
                        profile().bodies[hit.body].name,
                    [&](Profile& edited) { setCollides(edited, active, hit.body, collide); });
        return true;
    }

    std::string hint(int body) const override {
        const int active = studio.document.activeBody();
        if (active == none) {
            return "Click a body to see what it collides with. Red bodies overlap and collide.";
        }
        if (body == none || body == active) {
            return "Green collides, grey passes, red overlaps. Click a body to switch it, or the background to choose "
                   "another.";
        }
        return "Click to let " + profile().bodies[active].name +
               (collides(profile(), active, body) ? " pass through " : " collide with ") + profile().bodies[body].name +
               ".";
    }
};

} // namespace

std::unique_ptr<Tool> makeCollisionsTool(Studio& studio, const Camera& camera) {
    return std::make_unique<CollisionsTool>(studio, camera);
}

} // namespace ragsmith
