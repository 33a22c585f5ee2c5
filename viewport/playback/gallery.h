#pragma once

#include "core/simulation/directed/goal.h"
#include "viewport/playback/playback.h"
#include "viewport/scene/camera.h"
#include "viewport/scene/scene.h"

#include <atomic>
#include <stop_token>

namespace ragsmith {

/// Takes side by side and in step. While it is open it follows the profile and the scenario.
class Gallery {
public:
    enum class Shows { Variations, TickedTakes, Directed };

    using Takes = Result<std::vector<Take>>;
    using Work = std::function<Takes(const std::stop_token&)>;
    using Delivery = std::function<void(const Takes&)>;

    Gallery(Document& document, Playback& playback);

    Signal<> changed;
    Signal<Diagnostic> failed;
    Signal<SavedTake> picked;

    /// Does the work, which may be on another thread, and delivers on this one.
    std::function<void(const Work&, const Delivery&)> launch = [](const Work& work, const Delivery& deliver) {
        deliver(work({}));
    };

    /// The variations are those of the run on show.
    void open(Shows shows = Shows::Variations);

    /// Searches for takes of the run on show that end at the goal.
    void direct(const Goal& goal);

    Shows shows() const { return shows_; }
    void close();
    bool isOpen() const { return asked_.has_value(); }
    bool busy() const { return busy_; }
    float progress() const { return *progress_; } ///< While it is busy, from 0 to 1.

    /// Empty while it is closed, and until the first have been simulated.
    const std::vector<Take>& takes() const { return takes_; }

    bool playing() const { return playing_; }
    float time() const { return time_; }
    float seconds() const; ///< Of the longest take.
    void playOrPause();
    void advance(float realSeconds);
    void seek(float time);

    /// Closes, and sends the take or the variation.
    void pick(int cell);

    /// `none` outside the view.
    int cellAt(const Vec2& pixel, const Vec2& viewSize) const;

    /// One for each take. They share the camera's view and its direction, and each keeps its own figure in sight.
    std::vector<View> views(const Camera& camera, ViewOptions options, int hotCell) const;

private:
    void follow();
    std::vector<SavedTake> wantedCells() const;
    void simulateCells();
    void show(const std::vector<Take>& takes);
    glm::ivec2 grid() const; ///< Columns and rows.

    const Document& document_;
    Playback& playback_;
    Shows shows_ = Shows::Variations;
    Goal goal_; ///< Of directed takes.
    std::optional<std::pair<Recording::Snapshot, std::vector<SavedTake>>> asked_;
    std::shared_ptr<std::atomic<float>> progress_;
    std::stop_source wanted_; ///< Stops the work for what was asked last.
    bool busy_ = false;
    Recording::Snapshot project_;  ///< That the takes are of.
    std::vector<SavedTake> cells_; ///< Likewise.
    std::vector<Take> takes_;
    std::vector<Vertex> skin_; ///< For framing.
    float time_ = 0;
    bool playing_ = false;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
