#include "editor/widgets/theme.h"

#include "resources/resources.h"

#include <QCheckBox>
#include <QFontDatabase>
#include <QPainter>
#include <QProxyStyle>
#include <QRawFont>
#include <QStyleOption>
#include <map>

namespace ragsmith {
namespace {

void drawPlate(QPainter& painter, const QRectF& area, const QColor& fill, const QColor& edge = Qt::transparent) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
    painter.restore();
}

/// Three points, relative to the middle of the area.
void drawStroke(QPainter& painter, const QRectF& area, const QPolygonF& points, const QColor& color, double width) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points.translated(area.center()));
    painter.restore();
}

void drawChevron(QPainter& painter, const QRectF& area, bool down) {
    drawStroke(painter, area,
               down ? QPolygonF({{-3, -1.5}, {0, 1.5}, {3, -1.5}}) : QPolygonF({{-1.5, -3}, {1.5, 0}, {-1.5, 3}}),
               colors::dimText, 1.3);
}

void drawTick(QPainter& painter, const QStyleOption& option) {
    const bool on = option.state.testFlag(QStyle::State_On);
    const QColor fill = option.state.testFlag(QStyle::State_Enabled) ? colors::accent : colors::outline;
    drawPlate(painter, option.rect, on ? fill : colors::well, on ? fill : colors::outline);
    if (on) {
        drawStroke(painter, option.rect, QPolygonF({{-3.2, 0.2}, {-1, 2.6}, {3.2, -2.6}}), colors::well, 1.8);
    }
}

void drawButton(QPainter& painter, const QStyleOption& option) {
    const bool enabled = option.state.testFlag(QStyle::State_Enabled);
    const bool hovered = enabled && option.state.testFlag(QStyle::State_MouseOver);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    const QColor fill = option.state.testFlag(QStyle::State_On) ? colors::selection : colors::raised;
    drawPlate(painter, option.rect, fill.lighter(hovered ? 120 : (enabled ? 100 : 85)),
              focused ? colors::accent.darker(130) : QColor(Qt::transparent));
}

/// Fusion with flat controls.
class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        switch (element) {
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck:
        case PE_IndicatorMenuCheckMark:
            drawTick(*painter, *option);
            break;
        case PE_IndicatorBranch:
            if (option->state.testFlag(State_Children)) {
                drawChevron(*painter, option->rect, option->state.testFlag(State_Open));
            }
            break;
        case PE_PanelButtonCommand:
            drawButton(*painter, *option);
            break;
        case PE_FrameFocusRect:
            if (qobject_cast<const QCheckBox*>(widget) != nullptr) {
                QProxyStyle::drawPrimitive(element, option, painter, widget);
            }
            break;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        if (control == CC_ComboBox) {
            drawButton(*painter, *option);
            drawChevron(*painter, subControlRect(control, option, SC_ComboBoxArrow, widget), true);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        case SH_ComboBox_Popup:               // A list that scrolls, however many bones there are.
        case SH_ComboBox_AllowWheelScrolling: // The wheel scrolls the panel and edits nothing.
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
        case SH_UnderlineShortcut:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, returned);
        }
    }
};

QPalette darkPalette() {
    QPalette palette(colors::raised, colors::panel);
    palette.setColor(QPalette::Base, colors::well);
    palette.setColor(QPalette::AlternateBase, colors::panel);
    palette.setColor(QPalette::Highlight, colors::selection);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, colors::disabledText.lighter(120));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors::text);
        palette.setColor(QPalette::Disabled, role, colors::disabledText);
    }
    return palette;
}

