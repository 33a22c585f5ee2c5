#include "editor/shell/application.h"

#include "core/base/failure.h"
#include "editor/widgets/theme.h"
#include "viewport/render/renderer.h"

#include <QOpenGLContext>

#include <clocale>

namespace ragsmith {

Result<> checkDisplay() {
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        return fail("no-display", {.cause = "there is no display to open a window on",
                                   .remedy = "Run it on a desktop, or use the ragsmith command, which needs none."});
    }
#endif
    return {};
}

std::unique_ptr<QApplication> makeApplication(int& argc, char** argv) {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);

    // On Windows, Qt then takes the same OpenGL as the renderer, which may be one that lies beside the program.
    qputenv("QT_OPENGL_DLL", "opengl32");
    // A desktop may ask for Wayland where Qt has no plug-in for it. XWayland then serves.
    if (qgetenv("QT_QPA_PLATFORM").startsWith("wayland")) {
        qputenv("QT_QPA_PLATFORM", qgetenv("QT_QPA_PLATFORM") + ";xcb");
    }
    auto application = std::make_unique<QApplication>(argc, argv);
    // Qt adopts the user's locale, in which the C library might read "0.5" in a model file as 0.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("Ragsmith");
    QApplication::setApplicationName("Ragsmith");
    QApplication::setApplicationVersion(RAGSMITH_VERSION);
    QApplication::setWindowIcon(icon("logo"));
    applyTheme(*application);
    return application;
}

Result<> checkOpenGl() {
    QOpenGLContext context;
    if (!context.create() || context.format().version() < qMakePair(3, 3)) {
        return fail(noOpenGl("the graphics driver gave no such context"));
    }
    return {};
}

} // namespace ragsmith
