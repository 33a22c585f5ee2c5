uniform sampler2D shadow;
uniform vec2 center;
uniform float radius;
uniform float gridStep;
in vec2 spot;
in vec2 shadowUv;
out vec4 pixel;

// Lines one pixel wide, which fade out before they crowd together.
float grid(float spacing) {
    vec2 cell = spot / spacing;
    vec2 perPixel = fwidth(cell);
    vec2 line = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, perPixel));
    return max(line.x, line.y);
}

float blurredShadow() {
    const float reach = 1.0 / 128.0;
    float sum = textureLod(shadow, shadowUv, 1.0).r * 2.0;
    for (int i = 0; i < 4; ++i) {
        sum += textureLod(shadow, shadowUv + quadCorner(i) * reach, 2.0).r;
    }
    return sum / 6.0;
}

void main() {
    float fade = 1.0 - smoothstep(0.1, 1.0, distance(spot, center) / radius);
    float lines = max(grid(gridStep) * 0.3, grid(gridStep * 10.0) * 0.8);
    vec3 color = mix(vec3(0.235, 0.25, 0.28), vec3(0.38, 0.41, 0.46), lines) * (1.0 - 0.68 * blurredShadow());
    // From above, the floor veils what has sunk into it; from below, only its lines show.
    pixel = vec4(color, fade * (eye.y > 0.0 ? 0.8 : lines));
}
