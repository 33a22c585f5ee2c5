in float height;
out vec4 pixel;

void main() {
    pixel = vec4(mix(vec3(0.155, 0.168, 0.192), vec3(0.108, 0.118, 0.140), height), 1);
}
