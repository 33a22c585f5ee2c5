#pragma once

#include "core/base/result.h"
#include "editor/workspace.h"
#include "viewport/renderer.h"

#include <QOpenGLWidget>

namespace ragsmith {

/// Shows the playback's frame, and draws only when something has changed.
class ViewportWidget : public QOpenGLWidget {
public:
    explicit ViewportWidget(Workspace& workspace);
    ~ViewportWidget() override;

    Signal<Diagnostic> failed; ///< The graphics driver cannot run the renderer.

    const Camera& camera() const { return camera_; }
    const ViewOptions& options() const { return options_; }
    void setOptions(const ViewOptions& options);

    /// The whole ragdoll then stays in view, as it falls too, until the user moves the camera.
    void frameAll();
    void frameSelection();
    void lookFrom(float yawDeg, float pitchDeg);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void releaseRenderer();
    void redraw();
    Scene scene() const;
    int bodyAt(const Vec2& pixel) const;
    void selectAt(const Vec2& pixel);
    void hover(int body);

    Workspace& workspace_;
    std::optional<Renderer> renderer_;
    std::shared_ptr<const Character> uploaded_;
    Camera camera_;
    ViewOptions options_;
    bool keepFramed_ = true;
    int hoveredBody_ = none;
    Vec2 pointer_{0}; ///< Where the button went down, or where the drag last was.
    bool dragging_ = false;
    std::vector<Subscription> subscriptions_;
};

} // namespace ragsmith
