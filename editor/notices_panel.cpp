#include "editor/notices_panel.h"

#include "editor/qt_text.h"

namespace ragsmith {

NoticesPanel::NoticesPanel(Document& document) {
    setObjectName("notices");
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setPlaceholderText("Nothing to report.");
    subscription_ = document.changed.listen([this, &document](const Change& change) {
        if (!change.opened && document.snapshot()->notices == shown_) {
            return;
        }
        shown_ = document.snapshot()->notices;
        QStringList lines;
        for (Diagnostic notice : shown_) {
            notice.file = notice.file == document.profile().source.file
                              ? ""
                              : std::filesystem::path(notice.file).filename().string();
            const QString line = toQt(describe(notice));
            lines << "•  " + (notice.file.empty() && notice.place.empty() ? capitalised(line) : line);
        }
        setPlainText(lines.join("\n"));
    });
}

} // namespace ragsmith
