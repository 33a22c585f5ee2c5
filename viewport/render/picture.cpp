#include "viewport/render/picture.h"

#include "core/base/failure.h"
#include "viewport/render/photographer.h"
#include "viewport/scene/overlay.h"
#include "viewport/scene/stage_figure.h"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

namespace ragsmith {
namespace {

constexpr int gutter = 2;

/// Cells of one size in pixels, in rows.
struct Sheet {
    int columns;
    int rows;
    int cellWidth;
    int cellHeight;
    std::vector<uint8_t> pixels = std::vector<uint8_t>(size_t(width()) * height() * 3, 16); ///< Red, green, blue.

    int width() const { return columns * (cellWidth + gutter) - gutter; }
    int height() const { return rows * (cellHeight + gutter) - gutter; }

    void paste(const std::vector<uint8_t>& cell, int index) {
        const int left = index % columns * (cellWidth + gutter);
        const int top = index / columns * (cellHeight + gutter);
        for (int y = 0; y < cellHeight; ++y) {
            for (int x = 0; x < cellWidth; ++x) {
                std::copy_n(&cell[(y * cellWidth + x) * 4], 3, &pixels[((top + y) * width() + left + x) * 3]);
            }
        }
    }
};

/// The index of the one that is nearest to a time.
size_t nearestTo(std::span<const size_t> frames, float seconds) {
    const auto gap = [&](size_t frame) { return std::abs(float(frame) - seconds * framesPerSecond); };
    return std::ranges::min_element(frames, {}, gap) - frames.begin();
}

/// The first of the shots that lead to the death, or else the death. For a character that lives on, the first mark.
float startOfFall(const Take& take) {
    const float leadUp = take.scenario.behaviours.empty() ? 0.5F : 2; // Seconds. A stagger belongs to its fall.
    const auto death = std::ranges::find(take.marks, Mark::Kind::Death, &Mark::kind);
    const auto first = std::ranges::find_if(take.marks, [&](const Mark& mark) {
        return death == take.marks.end() ? mark.kind != Mark::Kind::Rest : mark.time >= death->time - leadUp;
    });
    return first == take.marks.end() || take.scenario.start == Control::Limp ? 0 : first->time;
}

/// The start of the fall, the last frame, and others that lie closer together where more moves.
std::vector<size_t> tellingFrames(const Assembly& ragdoll, const Take& take, int count) {
    const size_t last = take.frames.size() - 1;
    const size_t first = std::min(frameAt(startOfFall(take)), last);
    std::vector<float> action{0};
    for (size_t i = first + 1; i <= last; ++i) {
        float moved = 0;
        for (size_t body = 0; body < ragdoll.bodies.size(); ++body) {
            moved += ragdoll.bodies[body].mass *
                     glm::distance(take.frames[i].bodies[body].position, take.frames[i - 1].bodies[body].position);
        }
        // The root leaves room for the slow start of a fall, and for its settling.
        action.push_back(action.back() + std::sqrt(moved));
    }
    std::vector<size_t> frames;
    for (int i = 0; i + 1 < count; ++i) {
        const auto reached = std::ranges::lower_bound(action, action.back() * i / (count - 1));
        frames.push_back(std::min<size_t>(first + (reached - action.begin()), last));
    }
    frames.push_back(last);
    return frames;
}

/// The takes share the cells evenly. With `portrait`, the first shows the ragdoll alone, from the front.
Result<Sheet> draw(Sheet sheet, const Character& character, const Profile& profile, std::span<const NamedTake> takes,
                   bool portrait) {
    if (takes.empty() || std::ranges::any_of(takes, [](const NamedTake& one) { return one.take.frames.empty(); })) {
        return fail("empty-take", {.cause = "the take has no frames to draw"});
    }
    auto photographer = Photographer::create(character, profile, {sheet.cellWidth, sheet.cellHeight});
    if (!photographer) {
        return fail(photographer.error());
    }
    int cell = 0;
    for (const auto& [name, take] : takes) {
        const std::vector<size_t> frames = tellingFrames(profile, take, sheet.columns * sheet.rows / int(takes.size()));
        std::vector<Camera> cameras = photographer->camerasFor(take, frames);
        if (portrait) {
            const auto front = profile.planar ? std::nullopt : std::optional(Camera{.yawDeg = 30, .pitchDeg = 18});
            cameras[0] = photographer->camerasFor(take, std::span(frames).first(1), front)[0];
        }
        for (size_t i = 0; i < frames.size(); ++i) {
            Scene scene = photographer->sceneOf(take, frames[i], cameras[i],
                                                {.skin = portrait && i == 0 ? SkinLook::XRay : SkinLook::Solid,
                                                 .shapes = cell == 0 && takes.size() == 1});
            for (const Mark& mark : take.marks) {
                if (mark.path && frameAt(mark.time) >= frames[0] && nearestTo(frames, mark.time) == i) {
                    addTracer(scene, *mark.path, 1);
                }
            }
            const Overlay overlay{scene.drawList.overlay, cameras[i]};
            overlay.text(fmt::format("{:.2f} s", timeOf(frames[i])), {10, sheet.cellHeight - 24}, labelColor, 15);
            overlay.text(i == 0 ? name : "", {10, 8}, Color(1), 19);
            sheet.paste(photographer->shoot(scene, cameras[i]), cell++);
        }
    }
    return sheet;
}

Result<std::string> encode(const auto& write) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };
    if (write(append, &file) == 0) {
        return fail("too-large", {.cause = "there is not enough memory to encode the picture"});
    }
    return file;
}

} // namespace

Result<std::string> renderStrip(const Character& character, const Profile& profile, std::span<const NamedTake> takes) {
    Sheet blank = takes.size() < 2 ? Sheet{4, 3, 400, 340} : Sheet{6, int(takes.size()), 300, 260};
    return draw(std::move(blank), character, profile, takes, false).and_then([](const Sheet& sheet) {
        return encode([&](stbi_write_func* append, void* file) {
            return stbi_write_png_to_func(append, file, sheet.width(), sheet.height(), 3, sheet.pixels.data(), 0);
        });
    });
}

Result<std::string> renderCard(const Character& character, const Profile& profile, const Take& take) {
    constexpr int quality = 82;
    return draw({4, 1, 240, 260}, character, profile, std::array{NamedTake{"", take}}, true)
        .and_then([](const Sheet& sheet) {
            return encode([&](stbi_write_func* append, void* file) {
                return stbi_write_jpg_to_func(append, file, sheet.width(), sheet.height(), 3, sheet.pixels.data(),
                                              quality);
            });
        });
}

} // namespace ragsmith
