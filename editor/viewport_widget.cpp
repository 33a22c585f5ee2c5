#include "editor/viewport_widget.h"

#include "viewport/framing.h"
#include "viewport/picking.h"

#include <QMouseEvent>
#include <QOpenGLContext>

#include <cmath>

namespace ragsmith {
namespace {

Vec2 pixelOf(const QSinglePointEvent& event) {
    return {event.position().x(), event.position().y()};
}

} // namespace

ViewportWidget::ViewportWidget(Workspace& workspace) : workspace_(workspace) {
    QSurfaceFormat smooth = QSurfaceFormat::defaultFormat();
    smooth.setSamples(4);
    setFormat(smooth);
    setObjectName("viewport");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 240);
    const auto follow = [this](const Change& change) {
        if (change.opened) {
            camera_ = {.viewSize = camera_.viewSize};
        }
        if (change.profile) {
            hoveredBody_ = none;
        }
        if (change.character) {
            frameAll();
        } else if (change.selection) {
            update();
        }
    };
    subscriptions_ = {workspace.document.changed.listen(follow),
                      workspace.playback.changed.listen([this] { redraw(); })};
}

ViewportWidget::~ViewportWidget() {
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    releaseRenderer();
}

void ViewportWidget::setOptions(const ViewOptions& options) {
    options_ = options;
    update();
}

void ViewportWidget::frameAll() {
    keepFramed_ = true;
    redraw();
}

void ViewportWidget::frameSelection() {
    const Document& document = workspace_.document;
    const Frame& frame = workspace_.playback.frame();
    if (document.activeBone() == none) {
        frameAll();
        return;
    }
    if (const int body = document.activeBody(); body != none) {
        framePoints(camera_, outlinePoints(document.profile().bodies[body], frame.bodies[body]), 0.45F);
    } else {
        camera_.target = frame.pose[document.activeBone()].position;
    }
    keepFramed_ = false;
    update();
}

void ViewportWidget::lookFrom(float yawDeg, float pitchDeg) {
    camera_.yawDeg = yawDeg;
    camera_.pitchDeg = pitchDeg;
    redraw();
}

void ViewportWidget::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { releaseRenderer(); });
    if (auto renderer = Renderer::create()) {
        renderer_ = std::move(*renderer);
    } else {
        failed.send(renderer.error());
    }
}

void ViewportWidget::paintGL() {
    if (!renderer_) {
        return;
    }
    const Document& document = workspace_.document;
    if (document.isOpen() && uploaded_ != document.snapshot()->character) {
        uploaded_ = document.snapshot()->character;
        renderer_->setCharacter(*uploaded_);
    }
    renderer_->draw(document.isOpen() ? scene() : Scene{.size = 2}, camera_, float(devicePixelRatioF()));
}

void ViewportWidget::resizeEvent(QResizeEvent* event) {
    camera_.viewSize = glm::max(Vec2(width(), height()), 1.0F);
    redraw();
    QOpenGLWidget::resizeEvent(event);
}

void ViewportWidget::mousePressEvent(QMouseEvent* event) {
    pointer_ = pixelOf(*event);
    dragging_ = false;
}

void ViewportWidget::mouseMoveEvent(QMouseEvent* event) {
    constexpr float clickSlack = 4; // Pixels.
    const Vec2 pixel = pixelOf(*event);
    if (event->buttons() == Qt::NoButton) {
        hover(bodyAt(pixel));
        return;
    }
    dragging_ = dragging_ || glm::distance(pixel, pointer_) > clickSlack;
    if (dragging_) {
        const bool panning =
            event->buttons().testFlag(Qt::RightButton) || event->modifiers().testFlag(Qt::ShiftModifier);
        (panning ? pan : orbit)(camera_, pixel - pointer_);
        pointer_ = pixel;
        keepFramed_ = false;
        update();
    }
}

void ViewportWidget::mouseReleaseEvent(QMouseEvent* event) {
    if (!dragging_ && event->button() == Qt::LeftButton && workspace_.document.isOpen()) {
        selectAt(pixelOf(*event));
    }
}

void ViewportWidget::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (event->button() == Qt::LeftButton) {
        dragging_ = true; // The camera moves, so the release must not select again.
        frameSelection();
    }
}

void ViewportWidget::wheelEvent(QWheelEvent* event) {
    constexpr float perNotch = 0.87F;
    zoom(camera_, std::pow(perNotch, event->angleDelta().y() / 120.0F), pixelOf(*event));
    keepFramed_ = false;
    update();
}

void ViewportWidget::leaveEvent(QEvent* /*event*/) {
    hover(none);
}

void ViewportWidget::releaseRenderer() {
    makeCurrent();
    renderer_.reset();
    uploaded_.reset();
    doneCurrent();
}

void ViewportWidget::redraw() {
    const Document& document = workspace_.document;
    if (keepFramed_ && document.isOpen() && !document.inGesture()) {
        keepInView(camera_, document.character(), document.profile(), workspace_.playback.frame());
    }
    update();
}

Scene ViewportWidget::scene() const {
    const Document& document = workspace_.document;
    Highlights highlights{.selectedBones = document.selection(), .hoveredBody = hoveredBody_};
    for (const int bone : document.selection()) {
        if (const int body = findBodyOnBone(document.profile(), document.character().skeleton, bone); body != none) {
            highlights.selectedBodies.push_back(body);
        }
    }
    return composeScene(document.character(), document.profile(), workspace_.playback.frame(), options_, highlights);
}

int ViewportWidget::bodyAt(const Vec2& pixel) const {
    const Document& document = workspace_.document;
    return document.isOpen()
               ? pickBody(document.profile(), workspace_.playback.frame().bodies, rayThrough(camera_, pixel))
               : none;
}

void ViewportWidget::selectAt(const Vec2& pixel) {
    Document& document = workspace_.document;
    const Skeleton& skeleton = document.character().skeleton;
    int bone = options_.bones ? pickBone(skeleton, workspace_.playback.frame().pose, camera_, pixel) : none;
    if (const int body = bodyAt(pixel); bone == none && body != none) {
        bone = findBone(skeleton, document.profile().bodies[body].bone);
    }
    document.select(bone == none ? std::vector<int>() : std::vector{bone});
}

void ViewportWidget::hover(int body) {
    if (std::exchange(hoveredBody_, body) != body) {
        update();
    }
}

} // namespace ragsmith
