#version 330 core

uniform mat4 clipFromModel;
uniform mat4 cameraFromModel;
uniform vec3 eye;

// The corners of a strip of two triangles, from -1 to 1.
vec2 quadCorner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

vec3 toSrgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 fromSrgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

// A studio that turns with the camera: a soft warm key, a cool fill, sky light and a rim. Linear in, sRGB out.
vec3 shade(vec3 albedo, vec3 position, vec3 normal) {
    vec3 n = mat3(cameraFromModel) * normal;
    vec3 toEye = mat3(cameraFromModel) * normalize(eye - position);
    const vec3 toKey = normalize(vec3(-0.5, 0.62, 0.6));
    const vec3 toFill = normalize(vec3(0.8, -0.05, 0.55));
    const vec3 toRim = normalize(vec3(0.65, 0.55, -0.5));

    float key = max((dot(n, toKey) + 0.15) / 1.15, 0.0);
    vec3 light = vec3(0.86, 0.81, 0.74) * key + vec3(0.13, 0.15, 0.19) * max(dot(n, toFill), 0.0) +
                 mix(vec3(0.05, 0.05, 0.055), vec3(0.15, 0.16, 0.19), normal.y * 0.5 + 0.5);
    float gloss = pow(max(dot(n, normalize(toKey + toEye)), 0.0), 36.0) * 0.05;
    float grazing = 1.0 - clamp(dot(n, toEye), 0.0, 1.0);
    float rim = grazing * grazing * grazing * (0.1 + max(dot(n, toRim), 0.0));
    return toSrgb(albedo * light + gloss + rim * vec3(0.3, 0.35, 0.44) * (0.35 + albedo));
}
