#version 330
// Stages link by name, in any order, and share their uniforms, structs and blocks.
out vec4 color;

struct Tint { vec3 rgb; float gain; };
layout(std140) uniform Shared { float offset; };
uniform Tint tint;

in Tint copy;
in Passed { flat int count; vec2 taps[2]; } received;
in vec3 neverWritten;
in mat2 turn;

void main() {
    bool ok = received.count == 7 && offset == 2.0 && distance(received.taps[1], vec2(8.0)) < 1e-3;
    ok = ok && distance(turn[1], vec2(3.0, 4.0)) < 1e-3;
    color = ok ? vec4(tint.rgb * copy.gain, 1.0) : vec4(1, 0, 0, 1);
}
