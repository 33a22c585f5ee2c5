#include "viewport/tools/tool.h"

namespace ragsmith {
namespace {

constexpr Color pinColor{0.93F, 0.45F, 0.85F, 1};

class SimulateTool final : public Tool {
public:
    using Tool::Tool;

    std::vector<Handle> handles() const override {
        std::vector<Handle> pins;
        for (const std::string& name : studio.playback.live().pins) {
            if (const int body = findBody(profile(), name); body != none) {
                pins.push_back({.id = "pin." + name,
                                .hint = "Click to let go of " + name + ".",
                                .look = Handle::Look::Square,
                                .color = pinColor,
                                .path = pathOf(camera, {frame().bodies[body].position}),
                                .click = [this, body] { togglePin(body); }});
            }
        }
        return pins;
    }

    void adjust(ViewOptions& /*options*/, Highlights& highlights) const override {
        highlights.faintShapes = true;
        for (const std::string& name : studio.playback.live().pins) {
            if (const int body = findBody(profile(), name); body != none) {
                highlights.tints[body] = pinColor;
            }
        }
    }

    void draw(DrawList& list) const override {
        if (const Simulation* simulation = studio.playback.simulation(); simulation != nullptr && simulation->grip()) {
            addLine(list.marks, *simulation->grip(), selectionColor, 2);
        }
    }

    std::optional<Drag> drag(const Hit& hit, const Pointer& pointer) const override {
        if (studio.settings().touch != Touch::Grab || pointer.shift) {
            return {};
        }
        disturb([&](Simulation& simulation) { simulation.grab(hit.body, hit.point); });
        return Drag{
            [this, hit](const Pointer& now) {
                // Never under the floor, which would only grind the body against it.
                const Vec3 target = glm::max(pointUnder(camera, now.pixel, hit.point), Vec3(-INFINITY, 0, -INFINITY));
                studio.playback.disturb([&](Simulation& simulation) { simulation.pullTo(target); });
            },
            [this](bool /*keep*/) { studio.playback.disturb(&Simulation::letGo); }, "Let go while moving to throw it."};
    }

    bool click(const Hit& hit, const Pointer& pointer) const override {
        if (studio.settings().touch == Touch::Poke) {
            disturb([&](Simulation& simulation) {
                simulation.poke(hit.body, hit.point, rayThrough(camera, pointer.pixel).direction);
            });
        } else if (studio.settings().touch == Touch::Pin) {
            togglePin(hit.body);
        }
        return studio.settings().touch != Touch::Grab;
    }

    std::string hint(int body) const override {
        const std::string name = body == none ? "a body" : profile().bodies[body].name;
        switch (studio.settings().touch) {
        case Touch::Poke:
            return "Click " + name + " to poke it.";
        case Touch::Pin:
            return "Click " + name + " to pin it or let it go.";
        default:
            return "Drag " + name + " to lift and throw it, or click to edit it as it falls.";
        }
    }

private:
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
};

} // namespace

std::unique_ptr<Tool> makeSimulateTool(Studio& studio, const Camera& camera) {
    return std::make_unique<SimulateTool>(studio, camera);
}

} // namespace ragsmith
