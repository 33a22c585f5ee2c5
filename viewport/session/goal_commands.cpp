#include "viewport/session/goal_commands.h"

namespace ragsmith {

bool isDirecting(const Studio& studio) {
    return studio.mode() == Mode::Simulate && studio.settings().goal;
}

void switchDirecting(Studio& studio) {
    if (isDirecting(studio)) {
        setGoal(studio, {});
        return;
    }
    studio.setMode(Mode::Simulate);
    studio.gallery.close();
    const Vec3 root = studio.playback.frame().bodies[0].position;
    setGoal(studio, studio.settings().goal.value_or(Goal{{root.x, studio.document.profile().planar ? 0 : root.z}}));
}

void setGoal(Studio& studio, const std::optional<Goal>& goal) {
    if (goal != studio.settings().goal && studio.gallery.shows() == Gallery::Shows::Directed) {
        studio.gallery.close();
    }
    studio.configure([&](ToolSettings& tools) { tools.goal = goal; });
}

void searchForGoal(Studio& studio) {
    if (!isDirecting(studio)) {
        return;
    }
    if (studio.playback.recording() == nullptr) {
        studio.report(studio.playback.simulate());
    }
    studio.gallery.direct(*studio.settings().goal);
}

} // namespace ragsmith
