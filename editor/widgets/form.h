#pragma once

#include "editor/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace ragsmith {

/// A label that shows its text as it is. `kind` picks its look in the theme: "title", "heading", "dim" and so on.
QLabel* makeLabel(const QString& text, const char* kind = "");

/// "Sprint trip" for "sprint-trip".
QStringList captionsOf(std::span<const char* const> words);

/// A combo box that is as wide as its place, not as its longest entry.
QComboBox* makeComboBox(const QStringList& entries);

/// A short list within a form. Its owner sets its height.
QListWidget* makeList(const QString& id, const QString& tip);

/// A button that triggers the action, and is enabled and checked with it.
QPushButton* makeCommandButton(QAction* action, const QString& caption);

/// Shows that a row's value was set by hand, and hands it back to Ragsmith.
struct HandMark {
    std::function<bool()> isSet;
    std::function<void()> reset;
};

/// Rows of controls, each of which reads its value again on `refresh`. An `id` becomes the control's object name.
class Form : public QWidget {
public:
    Form();

    /// The rows that follow fold away under it. Whether it is open is remembered by its text.
    void addHeading(const QString& text, bool openAtFirst = true);
    void addWide(QWidget* widget);
    void addNote(const QString& text);
    void addButtons(const std::vector<std::pair<QAction*, QString>>& commands);

    /// With no unit, the controls take its place too. The reset button's id is the first control's, with ".automatic".
    void addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& controls,
                const QString& unit = {}, const HandMark& mark = {});

    QLabel* text(std::function<QString()> get, const char* kind = "");
    QWidget* line(const QString& id, std::function<QString()> get, std::function<void(std::string)> set);
    NumberField* number(const QString& id, const Quantity& quantity, std::function<float()> get, NumberGesture gesture);

    /// In whole steps from `low` to `high`. A drag is one gesture.
    QWidget* slider(const QString& id, int low, int high, std::function<int()> get, const NumberGesture& gesture);
    QComboBox* choice(const QString& id, const QStringList& entries, std::function<int()> get,
                      std::function<void(int)> set);
    QCheckBox* tick(const QString& id, const QString& caption, std::function<bool()> get,
                    std::function<void(bool)> set);
    QWidget* button(const QString& id, const QString& caption, const QString& tip, std::function<void()> press);
    QWidget* iconButton(const QString& id, const std::string& iconName, const QString& tip,
                        std::function<void()> press);

    void onRefresh(std::function<void()> read) { readers_.push_back(std::move(read)); }
    void refresh() const;

private:
    QWidget* addSection();

    QVBoxLayout* column_;
    QGridLayout* grid_ = nullptr;
    std::vector<std::function<void()>> readers_;
};

/// A scrolling panel that builds a form only when it has none with the rows needed, so that typing and drags go on and
/// a new selection shows at once.
class FormPanel : public QScrollArea {
public:
    FormPanel();

    /// `layout` is any text that differs whenever `build` would make other rows.
    void present(const std::string& layout, const std::function<void(Form&)>& build);
    const std::string& shownLayout() const { return layout_; }

private:
    std::map<std::string, Form*> forms_; ///< By layout.
    std::string layout_;
};

} // namespace ragsmith
