#include "editor/widgets/form.h"

#include "editor/widgets/qt_text.h"
#include "editor/widgets/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QSlider>
#include <QToolButton>
#include <QWheelEvent>
#include <map>

namespace ragsmith {
namespace {

enum Column { LabelColumn, ControlColumn, UnitColumn, MarkColumn, ColumnCount };

constexpr int labelWidth = 92;

QWidget* wired(QAbstractButton* button, const QString& id, const QString& tip, std::function<void()> press) {
    button->setObjectName(id);
    button->setToolTip(plainTip(tip));
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QAbstractButton::clicked, button, std::move(press));
    return button;
}

void setQuiet(const Form& form, bool quiet) {
    for (QWidget* control : form.findChildren<QWidget*>()) {
        control->blockSignals(quiet);
    }
}

/// From press to release is one gesture, also where the press makes the knob jump.
class GestureSlider : public QSlider {
public:
    explicit GestureSlider(NumberGesture gesture) : QSlider(Qt::Horizontal), gesture_(std::move(gesture)) {
        connect(this, &QSlider::valueChanged, this, [this](int value) {
            if (!held) {
                gesture_.begin();
            }
            gesture_.set(float(value));
            if (!held) {
                gesture_.end(true);
            }
        });
    }

    bool held = false;

protected:
    void mousePressEvent(QMouseEvent* event) override {
        held = true;
        gesture_.begin();
        QSlider::mousePressEvent(event);
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        QSlider::mouseReleaseEvent(event);
        held = false;
        gesture_.end(true);
        Q_EMIT sliderReleased(); // Once more, now that its value may be read again.
    }

    /// The wheel scrolls the panel and edits nothing.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    NumberGesture gesture_;
};

} // namespace

QLabel* makeLabel(const QString& text, const char* kind) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("kind", kind);
    label->setIndent(0);
    return label;
}

