in vec3 position;
out vec4 pixel;

void main() {
    float fade = 1.0 - smoothstep(0.1, 1.0, distance(position.xz, center) / radius);
    float lines = grid(position.xz);
    vec3 color = mix(vec3(0.235, 0.25, 0.28), vec3(0.38, 0.41, 0.46), lines) * daylight(position);
    // From above, the floor veils what has sunk into it; from below, only its lines show.
    pixel = vec4(color, fade * (eye.y > position.y ? 0.8 : lines));
}
