#include "viewport/render/renderer.h"

#include "core/base/failure.h"
#include "core/platform/graphics/context.h"
#include "viewport/render/gpu_skin.h"
#include "viewport/scene/stage_figure.h"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>

namespace ragsmith {
namespace {

constexpr GLsizei shadowTexels = 256;
constexpr Vec2 shadowSlant{0.26F, -0.16F}; // Metres along X and Z for each metre of height.

/// Flattens the scene onto the ground and maps the patch around it to -1..1. Z is the height over the middle.
Mat4 shadowFromModel(const Scene& scene) {
    const Vec3 center = scene.bounds.center();
    const float reach = scene.bounds.longestSide() * 0.6F + scene.size * 0.4F;
    const Vec2 middle = Vec2(center.x, center.z) + shadowSlant * center.y;
    Mat4 matrix(0);
    matrix[0].x = 1 / reach;
    matrix[1] = Vec4(shadowSlant / reach, 0.25F / scene.size, 0);
    matrix[2].y = 1 / reach;
    matrix[3] = Vec4(-middle / reach, -center.y * 0.25F / scene.size, 1);
    return matrix;
}

/// Metres between the fine lines of the grid: the power of ten that suits the character.
float gridStep(float size) {
    return std::pow(10.0F, std::round(std::log10(size / 12)));
}

struct GpuLayer {
    gl::Geometry surfaces{sizeof(SurfaceVertex),
                          {{3, GL_FLOAT, offsetof(SurfaceVertex, position)},
                           {3, GL_FLOAT, offsetof(SurfaceVertex, normal)},
                           {4, GL_FLOAT, offsetof(SurfaceVertex, color)}}};
    gl::Geometry lines{sizeof(LineVertex),
                       {{3, GL_FLOAT, offsetof(LineVertex, position)},
                        {1, GL_FLOAT, offsetof(LineVertex, width)},
                        {4, GL_FLOAT, offsetof(LineVertex, color)}}};

    void upload(const Layer& layer) {
        surfaces.upload(layer.vertices, layer.indices, GL_STREAM_DRAW);
        lines.upload(layer.lines, {}, GL_STREAM_DRAW);
    }
};

/// The values of `finish` in surface.frag.
enum class Finish { Solid, Glass, Flat };

} // namespace

struct Renderer::State {
    gl::Program backdrop, ground, stage, skin, skinShadow, surface, surfaceShadow, line;
    gl::Object noVertices{gl::Kind::VertexArray};
    gl::Object shadow{gl::Kind::Texture};
    gl::Object shadowTarget{gl::Kind::Framebuffer};
    GpuLayer fixed, solid, glass, marks, overlay;
    std::shared_ptr<const Stage> uploaded; ///< What `fixed` holds.
    gl::TextureBuffer heatShapes;
    std::optional<GpuSkin> character;
    bool painted = false;                         ///< The character is a cut-out.
    std::span<const std::vector<Mat4>> skinnings; ///< Of the figure that is being drawn.

    void drawSkin(const gl::Program& program, const Scene& scene) {
        if (character && !scene.meshShown.empty()) {
            program.use();
            for (const std::vector<Mat4>& skinning : skinnings) {
                character->setPose(skinning);
                character->draw(program, scene.meshShown);
            }
        }
    }

    void drawQuad(const gl::Program& program) const {
        program.use();
        glBindVertexArray(noVertices);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    void drawSurfaces(const GpuLayer& layer, Finish finish, float opacity = 1) const {
        surface.use();
        surface.set("finish", int(finish));
        surface.set("opacity", opacity);
        layer.surfaces.drawTriangles();
    }

    void drawLines(const GpuLayer& layer) const {
        line.use();
        layer.lines.drawLines();
    }

    void castShadow(const Scene& scene) {
        GLint target = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadowTarget);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shadow, 0);
        glViewport(0, 0, shadowTexels, shadowTexels);
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        glEnable(GL_BLEND);
        glBlendEquation(GL_MAX);
        for (const gl::Program* program : {&skinShadow, &surfaceShadow}) {
            program->use();
            program->set("clipFromModel", shadowFromModel(scene));
        }
        solid.surfaces.drawTriangles();
        drawSkin(skinShadow, scene);
        glBlendEquation(GL_FUNC_ADD);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        glBindTexture(GL_TEXTURE_2D, shadow);
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    /// For a program with terrain.glsl.
    void useTerrain(const gl::Program& program, const Scene& scene) const {
        program.use();
        program.set("shadowFromModel", shadowFromModel(scene));
        program.set("center", Vec2(scene.bounds.center().x, scene.bounds.center().z));
        program.set("radius", scene.size * 2.2F);
        program.set("gridStep", gridStep(scene.size));
        glBindTexture(GL_TEXTURE_2D, shadow);
    }

    void drawGround(const Scene& scene) const {
        drawLines(fixed);
        useTerrain(ground, scene);
        ground.set("level", scene.stage ? scene.stage->floor : 0.0F);
        drawQuad(ground);
    }

    /// A little farther than it is, so that it does not show where the figure is in the same place.
    void drawGhost(const Scene& scene) {
        skinnings = scene.ghost;
        skin.use();
        skin.set("ghost", 1);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(2, 64);
        drawVeil(scene);
        glDisable(GL_POLYGON_OFFSET_FILL);
        skin.set("ghost", 0);
    }

