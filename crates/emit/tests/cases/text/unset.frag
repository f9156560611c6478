#version 450
// Only what may be read before it is written is zeroed in GLSL.
in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 1) out vec2 motion;

float total, last;

void split(float x, out float whole, out float part) {
    whole = floor(x);
    if (x > 0.0) part = fract(x);
}

float find(float x) {
    if (x > 1.0) return x;
}

void main() {
    float whole, part, either, maybe;
    vec3 pieces, partly;
    float history[16];
    split(uv.x, whole, part);
    if (uv.y > 0.5) either = 1.0; else either = 2.0;
    if (uv.y > 0.7) maybe = 1.0;
    pieces.xy = uv;
    pieces.z = either;
    partly.x = maybe;
    last = find(whole);
    total += last + history[int(part)];
    color = vec4(pieces + partly, total);
}
