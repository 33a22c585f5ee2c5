out float height;

void main() {
    gl_Position = vec4(quadCorner(gl_VertexID), 0, 1);
    height = gl_Position.y * 0.5 + 0.5;
}
