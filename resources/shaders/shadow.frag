out vec4 pixel;

// Darkest where the caster touches the ground. Depth runs from 0.5 there to 0.625 one character's size above it.
void main() {
    pixel = vec4(mix(0.4, 1.0, exp2(-48.0 * max(gl_FragCoord.z - 0.5, 0.0))));
}
