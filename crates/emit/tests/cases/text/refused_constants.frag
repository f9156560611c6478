#version 450
out vec4 color;
uniform int total;

void main() {
    int steps = 0;
    // Zero, but no constant in GLSL.
    color.r = total / (steps++, 0);
    // Their squares fit no float.
    color.g = length(vec2(1e38));
    color.ba = normalize(vec2(1e-30));
}
