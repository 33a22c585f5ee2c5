#include "viewport/render/video.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/platform/process/child.h"
#include "viewport/render/photographer.h"
#include "viewport/scene/overlay.h"
#include "viewport/scene/stage_figure.h"

#include <fmt/format.h>

#include <algorithm>

namespace ragsmith {
namespace {

constexpr float heldSeconds = 0.5F; ///< For which a take's last frame stays.

struct Encoding {
    glm::ivec2 pixels;
    size_t stride; ///< Frames of the take for each of the video.
    std::vector<std::string> options;
};

Encoding encodingOf(const std::string& extension) {
    if (extension == ".gif") {
        return {{640, 360}, 3, {"-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=5"}};
    }
    Encoding encoding{{1280, 720}, 2, {"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"}};
    if (extension == ".mp4") {
        encoding.options.insert(encoding.options.end(),
                                {"-c:v", "libx264", "-crf", "18", "-preset", "veryfast", "-movflags", "+faststart"});
    } else {
        encoding.options.insert(encoding.options.end(), {"-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-deadline",
                                                         "realtime", "-cpu-used", "6"});
    }
    return encoding;
}

std::vector<size_t> framesOf(const Take& take, size_t stride) {
    std::vector<size_t> frames;
    for (size_t frame = 0; frame < take.frames.size() + frameAt(heldSeconds); frame += stride) {
        frames.push_back(std::min(frame, take.frames.size() - 1));
    }
    return frames;
}

/// A camera that follows every limb would shake.
std::vector<Camera> steadied(const std::vector<Camera>& cameras, int reach) {
    std::vector<Camera> steady = cameras;
    const int last = int(cameras.size()) - 1;
    for (int i = 0; i <= last; ++i) {
        const int span = std::min({reach, i, last - i});
        Vec3 sum(0);
        for (int near = i - span; near <= i + span; ++near) {
            sum += cameras[near].target;
        }
        steady[i].target = sum / float(2 * span + 1);
        steady[i].distance *= 1.1F; // Room for what the steadying lags behind.
    }
    return steady;
}

std::vector<Camera> camerasOf(const Photographer& photographer, const Take& take, std::span<const size_t> frames,
                              const Filming& filming, const Encoding& encoding) {
    if (!filming.camera || filming.framed) {
        return steadied(photographer.camerasFor(take, frames, filming.camera), int(frameAt(0.3F) / encoding.stride));
    }
    std::vector<Camera> cameras(frames.size(), *filming.camera);
    for (size_t i = 0; i < frames.size(); ++i) {
        const Vec3& root = take.frames[frames[i]].bodies[0].position;
        cameras[i].target += (root - filming.anchor.value_or(root)) * Vec3(1, 0, 1);
        cameras[i].viewSize = encoding.pixels;
    }
    return cameras;
}

} // namespace

Result<> canMakeVideos() {
    if (findProgram("ffmpeg").empty()) {
        return fail("no-ffmpeg",
                    {.cause = "a video needs the ffmpeg program, which is not on the PATH",
                     .remedy = "Install it, as with \"apt install ffmpeg\" or \"winget install ffmpeg\"."});
    }
    return {};
}

Result<std::string> renderVideo(const std::string& file, const Character& character, const Profile& profile,
                                std::span<const NamedTake> takes, const Filming& filming, const Progress& progress) {
    const std::string extension = lowerCase(std::filesystem::path(file).extension().string());
    const Encoding encoding = encodingOf(extension);
    auto photographer =
        canMakeVideos().and_then([&] { return Photographer::create(character, profile, encoding.pixels); });
    if (!photographer) {
        return fail(photographer.error());
    }
    size_t total = 0;
    for (const NamedTake& each : takes) {
        total += framesOf(each.take, encoding.stride).size();
    }
    std::vector<std::string> command{findProgram("ffmpeg").string(),
                                     "-f",
                                     "rawvideo",
                                     "-pix_fmt",
                                     "rgb0",
                                     "-s",
                                     fmt::format("{}x{}", encoding.pixels.x, encoding.pixels.y),
                                     "-r",
                                     fmt::format("{:g}", framesPerSecond / float(encoding.stride)),
                                     "-i",
                                     "pipe:0",
                                     "-fflags",
                                     "+bitexact",
                                     "-flags",
                                     "+bitexact"};
    command.insert(command.end(), encoding.options.begin(), encoding.options.end());
    bool wanted = true;
    const auto video = filterThrough(command, extension, [&](const Feed& feed) {
        size_t done = 0;
        for (const auto& [name, take] : takes) {
            const std::vector<size_t> frames = framesOf(take, encoding.stride);
            const std::vector<Camera> cameras = camerasOf(*photographer, take, frames, filming, encoding);
            std::vector<uint8_t> pixels;
            for (size_t i = 0; i < frames.size(); ++i) {
                if (i == 0 || frames[i] != frames[i - 1]) {
                    Scene scene = photographer->sceneOf(take, frames[i], cameras[i], filming.view);
                    addFreshTracers(scene, take, timeOf(frames[i]));
                    const float height = float(encoding.pixels.y) / 26;
                    Overlay{scene.drawList.overlay, cameras[i]}.text(name, Vec2(height * 0.7F), Color(1), height);
                    pixels = photographer->shoot(scene, cameras[i]);
                }
                wanted = progress(float(++done) / float(total));
                if (!wanted || !feed({reinterpret_cast<const char*>(pixels.data()), pixels.size()})) {
                    return;
                }
            }
        }
    });
    if (!wanted) {
        return fail("cancelled", {.cause = "it was cancelled"});
    }
    if (!video) {
        return fail(
            "video-not-encoded",
            {.cause = "ffmpeg could not encode the video",
             .remedy =
                 "See that it has libx264 for MP4 and libvpx for WebM, and that there is room for temporary files."});
    }
    return *video;
}

} // namespace ragsmith
