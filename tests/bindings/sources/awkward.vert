#version 450
in vec3 type;
in ivec2 self;
in mat2 turn;
uniform mat3 worldViewProj = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
void main() {
    gl_Position = vec4(worldViewProj * type, 1.0) + vec4(turn * vec2(self), 0.0, 0.0);
}
