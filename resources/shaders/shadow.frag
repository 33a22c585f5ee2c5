in float hidden;
out vec4 pixel;

// Blending keeps the greatest of each: whether there is a caster, how low it reaches, and how high.
void main() {
    if (hidden > 0.5) {
        discard;
    }
    pixel = vec4(1, 1.0 - gl_FragCoord.z, gl_FragCoord.z, 1);
}
