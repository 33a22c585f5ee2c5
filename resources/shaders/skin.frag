uniform sampler2D image;
uniform vec4 baseColor;
uniform bool cutout;
uniform bool xRay;
uniform bool ghost;
uniform bool severed;
uniform bool painted; // A cut-out: unlit, and blended in its draw order.
uniform samplerBuffer heatShapes; // See addHeatShape.
uniform int heatCount;
uniform float heatRange;
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;
in float hidden;
out vec4 pixel;

// Negative inside.
float distanceToShapes() {
    float nearest = 1e9;
    for (int at = 0; at < heatCount;) {
        vec4 head = texelFetch(heatShapes, at++);
        float own = -1e9;
        if (head.w < 0.0) {
            for (int end = at + int(head.x); at < end;) {
                own = max(own, dot(texelFetch(heatShapes, at++), vec4(position, 1)));
            }
        } else {
            vec3 beyond;
            for (int axis = 0; axis < 3; ++axis) {
                vec4 side = texelFetch(heatShapes, at++);
                beyond[axis] = abs(dot(position - head.xyz, side.xyz)) - side.w;
            }
            own = length(max(beyond, 0.0)) + min(0.0, max(beyond.x, max(beyond.y, beyond.z))) - head.w;
        }
        nearest = min(nearest, own);
    }
    return nearest;
}

void main() {
    vec4 albedo = texture(image, uv) * baseColor * color;
    if ((cutout && albedo.a < 0.5 && !painted) || hidden > 0.5) {
        discard;
    }
    if (heatCount > 0) {
        float heat = clamp(distanceToShapes() / heatRange, painted ? 0.0 : -1.0, 1.0);
        albedo.rgb = fromSrgb(mix(vec3(0.92), heat > 0.0 ? vec3(1, 0.2, 0.12) : vec3(0.12, 0.4, 1), abs(heat)));
    }
    if (painted) {
        pixel = vec4(toSrgb(ghost ? vec3(0.45, 0.3, 1) : albedo.rgb), albedo.a * (ghost || xRay ? 0.3 : 1.0));
        return;
    }
    // Seen through the cut, the inside of a limb passes for its flat end.
    if (severed && !gl_FrontFacing && !ghost && !xRay && hidden > 0.0) {
        pixel = vec4(0.36, 0.09, 0.09, 1);
        return;
    }
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float grazing = 1.0 - abs(dot(n, normalize(eye - position)));
    if (ghost) {
        pixel = vec4(shade(vec3(0.45, 0.3, 1), position, n), mix(0.25, 0.7, grazing * grazing));
        return;
    }
    pixel = vec4(shade(xRay ? mix(albedo.rgb, vec3(0.8), 0.6) : albedo.rgb, position, n),
                 xRay ? mix(0.12, 0.6, grazing * grazing) : 1.0);
}
