#include "core/simulation/stage.h"

#include "core/base/failure.h"
#include "core/base/rotation.h"
#include "core/import/read_model.h"

#include <mutex>

namespace ragsmith {
namespace {

// Metres, for a 1.8 m character.
constexpr float halfWidth = 3;
constexpr int stepCount = 12;
constexpr float rise = 0.18F;
constexpr float tread = 0.28F;
constexpr float ledgeDrop = 2.5F;
constexpr float slopeLength = 8;
constexpr float slopeDeg = 25;
constexpr float crateSide = 0.45F;

/// Builds at a human's size, from the edge before the feet and the line behind the back.
struct Builder {
    float size;
    float back;
    float edge;
    Stage stage;

    void addBlock(const Vec2& height, const Vec2& depth) {
        const Vec3 low(-halfWidth, height.x, depth.x);
        const Vec3 high(halfWidth, height.y, depth.y);
        stage.blocks.push_back({(low + high) / 2.0F * size, noRotation, (high - low) / 2.0F * size});
    }

    void addPlatform(float drop) {
        stage.floor = -drop * size;
        addBlock({-drop, 0}, {back - halfWidth, edge});
    }

    void addStairs() {
        addPlatform(stepCount * rise);
        for (int step = 1; step < stepCount; ++step) {
            addBlock({-stepCount * rise, -float(step) * rise}, {edge, edge + float(step) * tread});
        }
    }

    void addSlope() {
        constexpr float thickness = 1;
        const Quat tilt = glm::angleAxis(glm::radians(slopeDeg), axisX);
        addPlatform(slopeLength * std::sin(glm::radians(slopeDeg)));
        const Vec3 half(halfWidth, thickness / 2, slopeLength / 2);
        stage.blocks.push_back({(axisZ * edge + tilt * Vec3(0, -half.y, half.z)) * size, tilt, half * size});
    }

    /// For a planar figure, the pile lies in its plane.
    void addCrates(bool planar) {
        constexpr int rows = 3;
        for (int row = 0; row < rows; ++row) {
            for (int crate = 0; crate < rows - row; ++crate) {
                const float aside = 1.06F * (float(crate) - float(rows - row - 1) / 2);
                const Vec3 place(planar ? 0 : aside, float(row) + 0.5F, planar ? aside - 1.06F : 0);
                stage.crates.push_back(
                    {(place * crateSide + axisZ * (back - 0.55F)) * size, noRotation, Vec3(crateSide / 2 * size)});
            }
        }
    }
};

Result<Stage> readStage(const std::string& file) {
    Diagnostics ignored;
    return readModel(file, ignored).and_then([&](const Character& model) -> Result<Stage> {
        const Quat upright = rotationBetween(model.hints.up.value_or(axisY), axisY);
        Stage stage;
        for (const Mesh& mesh : model.meshes) {
            for (const uint32_t index : mesh.indices) {
                stage.triangles.push_back(upright * mesh.vertices[index].position * model.hints.metresPerUnit);
                stage.floor = std::min(stage.floor, stage.triangles.back().y);
            }
        }
        if (stage.triangles.empty()) {
            return fail("no-mesh", {file, "", "the stage has no triangles", "Choose a model with a mesh."});
        }
        return stage;
    });
}

/// The editor starts a run again for each change, so the last stage is kept for as long as its file stays the same.
Result<Stage> recentStage(const std::string& file) {
    using Stamp = std::tuple<std::string, uintmax_t, std::filesystem::file_time_type>;
    static std::mutex mutex;
    static std::optional<std::pair<Stamp, Stage>> kept;
    const std::scoped_lock lock(mutex);
    std::error_code ignored;
    const Stamp stamp{file, std::filesystem::file_size(file, ignored), std::filesystem::last_write_time(file, ignored)};
    if (kept && kept->first == stamp) {
        return kept->second;
    }
    return readStage(file).map([&](Stage stage) { return kept.emplace(stamp, std::move(stage)).second; });
}

Stage lowered(Stage stage, float metres) {
    stage.floor -= metres;
    for (std::vector<Box>* boxes : {&stage.blocks, &stage.crates}) {
        for (Box& box : *boxes) {
            box.center.y -= metres;
        }
    }
    for (Vec3& corner : stage.triangles) {
        corner.y -= metres;
    }
    return stage;
}

} // namespace

Result<Stage> buildStage(const Scenario& scenario, float size, const Vec2& footprint, const Vec3& forward) {
    Builder builder{size, footprint.x / size, footprint.y / size + 0.05F};
    switch (scenario.stage) {
    case StageKind::Floor:
        break;
    case StageKind::Stairs:
        builder.addStairs();
        break;
    case StageKind::Slope:
        builder.addSlope();
        break;
    case StageKind::Ledge:
        builder.addPlatform(ledgeDrop);
        break;
    case StageKind::Wall:
        builder.addBlock({0, 2.6F}, {builder.back - 0.7F, builder.back - 0.4F});
        break;
    case StageKind::Crates:
        builder.addCrates(forward != axisZ);
        break;
    case StageKind::Mesh:
        return recentStage(scenario.stageFile).map([&](Stage read) { return lowered(std::move(read), scenario.drop); });
    }
    const Quat turn = rotationBetween(axisZ, forward);
    for (std::vector<Box>* boxes : {&builder.stage.blocks, &builder.stage.crates}) {
        for (Box& box : *boxes) {
            box = {turn * box.center, turn * box.rotation, box.halfExtents};
        }
    }
    return lowered(builder.stage, scenario.drop);
}

} // namespace ragsmith
