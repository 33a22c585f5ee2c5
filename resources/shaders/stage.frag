in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 pixel;

// Lit from above whatever the camera does, so that treads and risers differ, and hazy far from the character.
void main() {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 facing = abs(n);
    vec2 spot = facing.y > 0.6 ? position.xz : facing.x > facing.z ? position.zy : position.xy;
    float light = 0.72 + 0.28 * n.y + 0.07 * n.z;
    vec3 lit = color.rgb * (1.0 + 0.3 * grid(spot)) * light * mix(1.0, daylight(position), smoothstep(-0.1, 0.5, n.y));
    float haze = 0.75 * smoothstep(0.35, 2.0, distance(position.xz, center) / radius);
    pixel = vec4(mix(lit, vec3(0.135, 0.146, 0.17), haze), 1);
}
