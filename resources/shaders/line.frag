in vec4 color;
noperspective in vec2 across;
out vec4 pixel;

void main() {
    pixel = vec4(color.rgb, color.a * clamp(across.y - abs(across.x), 0.0, 1.0));
}
