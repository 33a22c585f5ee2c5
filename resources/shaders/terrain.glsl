// What the floor and the stage share.
uniform sampler2D shadow; // See shadow.frag.
uniform mat4 shadowFromModel;
uniform vec2 center;
uniform float radius;
uniform float gridStep;

// Lines one pixel wide, which fade out before they crowd together.
float lattice(vec2 cell) {
    vec2 perPixel = max(fwidth(cell), 1e-6);
    vec2 line = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / perPixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, perPixel));
    return max(line.x, line.y);
}

float grid(vec2 spot) {
    return max(lattice(spot / gridStep) * 0.3, lattice(spot / gridStep / 10.0) * 0.8);
}

// The share of the light that is left. It is least where the caster touches. A height of 0.125 is one character's size.
float daylight(vec3 position) {
    vec3 at = (shadowFromModel * vec4(position, 1)).xyz * 0.5 + 0.5;
    vec3 sum = textureLod(shadow, at.xy, 1.0).rgb * 2.0;
    for (int i = 0; i < 4; ++i) {
        sum += textureLod(shadow, at.xy + quadCorner(i) / 128.0, 2.0).rgb;
    }
    vec2 span = sum.gb / max(sum.r, 1e-4);
    float near = mix(0.4, 1.0, exp2(-48.0 * max(1.0 - span.x - at.z, 0.0)));
    float beneath = smoothstep(-0.008, 0.0, span.y - at.z);
    float inside = 1.0 - smoothstep(0.42, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return 1.0 - 0.68 * sum.r / 6.0 * near * beneath * inside;
}
