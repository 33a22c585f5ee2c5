#include "viewport/playback/gallery.h"

#include "core/base/failure.h"
#include "core/simulation/directed/search.h"
#include "core/simulation/scenario_io.h"
#include "viewport/playback/play_all.h"
#include "viewport/playback/variations.h"
#include "viewport/scene/framing.h"
#include "viewport/scene/goal_figure.h"
#include "viewport/scene/overlay.h"
#include "viewport/scene/stage_figure.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr Color gutterColor{0.07F, 0.075F, 0.09F, 1};

/// Named by how near it comes.
SavedTake directedCell(const Assembly& ragdoll, const Take& take, const Goal& goal) {
    const Ending ending = endingOf(ragdoll, take.frames.back());
    return {(missOf(ragdoll, ending, goal).reaches() ? "" : "Misses: ") + describeMiss(ragdoll, ending, goal),
            take.scenario};
}

} // namespace

Gallery::Gallery(Document& document, Playback& playback)
    : document_(document),
      playback_(playback),
      subscriptions_{playback.changed.listen([this] { follow(); }),
                     document.changed.listen([this](const Change&) { follow(); })} {}

void Gallery::open(Shows shows) {
    close();
    shows_ = shows;
    playback_.pause();
    if (!wantedCells().empty()) {
        simulateCells();
    }
}

void Gallery::direct(const Goal& goal) {
    goal_ = goal;
    open(Shows::Directed);
}

void Gallery::close() {
    if (isOpen()) {
        wanted_.request_stop();
        asked_.reset();
        project_.reset();
        takes_.clear();
        busy_ = playing_ = false;
        time_ = 0;
        changed.send();
    }
}

float Gallery::seconds() const {
    return takes_.empty() ? 0 : std::ranges::max_element(takes_, {}, &Take::seconds)->seconds();
}

void Gallery::playOrPause() {
    playing_ = !playing_ && !takes_.empty();
    time_ = playing_ && time_ >= seconds() ? 0 : time_;
    changed.send();
}

void Gallery::advance(float realSeconds) {
    if (playing_) {
        time_ = time_ >= seconds() ? 0 : std::min(time_ + playback_.live().shownSeconds(realSeconds), seconds());
        playing_ = time_ < seconds() || playback_.live().loop;
        changed.send();
    }
}

void Gallery::seek(float time) {
    time_ = std::clamp(time, 0.0F, seconds());
    playing_ = false;
    changed.send();
}

void Gallery::pick(int cell) {
    if (cell == none || takes_.empty()) {
        return;
    }
    const SavedTake chosen = cells_[cell];
    close();
    picked.send(chosen);
}

glm::ivec2 Gallery::grid() const {
    const int columns = takes_.size() <= 3 ? std::max(1, int(takes_.size())) : int(std::ceil(std::sqrt(takes_.size())));
    return {columns, std::max(1, (int(takes_.size()) + columns - 1) / columns)};
}

int Gallery::cellAt(const Vec2& pixel, const Vec2& viewSize) const {
    const glm::ivec2 place(glm::floor(pixel / viewSize * Vec2(grid())));
    const int cell = place.y * grid().x + place.x;
    return glm::clamp(place, glm::ivec2(0), grid() - 1) == place && cell < std::ssize(takes_) ? cell : none;
}

