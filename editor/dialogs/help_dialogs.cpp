#include "editor/dialogs/help_dialogs.h"

#include "core/base/failure.h"
#include "editor/dialogs/dialogs.h"
#include "editor/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace ragsmith {
namespace {

constexpr int pictureWidth = 760; ///< Pixels at most.

/// Qt sets Markdown tight, and its links in a blue that a dark page swallows.
void spaceOut(QTextDocument& page) {
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellPadding(4);
            format.setBorderCollapse(true);
            format.setBorderBrush(colors::outline);
            table->setFormat(format);
        }
    }
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat spaced;
        spaced.setTopMargin(cursor.currentTable() != nullptr ? 0 : block.blockFormat().headingLevel() > 0 ? 20 : 8);
        cursor.mergeBlockFormat(spaced);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat format = range.format;
            if (format.isAnchor()) {
                format.setForeground(colors::accent);
            }
            if (format.hasProperty(QTextFormat::FontFamilies)) { // Code, in a font that the system may lack.
                format.setFontFamilies({"Consolas", "DejaVu Sans Mono", "Noto Sans Mono", page.defaultFont().family()});
            }
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
            cursor.setCharFormat(format);
        }
    }
}

/// Shows the manual's Markdown, with pictures that fit and with links to headings, which Qt leaves out.
class ManualView : public QTextBrowser {
public:
    ManualView() {
        setOpenLinks(false);
        document()->setDocumentMargin(18);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            const QUrl target = source().resolved(link);
            target.path().endsWith(".md") ? setSource(target) : static_cast<void>(QDesktopServices::openUrl(target));
        });
    }

    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) {
            return QTextBrowser::loadResource(type, name);
        }
        const QImage picture(source().resolved(name).toLocalFile());
        return picture.width() > pictureWidth ? picture.scaledToWidth(pictureWidth, Qt::SmoothTransformation) : picture;
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) override {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
        QTextCursor batch(document()); // So that the page is laid out once.
        batch.beginEditBlock();
        spaceOut(*document());
        batch.endEditBlock();
        const QRegularExpression punctuation("[^\\w -]");
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            const QString anchor = block.text().toLower().remove(punctuation).replace(' ', '-');
            if (block.blockFormat().headingLevel() > 0 && anchor == name.fragment()) {
                verticalScrollBar()->setValue(int(document()->documentLayout()->blockBoundingRect(block).top()));
                break;
            }
        }
    }
};

QDialog* makeWindow(QWidget* parent, const QString& title, const QSize& size) {
    auto* window = new QDialog(parent);
    window->setObjectName(title);
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setWindowTitle(title);
    window->resize(size.boundedTo(parent->size()));
    new QVBoxLayout(window);
    return window;
}

void addShortcuts(QTreeWidgetItem* group, const QMenu& menu) {
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            addShortcuts(group, *action->menu());
        } else if (!action->shortcuts().isEmpty()) {
            new QTreeWidgetItem(group, {QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText),
                                        action->statusTip()});
        }
    }
}

} // namespace

void showManual(QWidget* parent, const QString& page) {
    const QDir folder(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/doc/ragsmith"));
    if (!folder.exists(page)) {
        showError(parent, "The manual cannot be shown",
                  coded("file-missing", {folder.filePath(page).toStdString(), "", "it is not installed",
                                         "Install Ragsmith with its documentation."}));
        return;
    }
    QDialog* window = makeWindow(parent, "Manual", {pictureWidth + 90, 900});
    auto* view = new ManualView;
    auto* back = new QPushButton("Back");
    auto* contents = new QPushButton("Contents");
    back->setEnabled(false);
    QObject::connect(view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(back, &QPushButton::clicked, view, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, view, [=] {
        QUrl readme = QUrl::fromLocalFile(folder.filePath("README.md"));
        readme.setFragment("manual");
        view->setSource(readme);
    });
    auto* row = new QHBoxLayout;
    for (QPushButton* button : {back, contents}) {
        button->setAutoDefault(false);
        row->addWidget(button);
    }
    row->addStretch();
    static_cast<QVBoxLayout*>(window->layout())->addLayout(row);
    window->layout()->addWidget(view);
    window->show();
    view->setSource(QUrl::fromLocalFile(folder.filePath(page)));
}

void showShortcuts(const QMenuBar& bar) {
    QDialog* window = makeWindow(bar.window(), "Shortcuts", {820, 900});
    auto* sheet = new QTreeWidget;
    sheet->setHeaderLabels({"Key", "Does"});
    sheet->setSelectionMode(QAbstractItemView::NoSelection);
    for (const QAction* menu : bar.actions()) {
        addShortcuts(new QTreeWidgetItem(sheet, {menu->iconText()}), *menu->menu());
    }
    sheet->expandAll();
    sheet->resizeColumnToContents(0);
    window->layout()->addWidget(sheet);
    window->show();
}

} // namespace ragsmith