QStringList captionsOf(std::span<const char* const> words) {
    QStringList captions;
    for (const char* word : words) {
        captions << capitalised(QString(word).replace('-', ' '));
    }
    return captions;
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

QListWidget* makeList(const QString& id, const QString& tip) {
    auto* list = new QListWidget;
    list->setObjectName(id);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    list->setToolTip(tip);
    list->setFrameShape(QFrame::NoFrame);
    list->setFocusPolicy(Qt::NoFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

QPushButton* makeCommandButton(QAction* action, const QString& caption) {
    auto* button = new QPushButton(caption);
    button->setFixedHeight(24);
    button->setCheckable(action->isCheckable());
    wired(button, action->objectName() + ".push", action->toolTip(), [action] { action->trigger(); });
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setChecked(action->isChecked());
    };
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

Form::Form() : column_(new QVBoxLayout(this)) {
    column_->setContentsMargins(10, 0, 6, 10);
    column_->setSpacing(2);
    column_->addStretch();
    addSection();
}

QWidget* Form::addSection() {
    auto* section = new QWidget;
    grid_ = new QGridLayout(section);
    grid_->setContentsMargins(0, 0, 0, 2);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(4);
    grid_->setColumnMinimumWidth(LabelColumn, labelWidth);
    grid_->setColumnMinimumWidth(UnitColumn, 19);
    grid_->setColumnMinimumWidth(MarkColumn, 16);
    grid_->setColumnStretch(ControlColumn, 1);
    column_->insertWidget(column_->count() - 1, section);
    return section;
}

void Form::addHeading(const QString& text, bool openAtFirst) {
    static std::map<QString, bool> opened;
    bool& open = opened.try_emplace(text, openAtFirst).first->second;
    auto* heading = new QPushButton(text);
    heading->setProperty("kind", "heading");
    column_->insertWidget(column_->count() - 1, heading);
    QWidget* section = addSection();
    const auto follow = [heading, section, &open] {
        section->setVisible(open);
        heading->setIcon(icon(open ? "open_section" : "closed_section"));
    };
    wired(heading, "section." + text, "Show or hide this section.", [follow, &open] {
        open = !open;
        follow();
    });
    onRefresh([section, follow, &open, drawn = false]() mutable {
        if (!std::exchange(drawn, true) || section->isHidden() == open) {
            follow();
        }
    });
}

void Form::addWide(QWidget* widget) {
    // However long a name is, it must not widen the panel.
    QSizePolicy policy = widget->sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    widget->setSizePolicy(policy);
    grid_->addWidget(widget, grid_->rowCount(), LabelColumn, 1, ColumnCount);
}

void Form::addButtons(const std::vector<std::pair<QAction*, QString>>& commands) {
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    for (const auto& [action, caption] : commands) {
        row->addWidget(makeCommandButton(action, caption));
    }
    addWide(buttons);
}

void Form::addNote(const QString& text) {
    QLabel* note = makeLabel(text, "dim");
    note->setWordWrap(true);
    addWide(note);
}

void Form::addRow(const QString& label, const QString& tip, const std::vector<QWidget*>& controls, const QString& unit,
                  const HandMark& mark) {
    const int row = grid_->rowCount();
    QLabel* name = makeLabel({}, "dim");
    name->setText(name->fontMetrics().elidedText(label, Qt::ElideMiddle, labelWidth));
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
    grid_->addLayout(line, row, ControlColumn, 1, unit.isEmpty() ? 2 : 1);
    if (!unit.isEmpty()) {
        grid_->addWidget(makeLabel(unit, "dim"), row, UnitColumn);
    }
    if (mark.isSet) {
        QWidget* reset = iconButton(controls[0]->objectName() + ".automatic", "automatic",
                                    "Set by hand. Click to let Ragsmith choose again.", mark.reset);
        reset->setFixedSize(16, 20);
        reset->hide();
        grid_->addWidget(reset, row, MarkColumn);
        onRefresh([name, reset, isSet = mark.isSet] {
            if (const bool set = isSet(); set == reset->isHidden()) {
                reset->setVisible(set);
                name->setStyleSheet(set ? "color: " + colors::handSet.name() : "");
            }
        });
    }
}

QWidget* Form::line(const QString& id, std::function<QString()> get, std::function<void(std::string)> set) {
    auto* field = new QLineEdit;
    field->setObjectName(id);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(field, &QLineEdit::editingFinished, field, [field, get, set = std::move(set)] {
        if (field->isModified()) {
            field->setModified(false);
            set(field->text().trimmed().toStdString());
        }
        // Unless the form has gone, a text that was refused goes back.
        if (!field->signalsBlocked()) {
            field->setText(get());
        }
    });
    connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus);
    onRefresh([field, get = std::move(get)] {
        if (!field->isModified()) {
            field->setText(get());
        }
    });
    return field;
}

QWidget* Form::slider(const QString& id, int low, int high, std::function<int()> get, const NumberGesture& gesture) {
    auto* bar = new GestureSlider(gesture);
    bar->setObjectName(id);
    {
        const QSignalBlocker blocker(bar);
        bar->setRange(low, high);
    }
    bar->setFocusPolicy(Qt::TabFocus);
    QLabel* readout = makeLabel({});
    readout->setFixedWidth(28);
    readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto read = [bar, readout, get = std::move(get)] {
        if (!bar->held && !bar->signalsBlocked()) {
            const QSignalBlocker blocker(bar);
            bar->setValue(get());
        }
        readout->setNum(bar->value());
    };
    connect(bar, &QSlider::valueChanged, bar, read);
    connect(bar, &QSlider::sliderReleased, bar, read);
    onRefresh(read);
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins(0, 2, 0, 2);
    row->setSpacing(0);
    row->addWidget(bar);
    row->addWidget(readout);
    return both;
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
    button->setProperty("kind", "small");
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
    setMinimumWidth(330);
    auto* holder = new QWidget;
    (new QVBoxLayout(holder))->setContentsMargins({});
    setWidget(holder);
}

void FormPanel::present(const std::string& layout, const std::function<void(Form&)>& build) {
    constexpr size_t mostForms = 24;
    if (const auto shown = forms_.find(layout_); shown != forms_.end() && layout != layout_) {
        // One of its controls may be what called us, and none may edit what is no longer there.
        setQuiet(*shown->second, true);
        if (shown->second->isAncestorOf(QApplication::focusWidget())) {
            setFocus();
        }
        shown->second->hide();
    }
    if (!forms_.contains(layout) && forms_.size() == mostForms) {
        for (const auto& [old, form] : std::exchange(forms_, {})) {
            form->deleteLater();
        }
    }
    Form*& form = forms_[layout];
    if (form == nullptr) {
        form = new Form;
        build(*form);
        widget()->layout()->addWidget(form);
    }
    const bool other = std::exchange(layout_, layout) != layout;
    if (other) {
        setQuiet(*form, false);
    }
    form->refresh();
    if (other) {
        form->show();
    }
}

} // namespace ragsmith
