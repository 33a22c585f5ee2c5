#include "editor/panels/timeline.h"

#include "editor/panels/toolbars.h"
#include "editor/widgets/form.h"
#include "editor/widgets/qt_text.h"
#include "editor/widgets/theme.h"
#include "viewport/session/selection_commands.h"

#include <QAbstractItemView>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>
#include <QToolTip>

namespace ragsmith {
namespace {

class Ruler : public QWidget {
public:
    explicit Ruler(Studio& studio) : studio_(studio) {
        setObjectName("ruler");
        setFixedHeight(30);
        setMinimumWidth(120);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setStatusTip("Drag to scrub the clip. Red frames break a limit; bright red ones break a selected joint's.");
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors::well);
        painter.drawRoundedRect(rect(), 3, 3);
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (duration() <= 0) {
            const bool any = studio_.document.isOpen() && !studio_.document.character().clips.empty();
            const QString text = !any                               ? "This character has no clips."
                                 : studio_.mode() == Mode::Simulate ? "Choose a clip to start from."
                                                                    : "Choose a clip to check the limits against it.";
            painter.setPen(colors::disabledText.lighter(125));
            painter.drawText(rect(), Qt::AlignCenter, fontMetrics().elidedText(text, Qt::ElideRight, width() - 12));
            return;
        }
        paintBrokenFrames(painter);
        paintTimeTicks(painter, margin, width() - 2 * margin, duration());
        painter.fillRect(QRectF(xOf(studio_.playback.posing().clipTime()) - 1, 0, 2, height()), colors::accent);
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (duration() > 0) {
            studio_.playback.showClip(studio_.playback.posing().clip()->name, timeAt(event->position().x()));
        }
    }

    bool event(QEvent* event) override {
        if (const ClipReview* review = studio_.playback.posing().review();
            event->type() == QEvent::ToolTip && duration() > 0) {
            const auto& help = static_cast<QHelpEvent&>(*event);
            const int frame = int(std::lround(timeAt(help.x()) / duration() * float(review->frameCount() - 1)));
            QStringList names;
            for (size_t joint = 0; joint < review->joints().size(); ++joint) {
                if (review->joints()[joint].broken[frame]) {
                    names << toQt(studio_.document.profile().joints[joint].child);
                }
            }
            QToolTip::showText(help.globalPos(),
                               plainTip(names.empty() ? "Inside every limit" : "Past the limit: " + names.join(", ")),
                               this);
            return true;
        }
        return QWidget::event(event);
    }

private:
    static constexpr double margin = 6;

    float duration() const {
        return studio_.playback.posing().clip() != nullptr ? studio_.playback.posing().clip()->duration : 0;
    }
    double xOf(double seconds) const { return margin + seconds / duration() * (width() - 2 * margin); }
    float timeAt(double x) const {
        return float(std::clamp((x - margin) / (width() - 2 * margin), 0.0, 1.0)) * duration();
    }

    void paintBrokenFrames(QPainter& painter) const {
        const ClipReview& review = *studio_.playback.posing().review();
        const std::vector<int> selected = selectedJoints(studio_.document);
        const double step = xOf(review.timeOf(1)) - xOf(0);
        for (int frame = 0; frame < review.frameCount(); ++frame) {
            const auto breaks = [frame](const ClipReview::JointSamples& joint) { return bool(joint.broken[frame]); };
            if (std::ranges::any_of(review.joints(), breaks)) {
                const bool own = selected.empty() || std::ranges::any_of(selected, [&](int joint) {
                                     return breaks(review.joints()[joint]);
                                 });
                painter.fillRect(QRectF(xOf(review.timeOf(frame)) - step / 2, height() - 9, step + 0.5, 7),
                                 own ? colors::trouble : colors::trouble.darker(240));
            }
        }
    }

    Studio& studio_;
};

QString readoutOf(const Studio& studio) {
    const Playback& playback = studio.playback;
    if (const Recording* run = playback.recording()) {
        const bool rests = playback.state() == Playback::State::AtRest && run->take().measures.restTime;
        return rests && !studio.gallery.isOpen() ? "At rest" : QString::asprintf("%.2f s", studio.runTime());
    }
    return playback.posing().clip() != nullptr ? QString::asprintf("%.2f s", playback.posing().clipTime()) : "";
}

} // namespace

