#include "editor/panels/status_bar.h"

#include "editor/widgets/form.h"
#include "editor/widgets/qt_text.h"

#include "core/authoring/body_edits.h"
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace ragsmith {
namespace {

QString counted(size_t count, const char* one, const char* many) {
    return QString::number(count) + " " + (count == 1 ? one : many);
}

QString totalsOf(const Assembly& ragdoll) {
    return counted(ragdoll.bodies.size(), "body", "bodies") + "  ·  " +
           counted(ragdoll.joints.size(), "joint", "joints") + QString::asprintf("  ·  %.1f kg", totalMass(ragdoll));
}

struct Work {
    QString name;
    std::optional<float> progress; ///< Reading a model gives no sign of how far it is.
    std::function<void()> cancel;
};

std::optional<Work> workUnderWay(Studio& studio, Tasks& tasks, const Errands& errands) {
    if (tasks.busy()) {
        return Work{toQt(tasks.name()), {}, [&tasks] { tasks.cancel(); }};
    }
    if (Errands::Errand* errand = errands.first()) {
        return Work{toQt(errand->name), errand->progress, [errand] { errand->wanted = false; }};
    }
    if (studio.gallery.busy()) {
        const bool searching = studio.gallery.shows() == Gallery::Shows::Directed;
        return Work{searching ? "Searching" : "Simulating", studio.gallery.progress(),
                    [&studio] { studio.gallery.close(); }};
    }
    if (studio.playback.catchingUp()) {
        return Work{"Simulating up to the playhead", studio.playback.recording()->progress(),
                    [&studio] { studio.playback.seek(0); }};
    }
    return {};
}

} // namespace

StatusBar::StatusBar(Studio& studio, Tasks& tasks, Errands& errands, Controls& controls) {
    setSizeGripEnabled(false);
    setFixedHeight(27);
    QLabel* hint = makeLabel({});
    hint->setObjectName("hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint, 1);

    QLabel* taskName = makeLabel({});
    auto* progress = new QProgressBar;
    progress->setObjectName("progress");
    progress->setTextVisible(false);
    progress->setFixedSize(110, 4);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancelTask");
    cancel->setFocusPolicy(Qt::NoFocus);
    connect(cancel, &QPushButton::clicked, this, [&] {
        if (const auto work = workUnderWay(studio, tasks, errands)) {
            work->cancel();
        }
    });
    auto* task = new QWidget;
    auto* row = new QHBoxLayout(task);
    row->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{taskName, progress, cancel}) {
        row->addWidget(part);
    }
    addPermanentWidget(task);
    task->hide();
    QLabel* cameraHint = makeLabel({}, "dim");
    addPermanentWidget(cameraHint);
    QLabel* totals = makeLabel({}, "total");
    addPermanentWidget(totals);

    auto* ticker = new QTimer(this);
    ticker->setInterval(100);
    const auto followWork = [=, &studio, &tasks, &errands] {
        const auto work = workUnderWay(studio, tasks, errands);
        task->setVisible(work.has_value());
        if (work) {
            taskName->setText(work->name + "…");
            progress->setVisible(work->progress.has_value());
            progress->setValue(int(100 * work->progress.value_or(0)));
        }
        if (work.has_value() != ticker->isActive()) {
            work ? ticker->start() : ticker->stop();
        }
    };
    connect(ticker, &QTimer::timeout, this, followWork);

    subscriptions_ = {
        controls.changed.listen([=, this, &studio, &controls] {
            const QString text = toQt(controls.hint());
            hint->setText(text);
            // What the left button does comes first where there is no room for both.
            cameraHint->setText(studio.document.isOpen() ? toQt(controls.cameraHint()) : "");
            cameraHint->setVisible(fontMetrics().horizontalAdvance(text + cameraHint->text() + totals->text()) + 60 <
                                   width());
        }),
        studio.document.changed.listen(
            [totals, &studio](const Change&) { totals->setText(totalsOf(studio.document.profile())); }),
        tasks.changed.listen(followWork),
        errands.changed.listen(followWork),
        studio.gallery.changed.listen(followWork),
        studio.playback.changed.listen(followWork),
        studio.refused.listen(
            [this](const Diagnostic& error) { showMessage("Not done: " + toQt(describe(error)), 8000); })};
}

} // namespace ragsmith
