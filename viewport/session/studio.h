#pragma once

#include "core/check/overlaps.h"
#include "viewport/playback/gallery.h"
#include "viewport/session/take_list.h"

#include <stop_token>

namespace ragsmith {

/// The steps of the work, in their order.
enum class Mode { Bones, Shapes, Limits, Collisions, Simulate };

/// What a drag on the selected shape or joint does. A joint has no size to scale.
enum class Gizmo { Handles, Move, Rotate, Scale };

/// What the mouse does to a ragdoll that is being simulated.
enum class Touch { Grab, Poke, Pin, Shoot };

enum class MousePreset { Blender, Maya };

struct ToolSettings {
    Gizmo gizmo = Gizmo::Handles;
    Touch touch = Touch::Grab;
    int weapon = 0;      ///< Among `weaponNames`.
    bool kills = false;  ///< Whether a shot is deadly.
    bool severs = false; ///< Whether it cuts off the limb that it strikes.
    bool ghost = true;   ///< Whether the run from before an edit is shown.
    MousePreset mouse = MousePreset::Blender;
    bool localAxes = true;
    bool snap = false;
    bool symmetry = true;
    ViewOptions view;
    std::optional<Goal> goal; ///< While a death is being directed.
};

/// What a bone is to become: a role, or the start of a chain.
struct BonePick {
    std::string role;
    std::optional<ChainKind> chain;

    bool operator==(const BonePick&) const = default;
};

using Rework = std::function<Result<Project>(const Project&, const std::stop_token&)>;

/// All that the tools and panels share: the document, the pose on show, the mode and the settings.
class Studio {
public:
    Studio();
    virtual ~Studio() = default;

    Document document;
    Playback playback{document};
    TakeList takes{document, playback};
    Gallery gallery{document, playback};

    Signal<> changed;           ///< The mode, a setting, the active shape or the chosen event.
    Signal<Diagnostic> refused; ///< An edit or a command was turned down: worth a line of text, not a dialog.

    void report(const Result<>& result) const;

    /// Entering `Simulate` runs the scenario, and leaving it restores the reference pose.
    void setMode(Mode mode);
    Mode mode() const { return mode_; }

    /// Those of the gallery while it is open, and otherwise of the playback. The time is 0 with no run.
    bool moving() const { return gallery.isOpen() ? gallery.playing() : playback.moving(); }
    void advance(float seconds);
    float runTime() const;

    void configure(const std::function<void(ToolSettings&)>& change);
    const ToolSettings& settings() const { return settings_; }

    /// In the Bones step, the next click on a bone then makes it that. Another selection or step calls it off.
    void awaitBone(std::optional<BonePick> pick);
    const std::optional<BonePick>& awaitedBone() const { return awaitedBone_; }

    /// Of the active body: the one that has the handles.
    int activeShape() const;
    void setActiveShape(int shape);

    /// As the document's, and repeated on the other side while symmetry is on.
    void edit(const std::string& name, const Edit& change);
    void update(const Edit& change);

    /// One step of the history that imports or fits again. Here it is done at once.
    virtual void rework(const std::string& name, const Rework& work);

    /// Changes `source` or `fit`, then imports or fits again as need be. `choice` may run later, on another thread.
    void choose(const std::string& name, const Edit& choice);

    /// "thigh_l", or "3 bodies": the selection, for the name of a step.
    std::string selectionName() const;

    const std::vector<IndexPair>& overlaps() const;

    /// Of the scenario: one of the cue that the event commands act on.
    std::optional<Event> chosenEvent;

    /// The model has changed on disk, and the document has not taken that in. It sends `changed`.
    bool modelIsStale = false;

    /// What was copied: a body of that project.
    std::shared_ptr<const Project> copiedFrom;
    int copiedBody = none;

private:
    void openFromGallery(const SavedTake& cell);
    Edit withSymmetry(const Edit& change) const;

    Mode mode_ = Mode::Shapes;
    ToolSettings settings_;
    int activeShape_ = 0;
    std::optional<BonePick> awaitedBone_;
    mutable std::optional<std::vector<IndexPair>> overlaps_;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
