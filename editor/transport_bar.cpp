#include "editor/transport_bar.h"

#include "editor/form.h"
#include "editor/qt_text.h"
#include "editor/theme.h"

#include <QToolButton>

#include <cmath>

namespace ragsmith {
namespace {

constexpr float ticksPerSecond = 100;

QString readoutOf(const Playback& playback) {
    const Simulation* simulation = playback.simulation();
    if (simulation == nullptr) {
        return {};
    }
    const std::optional<float> rest = simulation->measures().restTime;
    return playback.state() == Playback::State::Finished && rest ? QString::asprintf("At rest after %.1f s", *rest)
                                                                 : QString::asprintf("%.2f s", simulation->time());
}

} // namespace

TransportBar::TransportBar(Workspace& workspace, QAction* simulate, QAction* reset)
    : workspace_(workspace),
      simulate_(simulate),
      reset_(reset),
      clips_(makeComboBox({})),
      slider_(new QSlider(Qt::Horizontal)),
      clipTime_(new NumberField({"s", 0, 0}, timeGesture())),
      readout_(makeLabel({}, "dim")),
      playIcon_(icon("play")),
      pauseIcon_(icon("pause")) {
    setObjectName("transport");
    setIconSize({20, 20});
    addActions({simulate, reset});
    auto* button = static_cast<QToolButton*>(widgetForAction(simulate));
    button->setObjectName("primary");
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFixedWidth(100);
    addSeparator();

    clips_->setObjectName("startClip");
    clips_->setToolTip("The character goes limp from this pose, with the speed that the clip gives it.");
    clips_->setFixedWidth(160);
    slider_->setFocusPolicy(Qt::NoFocus);
    slider_->setMaximumWidth(260);
    clipTime_->setObjectName("startTime");
    clipTime_->setFixedWidth(56);
    for (QWidget* control : std::initializer_list<QWidget*>{slider_, clipTime_}) {
        control->setToolTip("The moment of the clip at which the character goes limp.");
    }
    addWidget(makeLabel("From ", "dim"));
    addWidget(clips_);
    timeControls_ = {addWidget(makeLabel(" at ", "dim")), addWidget(clipTime_), addWidget(makeLabel("s ", "dim")),
                     addWidget(slider_)};
    readout_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    readout_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    readout_->setMinimumWidth(120);
    addWidget(readout_);

    ticker_.setTimerType(Qt::PreciseTimer);
    ticker_.setInterval(int(1000 / framesPerSecond));
    connect(&ticker_, &QTimer::timeout, this, [this] { workspace_.playback.advance(clock_.restart() / 1000.0F); });
    connect(clips_, &QComboBox::currentIndexChanged, this, [this] { startFrom(0); });
    connect(slider_, &QSlider::valueChanged, this, [this](int ticks) { startFrom(ticks / ticksPerSecond); });
    const auto followDocument = [this](const Change& change) {
        if (change.character) {
            listClips();
        }
    };
    subscriptions_ = {workspace.document.changed.listen(followDocument),
                      workspace.playback.changed.listen([this] { follow(); })};
    listClips();
}

NumberGesture TransportBar::timeGesture() {
    const auto before = std::make_shared<float>();
    return {.begin = [this, before] { *before = workspace_.playback.scenario().clipTime; },
            .set = [this](float seconds) { startFrom(seconds); },
            .end =
                [this, before](bool keep) {
                    if (!keep) {
                        startFrom(*before);
                    }
                }};
}

void TransportBar::listClips() {
    const QSignalBlocker blocker(clips_);
    clips_->clear();
    clips_->addItem("Reference pose", QString());
    if (workspace_.document.isOpen()) {
        for (const Clip& clip : workspace_.document.character().clips) {
            clips_->addItem(toQt(clip.name), toQt(clip.name));
        }
    }
    follow();
}

void TransportBar::startFrom(float clipTime) {
    workspace_.report(workspace_.playback.setScenario(
        {.clip = clips_->currentData().toString().toStdString(), .clipTime = clipTime}));
}

void TransportBar::follow() {
    const Playback& playback = workspace_.playback;
    const bool running = playback.state() == Playback::State::Running;
    if (running != ticker_.isActive()) {
        running ? ticker_.start() : ticker_.stop();
        clock_.start();
        simulate_->setText(running ? "Pause" : "Simulate");
        simulate_->setIcon(running ? pauseIcon_ : playIcon_);
    }
    reset_->setEnabled(playback.state() != Playback::State::Editing);
    readout_->setText(readoutOf(playback));

    const Scenario& scenario = playback.scenario();
    const float duration =
        scenario.clip.empty() ? 0 : findClip(workspace_.document.character(), scenario.clip).value()->duration;
    const std::array blockers{QSignalBlocker(clips_), QSignalBlocker(slider_), QSignalBlocker(clipTime_)};
    clips_->setCurrentIndex(std::max(0, clips_->findData(toQt(scenario.clip))));
    slider_->setMaximum(int(duration * ticksPerSecond));
    slider_->setValue(int(std::lround(scenario.clipTime * ticksPerSecond)));
    if (!running || !clipTime_->hasFocus()) {
        clipTime_->setMaximum(slider_->maximum() / ticksPerSecond);
        clipTime_->showValue(scenario.clipTime);
    }
    for (QAction* control : timeControls_) {
        control->setVisible(duration > 0);
    }
}

} // namespace ragsmith
