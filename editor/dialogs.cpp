#include "editor/dialogs.h"

#include "core/import/read_model.h"
#include "editor/qt_text.h"
#include "editor/theme.h"

#include <QFileDialog>
#include <QMessageBox>

namespace ragsmith {
namespace {

int runMessage(QWidget* parent, const std::string& iconName, const QString& text,
               QMessageBox::StandardButtons buttons = QMessageBox::Ok) {
    QMessageBox box(QMessageBox::NoIcon, "Ragsmith", {}, buttons, parent);
    box.setIconPixmap(icon(iconName).pixmap(40));
    // The informative text would be taken for markup whatever the format, so all goes in the main one.
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box.exec();
}

std::filesystem::path runChooser(QFileDialog& dialog) {
    dialog.resize(860, 520);
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().value(0)) : "";
}

} // namespace

void showError(QWidget* parent, const QString& headline, const Diagnostic& error) {
    QStringList where;
    if (!error.file.empty()) {
        where << "File: " + toQt(error.file);
    }
    if (!error.place.empty()) {
        where << "At: " + toQt(error.place);
    }
    QStringList paragraphs{headline + ": " + toQt(error.cause) + ".", toQt(error.remedy), where.join("\n")};
    paragraphs.removeAll("");
    runMessage(parent, "warning", paragraphs.join("\n\n"));
}

void showAbout(QWidget* parent) {
    runMessage(parent, "logo", "Ragsmith " RAGSMITH_VERSION "\n\nFits, tunes and simulates ragdolls.");
}

SaveAnswer askToSave(QWidget* parent, const QString& name) {
    const int answer = runMessage(parent, "warning", "Save the changes to " + name + "?\n\nOtherwise they are lost.",
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save) {
        return SaveAnswer::Save;
    }
    return answer == QMessageBox::Discard ? SaveAnswer::Discard : SaveAnswer::Cancel;
}

std::filesystem::path askFileToOpen(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                                    FileKinds kinds) {
    QStringList patterns;
    for (const std::string& extension : modelExtensions()) {
        patterns << "*" + toQt(extension) << "*" + toQt(extension).toUpper();
    }
    QStringList filters{"Models (" + patterns.join(" ") + ")", "All files (*)"};
    if (kinds == FileKinds::ModelsAndProfiles) {
        filters.prepend("Profiles (*.json *.JSON)");
        filters.prepend("Models and profiles (*.json *.JSON " + patterns.join(" ") + ")");
    }
    QFileDialog dialog(parent, title, pathText(folder));
    dialog.setOption(QFileDialog::HideNameFilterDetails);
    dialog.setNameFilters(filters);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return runChooser(dialog);
}

std::filesystem::path askProfileToSave(QWidget* parent, const std::filesystem::path& suggestion) {
    QFileDialog dialog(parent, "Save the profile", pathText(suggestion.parent_path()), "Profiles (*.json)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("ragdoll.json");
    dialog.selectFile(pathText(suggestion.filename()));
    return runChooser(dialog);
}

} // namespace ragsmith
