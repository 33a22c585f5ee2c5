#include "editor/list_panels.h"

#include "editor/qt_text.h"
#include "editor/theme.h"

namespace ragsmith {
namespace {

void makePlain(QListWidget& list, const char* name) {
    list.setObjectName(name);
    list.setFrameShape(QFrame::NoFrame);
    list.setFocusPolicy(Qt::NoFocus);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

Mode modeFor(Problem::Topic topic) {
    return std::array{Mode::Bones, Mode::Shapes, Mode::Limits, Mode::Collisions}[size_t(topic)];
}

QString lineOf(Diagnostic notice, const std::string& model) {
    notice.file = notice.file == model ? "" : std::filesystem::path(notice.file).filename().string();
    const QString line = toQt(describe(notice));
    return notice.file.empty() && notice.place.empty() ? capitalised(line) : line;
}

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : workspace_(workspace), subscription_(workspace.document.changed.listen([this](const Change&) { follow(); })) {
    makePlain(*this, "problems");
    setSelectionMode(NoSelection);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (row(item) < std::ssize(problems_)) {
            const Problem problem = problems_[row(item)];
            workspace_.setMode(modeFor(problem.topic));
            workspace_.document.select(problem.bones);
        }
    });
}

void ProblemsPanel::follow() {
    const Document& document = workspace_.document;
    if (document.inGesture() || checked_ == document.snapshot()) {
        return;
    }
    checked_ = document.snapshot();
    problems_ = findProblems(*checked_);
    counted(problems_.size());
    clear();
    const std::array icons{icon("warning"), icon("info"), icon("ok")};
    for (const Problem& problem : problems_) {
        (new QListWidgetItem(icons[0], toQt(problem.text), this))->setToolTip("Click to go there.");
    }
    for (const Diagnostic& notice : checked_->notices) {
        (new QListWidgetItem(icons[1], lineOf(notice, checked_->profile.source.file), this))
            ->setForeground(colors::dimText);
    }
    if (count() == 0) {
        (new QListWidgetItem(icons[2], "No problems.", this))->setForeground(colors::dimText);
    }
}

HistoryPanel::HistoryPanel(Document& document) {
    makePlain(*this, "history");
    setUniformItemSizes(true);
    connect(this, &QListWidget::currentRowChanged, this, [&document](int step) { document.goToStep(step); });
    subscription_ = document.changed.listen([this, &document](const Change&) {
        if (document.inGesture()) {
            return;
        }
        const QSignalBlocker blocker(this);
        const std::vector<std::string> names = document.stepNames();
        while (count() != std::ssize(names)) {
            count() < std::ssize(names) ? addItem("") : delete item(count() - 1);
        }
        for (size_t step = 0; step < names.size(); ++step) {
            item(int(step))->setText(step == 0 ? "Start" : toQt(names[step]));
            item(int(step))->setForeground(step > document.currentStep() ? colors::disabledText : colors::text);
        }
        setCurrentRow(int(document.currentStep()));
    });
}

} // namespace ragsmith