void paintTimeTicks(QPainter& painter, double left, double width, double seconds) {
    const double least = seconds * 60 / width;
    double step = std::pow(10.0, std::floor(std::log10(least)));
    step *= step >= least ? 1 : step * 2 >= least ? 2 : step * 5 >= least ? 5 : 10;
    for (int tick = 0; tick * step <= seconds; ++tick) {
        const double x = std::round(left + tick * step / seconds * width);
        painter.fillRect(QRectF(x, 3, 1, 14), colors::outline);
        painter.setPen(colors::dimText);
        if (x < left + width - 30) {
            painter.drawText(QPointF(x + 4, 15), QString::number(tick * step));
        }
    }
}

Timeline::Timeline(Studio& studio, const Commands& commands)
    : studio_(studio),
      commands_(commands),
      clips_(makeComboBox({})),
      ruler_(new Ruler(studio)),
      readout_(makeLabel({}, "dim")),
      playIcon_(icon("play")),
      pauseIcon_(icon("pause")) {
    setObjectName("timeline");
    setIconSize({20, 20});
    addAction(commands["play"]);
    simulating_.push_back(addButton(*this, commands["stepBack"], Qt::ToolButtonIconOnly));
    addActions({commands["step"], commands["reset"]});
    simulating_.push_back(addButton(*this, commands["loop"], Qt::ToolButtonIconOnly));
    widgetForAction(commands["play"])->setObjectName("primary");
    widgetForAction(commands["play"])->setFixedWidth(52);
    addSeparator();
    clips_->setObjectName("clip");
    clips_->setToolTip("The clip to play with the bodies following. A run starts from it, with its speed.");

    addWidget(clips_);
    rulerPlace_ = addWidget(ruler_);
    running_ = {addStretch(*this), addButton(*this, commands["ghost"], Qt::ToolButtonTextBesideIcon),
                addButton(*this, commands["gallery"], Qt::ToolButtonTextBesideIcon),
                addButton(*this, commands["direct"], Qt::ToolButtonTextBesideIcon)};
    readout_->setAlignment(Qt::AlignCenter);
    readout_->setFixedWidth(58);
    addWidget(readout_);

    ticker_.setTimerType(Qt::PreciseTimer);
    ticker_.setInterval(int(1000 / framesPerSecond));
    connect(&ticker_, &QTimer::timeout, this, [this] { studio_.advance(clock_.restart() / 1000.0F); });
    connect(clips_, &QComboBox::currentIndexChanged, this,
            [this] { studio_.playback.showClip(clips_->currentData().toString().toStdString()); });
    subscriptions_ = {studio.document.changed.listen(
                          [this](const Change& change) { change.character ? listClips() : ruler_->update(); }),
                      studio.playback.changed.listen([this] { follow(); }),
                      studio.gallery.changed.listen([this] { follow(); }), studio.changed.listen([this] {
                          follow();
                          ruler_->update();
                      })};
    listClips();
}

void Timeline::listClips() {
    const QSignalBlocker blocker(clips_);
    clips_->clear();
    clips_->addItem("Reference pose", QString());
    if (studio_.document.isOpen()) {
        for (const Clip& clip : studio_.document.character().clips) {
            clips_->addItem(toQt(clip.name), toQt(clip.name));
        }
    }
    const int widest = clips_->view()->sizeHintForColumn(0) + 32;
    clips_->view()->setMinimumWidth(std::min(widest, 480));
    clips_->setFixedWidth(std::clamp(widest, 140, 220));
    follow();
}

void Timeline::follow() {
    const Playback& playback = studio_.playback;
    if (const bool busy = studio_.moving() || playback.catchingUp(); busy != ticker_.isActive()) {
        busy ? ticker_.start() : ticker_.stop();
        clock_.start();
    }
    if (const QIcon& wanted = studio_.moving() ? pauseIcon_ : playIcon_;
        wanted.cacheKey() != commands_["play"]->icon().cacheKey()) {
        commands_["play"]->setIcon(wanted);
    }
    for (QAction* action : simulating_) {
        action->setVisible(studio_.mode() == Mode::Simulate);
    }
    for (QAction* action : running_) {
        action->setVisible(playback.recording() != nullptr);
    }
    rulerPlace_->setVisible(playback.recording() == nullptr);
    readout_->setText(readoutOf(studio_));
    const QSignalBlocker blocker(clips_);
    const int entry = playback.posing().clip() != nullptr ? clips_->findData(toQt(playback.posing().clip()->name)) : 0;
    if (entry != 0 || clips_->currentIndex() != 0) {
        clips_->setCurrentIndex(entry);
        ruler_->update();
    }
}

} // namespace ragsmith
