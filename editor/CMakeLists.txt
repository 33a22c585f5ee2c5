ragsmith_library(editor . PUBLIC ragsmith_viewport Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE ragsmith_export ragsmith_resources ragsmith_runtime)
target_compile_definitions(ragsmith_editor PUBLIC QT_NO_KEYWORDS RAGSMITH_VERSION="${PROJECT_VERSION}")
target_precompile_headers(ragsmith_editor PRIVATE <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox>
    <QDoubleSpinBox> <QFileDialog> <QLabel> <QLineEdit> <QListWidget> <QMainWindow> <QMenu> <QMenuBar> <QToolBar> <QMouseEvent> <QPainter> <QPushButton>
    <QScrollArea> <QTimer> <QToolButton> <QTreeWidget> <glm/glm.hpp> <glm/gtc/quaternion.hpp> ${PROJECT_SOURCE_DIR}/core/base/result.h
    <deque> <filesystem> <thread>)
# Widgets wait for the user; optimising them hard would only slow the build.
target_compile_options(ragsmith_editor PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release>>:-O1>)