std::vector<View> Gallery::views(const Camera& camera, ViewOptions options, int hotCell) const {
    const Character& character = *project_->character;
    const Profile& profile = project_->profile;
    // At this size the shapes would only clutter a skin.
    options.shapes = options.skin != SkinLook::Solid || skin_.empty();
    std::vector<View> views;
    const Vec2 size = camera.viewSize / Vec2(grid());
    const auto cornerOf = [&](int cell) {
        return size * Vec2(glm::ivec2(cell % grid().x, grid().y - 1 - cell / grid().x));
    };
    for (int cell = 0; cell < std::ssize(takes_); ++cell) {
        const Take& take = takes_[cell];
        const Frame& frame = take.frames[std::min(frameAt(time_), take.frames.size() - 1)];
        View view{composeScene(character, profile, frame, options), camera};
        view.camera.viewSize = size;
        view.corner = cornerOf(cell);
        keepInView(view.camera, character, profile, skin_, frame);
        addStage(view.scene, take, frame);
        if (shows_ == Shows::Directed) {
            addGoal(view.scene, profile, goal_);
        }
        addFloorLine(view.scene, view.camera);
        addFreshTracers(view.scene, take, time_);

        const Overlay overlay{view.scene.drawList.overlay, view.camera};
        const bool hot = cell == hotCell;
        overlay.stroke(std::array{Vec2(0), Vec2(size.x, 0), size, Vec2(0, size.y), Vec2(0)}, hot ? 4 : 2,
                       hot ? selectionColor : gutterColor);
        overlay.text(cells_[cell].name, {8, 6}, hot ? selectionColor : Color(1), 14);
        views.push_back(std::move(view));
    }
    for (auto cell = int(takes_.size()); cell < grid().x * grid().y; ++cell) {
        views.push_back({{.ground = false}, {.viewSize = size}, cornerOf(cell)});
    }
    return views;
}

std::vector<SavedTake> Gallery::wantedCells() const {
    if (shows_ == Shows::TickedTakes) {
        std::vector<SavedTake> takes = takesOf(document_.profile()).value_or(std::vector<SavedTake>());
        std::erase_if(takes, [](const SavedTake& take) { return !take.ticked; });
        return takes;
    }
    const Recording* run = playback_.recording();
    if (run == nullptr) {
        return {};
    }
    // A search starts from one scenario, and its takes are known only when it is over.
    return shows_ == Shows::Directed ? std::vector{SavedTake{.scenario = playback_.scenario()}}
                                     : variationsOf(playback_.scenario(), run->take().scenario, document_.character());
}

void Gallery::follow() {
    if (!isOpen()) {
        return;
    }
    const std::vector<SavedTake> cells = wantedCells();
    if (playback_.recording() == nullptr || cells.empty()) {
        close();
    } else if (!document_.inGesture() && *asked_ != std::pair(document_.snapshot(), cells)) {
        simulateCells();
    }
}

void Gallery::simulateCells() {
    std::exchange(wanted_, {}).request_stop();
    asked_ = {document_.snapshot(), wantedCells()};
    progress_ = std::make_shared<std::atomic<float>>(0);
    busy_ = true;
    changed.send();
    const std::stop_token unwanted = wanted_.get_token();
    const auto goal = shows_ == Shows::Directed ? std::optional(goal_) : std::nullopt;
    launch(
        [asked = *asked_, goal, unwanted, progress = progress_](const std::stop_token& stop) {
            const Progress watch = [&](float share) {
                *progress = share;
                return !stop.stop_requested() && !unwanted.stop_requested();
            };
            const auto& [project, cells] = asked;
            return goal ? directDeath(*project->character, project->profile, cells[0].scenario, *goal, watch)
                        : playAll(*project, cells, watch);
        },
        [this, unwanted](const Takes& takes) {
            if (unwanted.stop_requested()) {
                return;
            }
            if (!takes) {
                close();
                failed.send(takes.error());
                return;
            }
            show(*takes);
        });
}

void Gallery::show(const std::vector<Take>& takes) {
    project_ = asked_->first;
    skin_ = sampleSkin(*project_->character, project_->profile);
    cells_ = asked_->second;
    if (shows_ == Shows::Directed) {
        cells_.resize(takes.size());
        std::ranges::transform(takes, cells_.begin(),
                               [this](const Take& take) { return directedCell(project_->profile, take, goal_); });
    }
    takes_ = takes;
    time_ = 0;
    busy_ = false;
    playing_ = true;
    changed.send();
}

} // namespace ragsmith
