#version 450
// Operand types and parentheses that differ between the languages.
out vec4 color;

bool same(bool a, bool b) { return a == b; }

void main() {
    int n = int(gl_FragCoord.x) & 3;
    uvec2 bits = uvec2(n, 12) << 1 | 1u;
    bits >>= ivec2(0, 1);
    bits &= 0xFu;
    bool ok = bits == uvec2(2 * n + 1, 12) && (n & 1 ^ 2 | 4) == 6 + n % 2 && 1 << n + 1 == 2 << n;
    ok = ok && same(n < 9, n > -1) && (n < 0 || n > 9 && n < 5) == false && n - (1 - n) == 2 * n - 1;

    vec3 v = vec3(n, -1.0, 0.25);
    ok = ok && clamp(v, 0.0, 1.0).yz == vec2(0.0, 0.25) && max(v, 0.5).y == 0.5 && step(0.0, v).y == 0.0;
    ok = ok && bitCount(uint(n)) == (n + 1) / 2 && findMSB(n) == min(n, 2) - 1;
    ok = ok && bitfieldExtract(0xF0, 4, n) == (n == 0 ? 0 : -1) && floatBitsToInt(-v.y) == 0x3F800000;
    ok = ok && mix(ivec2(1), ivec2(2), bvec2(n > 1, true)) == ivec2(1 + n / 2, 2);

    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
