uniform sampler2D image;
uniform vec4 baseColor;
uniform bool cutout;
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
out vec4 pixel;

void main() {
    vec4 albedo = texture(image, uv) * baseColor * color;
    if (cutout && albedo.a < 0.5) {
        discard;
    }
    pixel = vec4(shade(albedo.rgb, position, normalize(gl_FrontFacing ? normal : -normal)), 1);
}
