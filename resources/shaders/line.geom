// Core OpenGL has no wide lines, so each becomes a quad, with half a pixel more on each side for a soft edge.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
uniform vec2 viewSize;
in float endWidth[];
in vec4 endColor[];
out vec4 color;
noperspective out vec2 across; // Pixels from the middle of the line, and from there to the quad's edge.

void main() {
    vec4 a = gl_in[0].gl_Position;
    vec4 b = gl_in[1].gl_Position;
    float aInside = a.z + a.w;
    float bInside = b.z + b.w;
    if (aInside < 0.0 && bInside < 0.0) {
        return;
    }
    if (aInside < 0.0) {
        a = mix(a, b, aInside / (aInside - bInside));
    } else if (bInside < 0.0) {
        b = mix(b, a, bInside / (bInside - aInside));
    }
    vec2 along = (b.xy / b.w - a.xy / a.w) * viewSize;
    vec2 sideways = vec2(-along.y, along.x) / max(length(along), 1e-6);
    float reach = endWidth[0] * 0.5 + 0.5;
    for (int i = 0; i < 4; ++i) {
        vec2 corner = quadCorner(i);
        vec4 end = corner.y < 0.0 ? a : b;
        color = endColor[0];
        across = vec2(corner.x * reach, reach);
        gl_Position = end + vec4(sideways * corner.x * reach * 2.0 / viewSize * end.w, 0, 0);
        EmitVertex();
    }
}
