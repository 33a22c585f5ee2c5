#include "viewport/tools/tool.h"

#include "core/simulation/scenario_fit.h"
#include "core/simulation/scenario_io.h"
#include "viewport/scene/goal_figure.h"
#include "viewport/scene/stage_figure.h"
#include "viewport/tools/goal_handles.h"
#include "viewport/tools/shot_gizmo.h"

namespace ragsmith {
namespace {

constexpr Color pinColor{0.93F, 0.45F, 0.85F, 1};
constexpr Color ghostColor{0.7F, 0.58F, 1, 0.7F};

class SimulateTool final : public Tool {
public:
    using Tool::Tool;

    std::vector<Handle> handles() const override {
        std::vector<Handle> all = shot_.handles();
        std::ranges::move(goalHandles(studio, camera), std::back_inserter(all));
        for (const std::string& name : studio.playback.live().pins) {
            if (const int body = findBody(profile(), name); body != none) {
                all.push_back({.id = "pin." + name,
                               .hint = "Click to let go of " + name + ".",
                               .look = Handle::Look::Square,
                               .color = pinColor,
                               .path = pathOf(camera, {frame().bodies[body].position}),
                               .click = [this, body] { togglePin(body); }});
            }
        }
        return all;
    }

    void adjust(ViewOptions& /*options*/, Highlights& highlights) const override {
        highlights.faintShapes = true;
        for (const std::string& name : studio.playback.live().pins) {
            if (const int body = findBody(profile(), name); body != none) {
                highlights.tints[body] = pinColor;
            }
        }
    }

    void draw(Scene& scene) const override {
        const Recording* run = studio.playback.recording();
        if (const Take* take = studio.playback.latestTake()) {
            addStage(scene, *take, run != nullptr ? run->frame() : take->frames.front());
        }
        if (const std::optional<Goal>& goal = studio.settings().goal) {
            addGoal(scene, profile(), *goal);
        }
        if (run == nullptr) {
            return;
        }
        addFreshTracers(scene, run->take(), run->time());
        if (const auto& grip = run->reading().grip) {
            addLine(scene.drawList.marks, *grip, selectionColor, 2);
        }
        if (const Take* ghost = run->ghost(); ghost != nullptr && studio.settings().ghost) {
            drawGhost(scene, ghost->frames[std::min(run->playhead(), ghost->frames.size() - 1)]);
        }
    }

    std::optional<Drag> drag(const Hit& hit, const Pointer& pointer) const override {
        if (studio.settings().touch != Touch::Grab || pointer.shift) {
            return {};
        }
        disturb([hit](Simulation& simulation) { simulation.grab(hit.body, hit.point); });
        const Take* take = studio.playback.latestTake();
        const Vec3 lowest(-INFINITY, take != nullptr && take->stage ? take->stage->floor : 0, -INFINITY);
        return Drag{[this, hit, lowest](const Pointer& now) {
                        // Never under the floor, which would only grind the body against it.
                        const Vec3 target = glm::max(pointUnder(camera, now.pixel, hit.point), lowest);
                        studio.playback.disturb([target](Simulation& simulation) { simulation.pullTo(target); });
                    },
                    [this](bool /*keep*/) { studio.playback.disturb(&Simulation::letGo); },
                    "Let go while moving to throw it."};
    }

    bool click(const Hit& hit, const Pointer& pointer) const override {
        // A 2D character is struck from the side that was clicked.
        const Vec3 direction = camera.flat ? axisX * std::copysign(1.0F, frame().bodies[0].position.x - hit.point.x)
                                           : rayThrough(camera, pointer.pixel).direction;
        if (studio.settings().touch == Touch::Poke) {
            disturb([=](Simulation& simulation) { simulation.poke(hit.body, hit.point, direction); });
        } else if (studio.settings().touch == Touch::Shoot) {
            studio.takes.keepRun();
            disturb([=, this](Simulation& simulation) {
                if (studio.settings().kills && simulation.alive()) {
                    studio.report(simulation.act(event::Die{}));
                }
                Scenario shots = weaponNamed(weapon());
                if (auto* first = std::get_if<event::Hit>(&shots.events[0].action)) {
                    first->severs = studio.settings().severs;
                } else if (studio.settings().severs && isSeverable(profile(), hit.body)) {
                    studio.report(simulation.act(event::Sever{profile().bodies[hit.body].name}));
                }
                simulation.shoot(shots, hit.body, hit.point, direction);
            });
        } else if (studio.settings().touch == Touch::Pin) {
            togglePin(hit.body);
        }
        return studio.settings().touch != Touch::Grab;
    }

    std::string hint(int body) const override {
        const std::string name = body == none ? "a body" : profile().bodies[body].name;
        const Recording* run = studio.playback.recording();
        const std::string branch = run != nullptr && !run->live() ? " The run then goes on afresh from here." : "";
        switch (studio.settings().touch) {
        case Touch::Shoot:
            return "Click " + name + " to shoot " +
                   (studio.settings().severs && (body == none || isSeverable(profile(), body)) ? "it off"
                    : studio.settings().kills                                                  ? "to kill"
                                                                                               : "it") +
                   " with the " + weapon() + "." + branch;
        case Touch::Poke:
            return "Click " + name + " to poke it." + branch;
        case Touch::Pin:
            return "Click " + name + " to pin it or let it go." + branch;
        default:
            return "Drag " + name + " to lift and throw it, or click to edit it as it falls." + branch;
        }
    }

private:
    const char* weapon() const { return weaponNames[studio.settings().weapon]; }

    /// As a skin, or as shapes where no skin is shown.
    void drawGhost(Scene& scene, const Frame& frame) const {
        const Character& character = studio.document.character();
        if (std::find(scene.meshShown.begin(), scene.meshShown.end(), true) != scene.meshShown.end()) {
            scene.ghost = skinningsOf(character, frame);
            return;
        }
        const Frame old = frameOfPose(character.skeleton, profile(), frame.pose);
        for (size_t body = 0; body < old.bodies.size(); ++body) {
            for (const Shape& shape : profile().bodies[body].shapes) {
                addShape(scene.drawList.glass, shape, old.bodies[body], ghostColor, withOpacity(ghostColor, 0.3F));
            }
        }
    }

    /// After a reset, touching the ragdoll starts it.
    void disturb(const std::function<void(Simulation&)>& act) const {
        if (studio.playback.simulation() == nullptr) {
            studio.report(studio.playback.simulate());
        }
        studio.playback.disturb(act);
    }

    void togglePin(int body) const {
        LiveSettings live = studio.playback.live();
        if (const std::string& name = profile().bodies[body].name; live.pins.erase(name) == 0) {
            live.pins.insert(name);
        }
        studio.playback.setLive(live);
    }

    ShotGizmo shot_{studio, camera};
};

} // namespace

std::unique_ptr<Tool> makeSimulateTool(Studio& studio, const Camera& camera) {
    return std::make_unique<SimulateTool>(studio, camera);
}

} // namespace ragsmith
