#version 450
// GLSL ES declares these results lowp or mediump; what is computed from them must not be.
out vec4 color;

void main() {
    int wide = int(gl_FragCoord.x) | 0x40000000;
    const int top = findMSB(0x40000000);
    bool ok = findMSB(wide) * 100000 == top * 100000 && -65537 - findMSB(wide) == -65567;
    ok = ok && unpackHalf2x16(uint(wide)).y * 100000.0 == 200000.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
