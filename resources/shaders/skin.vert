uniform samplerBuffer skinning;
layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec3 restNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in uvec4 bones;
layout(location = 5) in vec4 weights;
out vec3 position;
out vec3 normal;
out vec2 uv;
out vec4 color;
out float hidden;

mat4 boneMatrix(uint bone) {
    int first = int(bone) * 4;
    return mat4(texelFetch(skinning, first), texelFetch(skinning, first + 1), texelFetch(skinning, first + 2),
                texelFetch(skinning, first + 3));
}

void main() {
    mat4 blend = boneMatrix(bones.x) * weights.x + boneMatrix(bones.y) * weights.y + boneMatrix(bones.z) * weights.z +
                 boneMatrix(bones.w) * weights.w;
    position = (blend * vec4(restPosition, 1)).xyz;
    normal = mat3(blend) * restNormal;
    hidden = blend[0].w;
    uv = vertexUv;
    color = vertexColor;
    gl_Position = clipFromModel * vec4(position, 1);
}