QString styleSheet() {
    QString sheet = R"(
        QMainWindow::separator { background: @well; width: 3px; height: 3px; }
        QMenuBar { background: @well; padding: 2px 4px; }
        QMenuBar::item { padding: 4px 9px; border-radius: 3px; }
        QMenuBar::item:selected { background: @raised; }
        QMenu { background: @panel; border: 1px solid @outline; padding: 4px; }
        QMenu::item { padding: 4px 18px 4px 8px; border-radius: 3px; }
        QMenu::item:selected { background: @selection; }
        QMenu::separator { background: @raised; height: 1px; margin: 4px; }
        QToolBar { background: @panel; border: none; border-bottom: 2px solid @well; padding: 3px 6px; spacing: 2px; }
        QToolBar#timeline { border: none; spacing: 4px; }
        QToolBar#goalBar { border: none; padding: 2px 10px; spacing: 6px; }
        QToolBar#viewportBar { border: none; padding: 2px 4px; spacing: 1px; }
        QToolBar::separator { background: @raised; width: 1px; margin: 5px 6px; }
        QToolButton { border: none; border-bottom: 2px solid transparent; border-radius: 3px; padding: 4px 4px 2px; }
        QToolButton:checked { background: @raised; border-bottom-color: @accent; }
        QToolButton:hover { background: @raised; }
        QToolButton:pressed, QToolButton#primary:enabled { background: @selection; }
        QToolButton[kind="step"] { padding: 5px 12px 3px; font-size: 13px; }
        QToolButton[kind="step"]:checked { background: @selection; }
        QToolButton[kind="small"] { padding: 0; border: none; }
        QPushButton[kind="primary"] { background: @selection; border: none; border-radius: 3px; }
        QPushButton[kind="link"] { text-align: left; border: none; border-radius: 3px; padding: 6px 8px; }
        QPushButton[kind="link"]:hover { background: @raised; }
        QPushButton[kind="heading"] { text-align: left; font-weight: bold; border: none; border-top: 1px solid @raised;
                                      margin-top: 4px; padding: 7px 0 3px; }
        QListWidget::item { padding: 2px 4px; }
        QListWidget::item:selected { background: @selection; color: @text; }
        QListWidget#problems::item:hover { background: @raised; }
        #doubtBanner { background: #4d3c1a; border-bottom: 1px solid #f2b44f; }
        QStatusBar { background: @well; color: @dimText; }
        QStatusBar::item { border: none; }
        QStatusBar QLabel { padding: 0 6px; }
        QToolTip { background: @well; color: @text; border: 1px solid @outline; padding: 4px; }
        QTabBar { qproperty-drawBase: 0; }
        QTabBar::tab { color: @dimText; padding: 7px 16px 5px; border-bottom: 2px solid @panel; font-weight: bold; }
        QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
        QLabel[kind="tag"] { color: @dimText; font-size: 9px; }
        QLabel[kind="banner"] { font-size: 22px; font-weight: bold; }
        QLabel[kind="total"] { color: @dimText; border-left: 1px solid @raised; }
        QLabel[kind="dock"] { padding: 5px 8px; font-weight: bold; }
        QLabel[kind="title"] { font-size: 16px; font-weight: bold; }
        QLabel[kind="heading"] { font-weight: bold; border-top: 1px solid @raised; margin-top: 6px; padding: 8px 0 3px; }
        QLabel[kind="dim"] { color: @dimText; }
        QLabel[kind="warning"] { color: @warning; }
        QLineEdit, QDoubleSpinBox { background: @well; border: 1px solid @well; border-radius: 3px; padding: 2px; }
        QLineEdit:hover, QDoubleSpinBox:hover { border-color: @outline; }
        QLineEdit:focus, QDoubleSpinBox:focus { border-color: @accent; }
        
        QSlider::groove:horizontal { background: @well; height: 4px; border-radius: 2px; }
        QSlider::handle:horizontal { background: @accent; width: 12px; margin: -4px 0; border-radius: 6px; }
        QSlider::handle:horizontal:disabled { background: @raised; }
        QProgressBar { background: @raised; border: none; }
        QProgressBar::chunk { background: @accent; }
        QScrollBar { background: @panel; }
        QScrollBar:vertical { width: 10px; }
        QScrollBar:horizontal { height: 10px; }
        QScrollBar::handle { background: @outline; border-radius: 3px; margin: 2px; }
        QScrollBar::handle:vertical { min-height: 24px; }
        QScrollBar::handle:horizontal { min-width: 24px; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    )";
    using namespace colors;
    for (const auto& [name, color] : {std::pair{"@panel", panel},
                                      {"@well", well},
                                      {"@raised", raised},
                                      {"@outline", outline},
                                      {"@text", text},
                                      {"@dimText", dimText},
                                      {"@accent", accent},
                                      {"@selection", selection},
                                      {"@warning", warning}}) {
        sheet.replace(name, color.name());
    }
    return sheet;
}

} // namespace

void applyTheme(QApplication& application) {
    QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(darkPalette());
    QFont font = QApplication::font();
    // The system may name a font that it lacks, or have none at all. Qt would then take any, or draw boxes.
    if (QFontDatabase::styles(font.family()).isEmpty() || QRawFont::fromFont(font).fontTable("head").isEmpty()) {
        const std::string_view ours = embeddedResource("font.ttf");
        font.setFamilies(QFontDatabase::applicationFontFamilies(
            QFontDatabase::addApplicationFontFromData(QByteArray(ours.data(), qsizetype(ours.size())))));
    }
    font.setPixelSize(12);
    application.setStyleSheet(styleSheet());
    QApplication::setFont(font); // Last, since a new style brings back the system's fonts for menus and lists.
}

QIcon icon(const std::string& name) {
    static std::map<std::string, QIcon> drawn;
    QIcon& result = drawn[name];
    if (!result.isNull()) {
        return result;
    }
    const std::string_view png = embeddedResource("icons/" + name + ".png");
    const QImage large = QImage::fromData(QByteArrayView(png.data(), qsizetype(png.size())), "PNG");
    for (const int size : {16, 18, 20, 32, 36, 40, 64, 128}) {
        const QImage scaled = large.scaled(size, size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Disabled}) {
            QPixmap pixmap(size, size);
            pixmap.fill(Qt::transparent);
            QPainter painter(&pixmap);
            painter.setOpacity(mode == QIcon::Normal ? 1 : 0.3);
            painter.drawImage(0, 0, scaled);
            painter.end();
            result.addPixmap(pixmap, mode);
        }
    }
    return result;
}

} // namespace ragsmith
