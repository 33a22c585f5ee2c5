#include "viewport/tools/axis_widget.h"

#include "viewport/tools/gizmo.h"

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float armPixels = 30;
constexpr float ballPixels = 8.5F;

struct Ball {
    Vec3 direction;
    Vec2 pixel;
    float depth;
    int axis;
};

Vec2 middleOf(const Camera& camera) {
    return {camera.viewSize.x - armPixels - 22, armPixels + 22};
}

/// The farthest first.
std::vector<Ball> ballsOf(const Camera& camera) {
    std::vector<Ball> balls;
    for (int index = 0; index < 6; ++index) {
        const Vec3 direction = Mat3(1)[index / 2] * (index % 2 == 0 ? 1.0F : -1.0F);
        const Vec3 seen = glm::conjugate(modelFromCamera(camera).rotation) * direction;
        balls.push_back({direction, middleOf(camera) + Vec2(seen.x, -seen.y) * armPixels, seen.z, index / 2});
    }
    std::ranges::stable_sort(balls, {}, &Ball::depth);
    return balls;
}

void drawLetter(const Overlay& overlay, int axis, const Vec2& at) {
    using Strokes = std::vector<std::vector<Vec2>>;
    static const std::array<Strokes, 3> letters{Strokes{{{-3, -4}, {3, 4}}, {{3, -4}, {-3, 4}}},
                                                Strokes{{{-3, -4}, {0, 0}, {0, 4}}, {{3, -4}, {0, 0}}},
                                                Strokes{{{-3, -3.5F}, {3, -3.5F}, {-3, 3.5F}, {3, 3.5F}}}};
    for (std::vector<Vec2> stroke : letters[axis]) {
        std::ranges::for_each(stroke, [&](Vec2& point) { point += at; });
        overlay.stroke(stroke, 1.6F, {0.08F, 0.09F, 0.11F, 1});
    }
}

} // namespace

void drawAxisWidget(const Overlay& overlay, const Vec2& hot) {
    if (overlay.camera.flat) {
        return;
    }
    const Vec2 middle = middleOf(overlay.camera);
    if (isOverAxisWidget(overlay.camera, hot)) {
        overlay.disc(middle, armPixels + ballPixels + 3, {1, 1, 1, 0.08F});
    }
    const auto hotAxis = axisAt(overlay.camera, hot);
    for (const Ball& ball : ballsOf(overlay.camera)) {
        const Color color = glm::mix(axisColors[ball.axis], Color(1), ball.direction == hotAxis ? 0.6F : 0.0F);
        if (ball.direction[ball.axis] > 0) {
            overlay.stroke(std::array{middle, ball.pixel}, 2, color);
            overlay.disc(ball.pixel, ballPixels, color);
            drawLetter(overlay, ball.axis, ball.pixel);
        } else {
            overlay.disc(ball.pixel, ballPixels - 2, withOpacity(color, 0.45F));
        }
    }
}

bool isOverAxisWidget(const Camera& camera, const Vec2& pixel) {
    return !camera.flat && glm::distance(pixel, middleOf(camera)) < armPixels + ballPixels + 3;
}

std::optional<Vec3> axisAt(const Camera& camera, const Vec2& pixel) {
    std::optional<Vec3> found;
    for (const Ball& ball : ballsOf(camera)) {
        found = glm::distance(ball.pixel, pixel) <= ballPixels + 1 ? ball.direction : found;
    }
    return found;
}

} // namespace ragsmith
