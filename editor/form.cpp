#include "editor/form.h"

#include "editor/qt_text.h"
#include "editor/theme.h"

#include <QAbstractItemView>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>

namespace ragsmith {
namespace {

enum Column { LabelColumn, ControlColumn, UnitColumn, ColumnCount };

QWidget* wired(QAbstractButton* button, const QString& id, const QString& tip, std::function<void()> press) {
    button->setObjectName(id);
    button->setToolTip(plainTip(tip));
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QAbstractButton::clicked, button, std::move(press));
    return button;
}

} // namespace

QLabel* makeLabel(const QString& text, const char* kind) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("kind", kind);
    label->setIndent(0);
    return label;
}

QComboBox* makeComboBox(const QStringList& entries) {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    box->setMaxVisibleItems(20);
    box->setFocusPolicy(Qt::TabFocus);
    box->setFixedHeight(23);
    box->view()->setTextElideMode(Qt::ElideMiddle);
    box->addItems(entries);
    return box;
}

Form::Form() : grid_(new QGridLayout) {
    grid_->setHorizontalSpacing(6);
    grid_->setVerticalSpacing(4);
    grid_->setColumnMinimumWidth(LabelColumn, 88);
    grid_->setColumnMinimumWidth(UnitColumn, 20);
    grid_->setColumnStretch(ControlColumn, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 8, 10);
    column->addLayout(grid_);
    column->addStretch();
}

void Form::addWide(QWidget* widget) {
    // However long a name is, it must not widen the panel.
    QSizePolicy policy = widget->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    widget->setSizePolicy(policy);
    grid_->addWidget(widget, grid_->rowCount(), LabelColumn, 1, ColumnCount);
}

void Form::addHeading(const QString& text) {
    addWide(makeLabel(text, "heading"));
}

void Form::addNote(const QString& text) {
    QLabel* note = makeLabel(text, "dim");
    note->setWordWrap(true);
    addWide(note);
}

void Form::addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& controls,
                  const std::optional<QString>& unit) {
    const int row = grid_->rowCount();
    QLabel* name = makeLabel({}, "dim");
    name->setText(name->fontMetrics().elidedText(label, Qt::ElideMiddle, 104));
    name->setToolTip(plainTip(tip));
    grid_->addWidget(name, row, LabelColumn);
    auto* line = new QHBoxLayout;
    line->setSpacing(3);
    for (QWidget* control : controls) {
        if (control->toolTip().isEmpty()) {
            control->setToolTip(name->toolTip());
        }
        control->setAccessibleName(label);
        line->addWidget(control, 1);
    }
    grid_->addLayout(line, row, ControlColumn, 1, unit ? 1 : 2);
    if (unit) {
        grid_->addWidget(makeLabel(*unit, "dim"), row, UnitColumn);
    }
}

QLabel* Form::text(std::function<QString()> get, const char* kind) {
    QLabel* label = makeLabel({}, kind);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(true);
    label->setMinimumHeight(20);
    onRefresh([label, get = std::move(get)] { label->setText(get()); });
    return label;
}

NumberField* Form::number(const QString& id, const Quantity& quantity, std::function<float()> get,
                          NumberGesture gesture) {
    auto* field = new NumberField(quantity, std::move(gesture));
    field->setObjectName(id);
    onRefresh([field, get = std::move(get)] { field->showValue(get()); });
    return field;
}

QComboBox* Form::choice(const QString& id, const QStringList& entries, std::function<int()> get,
                        std::function<void(int)> set) {
    QComboBox* box = makeComboBox(entries);
    box->setObjectName(id);
    connect(box, &QComboBox::currentIndexChanged, box, std::move(set));
    onRefresh([box, get = std::move(get)] {
        const QSignalBlocker blocker(box);
        box->setCurrentIndex(get());
    });
    return box;
}

QCheckBox* Form::tick(const QString& id, const QString& caption, std::function<bool()> get,
                      std::function<void(bool)> set) {
    auto* box = new QCheckBox(plainCaption(caption));
    box->setObjectName(id);
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, box, std::move(set));
    onRefresh([box, get = std::move(get)] { box->setChecked(get()); });
    return box;
}

QWidget* Form::button(const QString& id, const QString& caption, const QString& tip, std::function<void()> press) {
    auto* button = new QPushButton(caption, this);
    button->setFixedHeight(23);
    return wired(button, id, tip, std::move(press));
}

QWidget* Form::iconButton(const QString& id, const std::string& iconName, const QString& tip,
                          std::function<void()> press) {
    auto* button = new QToolButton(this);
    button->setIcon(icon(iconName));
    button->setFixedSize(23, 23);
    return wired(button, id, tip, std::move(press));
}

void Form::refresh() const {
    for (const auto& read : readers_) {
        read();
    }
}

FormPanel::FormPanel() {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumWidth(310);
}

void FormPanel::present(const std::string& layout, const std::function<void(Form&)>& build) {
    if (form_ != nullptr && layout == layout_) {
        form_->refresh();
        return;
    }
    const int scrolled = verticalScrollBar()->value();
    if (form_ != nullptr) {
        // One of its controls may be what called us, and none may edit what is no longer there.
        for (QWidget* control : form_->findChildren<QWidget*>()) {
            control->blockSignals(true);
        }
        if (form_->isAncestorOf(QApplication::focusWidget())) {
            setFocus();
        }
        takeWidget()->deleteLater();
    }
    layout_ = layout;
    form_ = new Form;
    build(*form_);
    form_->refresh();
    setWidget(form_);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace ragsmith
