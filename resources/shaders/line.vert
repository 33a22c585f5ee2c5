layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in float vertexWidth;
layout(location = 2) in vec4 vertexColor;
out float endWidth;
out vec4 endColor;

void main() {
    endWidth = vertexWidth;
    endColor = vertexColor;
    // Drawn a little nearer, so that the surface that a line lies on does not hide it.
    gl_Position = clipFromModel * vec4(mix(vertexPosition, eye, 0.002), 1);
}