    /// The skin's nearest surface alone, or all of a cut-out from back to front.
    void drawVeil(const Scene& scene) {
        if (painted) {
            glDisable(GL_DEPTH_TEST);
            drawSkin(skin, scene);
            glEnable(GL_DEPTH_TEST);
            return;
        }
        glDepthMask(GL_TRUE);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        drawSkin(skin, scene);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_FALSE);
        drawSkin(skin, scene);
    }

    /// What sticks out of the skin is tinted twice, so that it stands out from what is sunk in it.
    void drawGlass() const {
        glEnable(GL_CULL_FACE);
        drawSurfaces(glass, Finish::Glass, 0.35F);
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        drawSurfaces(glass, Finish::Glass);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        glDepthMask(GL_FALSE);
        drawSurfaces(glass, Finish::Glass);
        glDisable(GL_CULL_FACE);
        drawLines(glass);
    }
};

Diagnostic noOpenGl(const std::string& reason) {
    return coded("no-opengl",
                 {.cause = fmt::format("OpenGL 3.3 is not available ({})", reason), .remedy = openGlRemedy()});
}

Result<Renderer> Renderer::create() {
    if (const int version = epoxy_gl_version(); !epoxy_is_desktop_gl() || version < 33) {
        return fail(noOpenGl(
            fmt::format("the driver offers {}{}.{}", epoxy_is_desktop_gl() ? "" : "ES ", version / 10, version % 10)));
    }
    auto state = std::make_unique<State>();
    for (const Result<>& linked :
         {state->backdrop.link({"backdrop.vert", "backdrop.frag"}),
          state->ground.link({"ground.vert", "terrain.glsl", "ground.frag"}),
          state->stage.link({"surface.vert", "terrain.glsl", "stage.frag"}),
          state->skin.link({"skin.vert", "skin.frag"}), state->skinShadow.link({"skin.vert", "shadow.frag"}),
          state->surface.link({"surface.vert", "surface.frag"}),
          state->surfaceShadow.link({"surface.vert", "shadow.frag"}),
          state->line.link({"line.vert", "line.geom", "line.frag"})}) {
        if (!linked) {
            return fail(linked.error());
        }
    }
    glBindTexture(GL_TEXTURE_2D, state->shadow);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, shadowTexels, shadowTexels, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glGenerateMipmap(GL_TEXTURE_2D);
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::setCharacter(const Character& character) {
    state_->character.emplace(character);
    state_->painted = character.cutout.has_value();
}

void Renderer::draw(const Scene& scene, const Camera& camera, float pixelRatio, const Vec2& corner) {
    State& state = *state_;
    state.skinnings = scene.skinnings;
    if (std::exchange(state.uploaded, scene.stage) != scene.stage) {
        state.fixed.upload(scene.stage ? fixedPartsOf(*scene.stage) : Layer());
    }
    state.solid.upload(scene.drawList.solid);
    state.glass.upload(scene.drawList.glass);
    state.marks.upload(scene.drawList.marks);
    state.overlay.upload(scene.drawList.overlay);
    state.heatShapes.upload(std::as_bytes(std::span(scene.heatShapes)));
    state.heatShapes.bind(2);
    state.skin.use();
    state.skin.set("heatShapes", 2);
    state.skin.set("heatCount", int(scene.heatShapes.size()));
    state.skin.set("heatRange", heatRange * scene.size);
    state.skin.set("xRay", int(scene.xRay));
    state.skin.set("severed", int(scene.skinnings.size() > 1));
    state.skin.set("painted", int(state.painted));
    glDisable(GL_DEPTH_TEST);
    if (scene.ground) {
        state.castShadow(scene);
    }

    const Transform eye = modelFromCamera(camera);
    for (const gl::Program* program : {&state.ground, &state.stage, &state.skin, &state.surface, &state.line}) {
        program->use();
        program->set("clipFromModel", clipFromModel(camera));
        program->set("cameraFromModel", toMatrix(inverse(eye)));
        program->set("eye", eye.position);
        program->set("viewSize", camera.viewSize);
    }
    const glm::ivec2 low(glm::round(corner * pixelRatio));
    const glm::ivec2 size = glm::ivec2(glm::round((corner + camera.viewSize) * pixelRatio)) - low;
    glViewport(low.x, low.y, size.x, size.y);
    glScissor(low.x, low.y, size.x, size.y);
    glEnable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    state.drawQuad(state.backdrop);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (!scene.xRay && !state.painted) {
        state.drawSkin(state.skin, scene);
    }
    state.drawSurfaces(state.solid, Finish::Solid);
    if (scene.ground) {
        state.useTerrain(state.stage, scene);
        state.fixed.surfaces.drawTriangles();
    }

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    state.drawLines(state.solid);
    if (scene.ground) {
        state.drawGround(scene);
    }
    if (scene.xRay || state.painted) {
        state.drawVeil(scene);
    }
    if (state.character && !scene.ghost.empty()) {
        state.drawGhost(scene);
    }
    state.drawGlass();

    glDisable(GL_DEPTH_TEST);
    state.drawSurfaces(state.marks, Finish::Flat);
    state.drawLines(state.marks);
    state.drawSurfaces(state.overlay, Finish::Flat);
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
}

} // namespace ragsmith
