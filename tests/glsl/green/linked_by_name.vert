#version 330
in vec2 position;

struct Tint { vec3 rgb; float gain; };
uniform Tint tint = Tint(vec3(0.0, 0.5, 0.0), 2.0);
layout(std140) uniform Shared { float offset; };

out float unread;
out mat2 turn;
out Passed { flat int count; vec2 taps[2]; } passed;
out Tint copy;

void main() {
    gl_Position = vec4(position, 0.0, 1.0);
    unread = 9.0;
    turn = mat2(1.0, 2.0, 3.0, 4.0);
    passed.count = 7;
    passed.taps = vec2[2](vec2(5.0), vec2(6.0 + offset));
    copy = tint;
}
