#pragma once

#include "editor/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>

#include <string>
#include <vector>

namespace ragsmith {

/// A label that shows its text as it is. `kind` picks its look: "title", "heading", "dock", "dim" or "warning".
QLabel* makeLabel(const QString& text, const char* kind = "");

/// A combo box that is as wide as its place, not as its longest entry.
QComboBox* makeComboBox(const QStringList& entries);

/// Rows of controls, each of which reads its value again on `refresh`. An `id` becomes the control's object name.
class Form : public QWidget {
public:
    Form();

    void addWide(QWidget* widget);
    void addHeading(const QString& text);
    void addNote(const QString& text);

    /// With no unit, as against an empty one, the controls take its place too.
    void addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& controls,
                const std::optional<QString>& unit = QString());

    QLabel* text(std::function<QString()> get, const char* kind = "");
    NumberField* number(const QString& id, const Quantity& quantity, std::function<float()> get, NumberGesture gesture);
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
    QGridLayout* grid_;
    std::vector<std::function<void()>> readers_;
};

/// A scrolling panel that builds a new form only when other rows are needed, so that typing and drags go on.
class FormPanel : public QScrollArea {
public:
    FormPanel();

    /// `layout` is any text that differs whenever `build` would make other rows.
    void present(const std::string& layout, const std::function<void(Form&)>& build);

private:
    Form* form_ = nullptr;
    std::string layout_;
};

} // namespace ragsmith
