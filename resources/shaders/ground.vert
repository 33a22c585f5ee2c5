uniform vec2 center;
uniform float radius;
uniform float level;
out vec3 position;

void main() {
    vec2 spot = center + quadCorner(gl_VertexID) * radius;
    // A hair below the floor, so that a flat sole does not fight with it.
    position = vec3(spot.x, level - 0.0005 * radius, spot.y);
    gl_Position = clipFromModel * vec4(position, 1);
}
