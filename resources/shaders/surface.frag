const int solid = 0;
const int glass = 1;
uniform int finish; // One of those, or else flat.
uniform float opacity;
in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 pixel;

void main() {
    if (finish == solid) {
        pixel = vec4(shade(fromSrgb(color.rgb), position, normalize(normal)), 1);
    } else if (finish == glass) {
        vec3 n = normalize(normal);
        float grazing = 1.0 - abs(dot(n, normalize(eye - position)));
        pixel = vec4(color.rgb * (0.88 + 0.12 * n.y), color.a * opacity * mix(0.2, 1.25, grazing * grazing));
    } else {
        pixel = color;
    }
}
