#include "core/import/read_model.h"
#include "core/platform/process/child.h"
#include "editor/dialogs/dialogs.h"
#include "editor/shell/application.h"
#include "editor/shell/main_window.h"
#include "editor/widgets/qt_text.h"

#include <QCommandLineParser>

#include <iostream>

namespace {

constexpr int wrongUsage = 2;
constexpr int cannotDraw = 1;

struct Request {
    QString file;
    std::optional<int> exitCode; ///< Set if there is nothing more to do.
};

/// Needs no display.
Request parseArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Fits a ragdoll to a rigged model, and lets you tune it and watch it fall.");
    parser.addPositionalArgument("file", "A model to fit, or a NAME.ragdoll.json profile to open.",
                                 "[MODEL or PROFILE]");
    parser.addOptions({{{"h", "help"}, "Print this help."}, {"version", "Print the version."}});
    const bool parsed = parser.parse(QCoreApplication::arguments());
    if (!parsed || parser.positionalArguments().size() > 1) {
        std::cerr << "ragsmith-editor: " << (parsed ? "Give one file at most." : parser.errorText().toStdString())
                  << " See --help.\n";
        return {.exitCode = wrongUsage};
    }
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("help") ? parser.helpText().toStdString()
                                           : "ragsmith-editor " RAGSMITH_VERSION "\n");
        return {.exitCode = 0};
    }
    return {.file = parser.positionalArguments().value(0)};
}

} // namespace

int main(int argc, char** argv) {
    using namespace ragsmith;
    startProgram(argc, argv, {modelReader});
    const Request request = parseArguments(argc, argv);
    if (request.exitCode) {
        return *request.exitCode;
    }
    if (const Result<> display = checkDisplay(); !display) {
        std::cerr << "ragsmith-editor: " << describe(display.error()) << '\n';
        return cannotDraw;
    }
    const auto application = makeApplication(argc, argv);
    if (const Result<> graphics = checkOpenGl(); !graphics) {
        std::cerr << "ragsmith-editor: " << describe(graphics.error()) << '\n';
        showError(nullptr, "Ragsmith cannot start", graphics.error());
        return cannotDraw;
    }
    leaveConsole();
    Workspace workspace;
    MainWindow window(workspace);
    window.show();
    if (!window.files().offerRecovery() && !request.file.isEmpty()) {
        window.files().open(toPath(request.file));
    }
    return QApplication::exec();
}
