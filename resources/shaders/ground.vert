uniform mat4 shadowFromModel;
uniform vec2 center;
uniform float radius;
out vec2 spot;
out vec2 shadowUv;

void main() {
    spot = center + quadCorner(gl_VertexID) * radius;
    // A hair below the floor, so that a flat sole does not fight with it.
    vec4 position = vec4(spot.x, -0.0005 * radius, spot.y, 1);
    shadowUv = (shadowFromModel * position).xy * 0.5 + 0.5;
    gl_Position = clipFromModel * position;
}
