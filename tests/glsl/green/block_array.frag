#version 450
// An array of blocks may be indexed by a uniform, and each block has members of its own.
out vec4 color;

layout(std140, binding = 2) uniform Light { float power; } lights[2];
uniform int chosen = 1;

void main() {
    color = lights[chosen].power == 7.0 && lights[0].power == 5.0 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
