#version 450
// Every backend finds the same numbers in the same bytes, whatever WGSL would make of the types.
out vec4 color;

struct Small { float x; };
struct Flags { bool on; bvec2 pair[2]; mat2 turn; };

layout(std140, binding = 1) uniform Block {
    float first;
    Small small;
    float after;
    Small smalls[2];
    Flags flags[2];
    layout(row_major) mat2x3 wide;
    layout(row_major) mat3 square;
    layout(offset = 512) ivec2 cells[2];
};
layout(std430, binding = 1) readonly buffer Packed {
    Small packedSmalls[2];
    float rest[];
};

float sum(Small list[2]) { return list[0].x + list[1].x; }

void main() {
    int n = int(gl_FragCoord.x) & 1;
    Flags copy = flags[1];
    bool ok = first == 1.0 && small.x == 2.0 && after == 3.0 && smalls[n].x == 4.0 + n && sum(smalls) == 9.0;
    ok = ok && flags[n].on == (n == 1) && copy.pair[n] == bvec2(n, 1 - n) && copy.turn[1] == vec2(8.0, 9.0);
    ok = ok && wide[n] == vec3(1, 2, 3) + 3 * n && square[2][n] == 7 + n && cells[n] == ivec2(-1, 2) * (n + 1);
    ok = ok && sum(packedSmalls) == 21.0 && rest.length() == 4 && rest[n + 2] == 3 + n;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
