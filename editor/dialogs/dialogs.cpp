#include "editor/dialogs/dialogs.h"

#include "core/import/read_model.h"
#include "editor/widgets/qt_text.h"
#include "editor/widgets/theme.h"

#include <QCheckBox>
#include <QDateTime>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QVBoxLayout>

namespace ragsmith {
namespace {

int runMessage(QWidget* parent, const std::string& iconName, const QString& text,
               QMessageBox::StandardButtons buttons = QMessageBox::Ok, const QString& openCaption = {},
               const QString& discardCaption = {}) {
    QMessageBox box(QMessageBox::NoIcon, "Ragsmith", {}, buttons, parent);
    box.setIconPixmap(icon(iconName).pixmap(40));
    // The informative text would be taken for markup whatever the format, so all goes in the main one.
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    if (QAbstractButton* open = box.button(QMessageBox::Open)) {
        open->setText(openCaption);
        box.setDefaultButton(QMessageBox::Open);
    }
    if (!discardCaption.isEmpty()) {
        box.button(QMessageBox::Discard)->setText(discardCaption);
    }
    return box.exec();
}

std::filesystem::path runChooser(QFileDialog& dialog) {
    dialog.resize(860, 520);
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().value(0)) : "";
}

QString errorText(const QString& headline, const Diagnostic& error) {
    QStringList where;
    if (!error.file.empty()) {
        where << "File: " + toQt(error.file);
    }
    if (!error.place.empty()) {
        where << "At: " + toQt(error.place);
    }
    QStringList paragraphs{headline + ": " + toQt(error.cause) + ".", toQt(error.remedy), where.join("\n")};
    paragraphs.removeAll("");
    return paragraphs.join("\n\n");
}

Answer answerOf(int button) {
    return button == QMessageBox::Discard  ? Answer::Discard
           : button == QMessageBox::Cancel ? Answer::Cancel
                                           : Answer::Keep;
}

} // namespace

void showError(QWidget* parent, const QString& headline, const Diagnostic& error) {
    runMessage(parent, "warning", errorText(headline, error));
}

bool askToLocate(QWidget* parent, const QString& headline, const Diagnostic& error) {
    const Diagnostic missing{error.file, "", error.cause, "If it has moved, show where it is now.", error.code};
    return runMessage(parent, "warning", errorText(headline, missing), QMessageBox::Open | QMessageBox::Cancel,
                      "Locate the model…") == QMessageBox::Open;
}

void showAbout(QWidget* parent) {
    runMessage(parent, "logo",
               "Ragsmith " RAGSMITH_VERSION "\n\nFits, tunes and simulates ragdolls.\n\n"
               "It uses Qt, under the LGPL 3, and other libraries. A download has their licences in NOTICES.txt.");
}

Answer askToSave(QWidget* parent, const QString& name) {
    return answerOf(runMessage(parent, "warning", "Save the changes to " + name + "?\n\nOtherwise they are lost.",
                               QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel));
}

Answer askToUseProfile(QWidget* parent, const QString& name) {
    return answerOf(runMessage(parent, "logo",
                               "This model has a ragdoll already: " + name +
                                   ".\n\nFitting afresh leaves that file alone until you save over it.",
                               QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, "Open its ragdoll",
                               "Fit afresh"));
}

Answer askToRecover(QWidget* parent, const QString& name, const QDateTime& when) {
    return answerOf(runMessage(parent, "logo",
                               "Ragsmith did not close properly, and has unsaved work on " + name + " from " +
                                   QLocale().toString(when, QLocale::ShortFormat) +
                                   ".\n\nIf you cancel, it is offered again next time.",
                               QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, "Recover"));
}

std::optional<ClipChoice> askClips(QWidget* parent, const std::vector<Clip>& clips, const std::string& shown) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Fit limits to clips");
    dialog.resize(400, std::clamp(130 + 22 * int(clips.size()), 220, 560));
    auto* list = new QListWidget;
    list->setSelectionMode(QAbstractItemView::NoSelection);
    for (const Clip& clip : clips) {
        auto* item = new QListWidgetItem(toQt(clip.name), list);
        item->setSizeHint({0, 22});
        item->setCheckState(shown.empty() || shown == clip.name ? Qt::Checked : Qt::Unchecked);
    }
    auto* all = new QCheckBox("All clips");
    all->setChecked(shown.empty());
    QObject::connect(all, &QCheckBox::clicked, list, [list](bool on) {
        for (int row = 0; row < list->count(); ++row) {
            list->item(row)->setCheckState(on ? Qt::Checked : Qt::Unchecked);
        }
    });
    auto* tighten = new QCheckBox("Also narrow the limits to what these clips use");
    tighten->setObjectName("tighten");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{all, list, tighten, buttons}) {
        column->addWidget(part);
    }
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    ClipChoice choice{.tighten = tighten->isChecked()};
    for (int row = 0; row < list->count(); ++row) {
        if (list->item(row)->checkState() == Qt::Checked) {
            choice.names.push_back(clips[row].name);
        }
    }
    return choice.names.empty() ? std::nullopt : std::optional(choice);
}

std::filesystem::path askFileToOpen(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                                    FileKinds kinds) {
    QStringList patterns;
    for (const std::string& extension : modelExtensions()) {
        patterns << "*" + toQt(extension) << "*" + toQt(extension).toUpper();
    }
    QStringList filters{"Models (" + patterns.join(" ") + " *.json *.JSON)", "All files (*)"};
    if (kinds == FileKinds::Profiles) {
        filters[0] = "Profiles (*.json *.JSON)";
    } else if (kinds == FileKinds::ModelsAndProfiles) {
        filters.prepend("Profiles (*.json *.JSON)");
        filters.prepend("Models and profiles (*.json *.JSON " + patterns.join(" ") + ")");
    }
    QFileDialog dialog(parent, title, pathText(folder));
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setNameFilters(filters);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return runChooser(dialog);
}

std::filesystem::path askFileToSave(QWidget* parent, const QString& title, const std::filesystem::path& suggestion,
                                    const QString& filter, const QString& suffix) {
    QFileDialog dialog(parent, title, pathText(suggestion.parent_path()), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(pathText(suggestion.filename()));
    return runChooser(dialog);
}

std::filesystem::path askProfileToSave(QWidget* parent, const std::filesystem::path& suggestion) {
    return askFileToSave(parent, "Save the profile", suggestion, "Profiles (*.json)", "ragdoll.json");
}

} // namespace ragsmith
