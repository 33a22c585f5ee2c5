layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexColor;
out vec3 position;
out vec3 normal;
out vec4 color;
out float hidden;

void main() {
    hidden = 0.0;
    position = vertexPosition;
    normal = vertexNormal;
    color = vertexColor;
    gl_Position = clipFromModel * vec4(position, 1);
}
