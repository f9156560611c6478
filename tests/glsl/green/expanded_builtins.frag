#version 450
// The built-in functions and matrix operators that WGSL lacks.
out vec4 color;

struct Item { mat2 turn; int counts[2]; bool shown; vec2 at; float weight; };

bool near(vec4 a, vec4 b) { return distance(a, b) < 1e-3; }

void main() {
    int n = int(gl_FragCoord.x) & 3;
    float k = float(n) + 1.0;

    vec2 whole;
    ivec2 power;
    bool ok = modf(vec2(k + 0.25, -k - 0.5), whole) == vec2(0.25, -0.5) && whole == vec2(k, -k);
    ok = ok && frexp(vec2(-exp2(k) * 1.5, 0.0), power) == vec2(-0.75, 0.0) && power == ivec2(n + 2, 0);

    uint carry, borrow, high, low;
    ivec2 signedHigh, signedLow;
    ok = ok && uaddCarry(0xFFFFFFFEu, uint(n), carry) == uint(n - 2) && carry == uint(n > 1);
    ok = ok && usubBorrow(1u, uint(n), borrow) == uint(1 - n) && borrow == uint(n > 1);
    umulExtended(0x7FFFFFFFu, 0x7FFF0000u + 2u * uint(n), high, low);
    ok = ok && high == 0x3FFF7FFFu + uint(n) && low == 0x80010000u - 2u * uint(n);
    imulExtended(ivec2(-0x40000000, -65537), ivec2(8 * n + 4, -65537), signedHigh, signedLow);
    ok = ok && signedHigh == ivec2(-2 * n - 1, 1) && signedLow == ivec2(0, 131073);

    ok = ok && dot(k, 2.0) == 2.0 * k && normalize(-k) == -1.0 && reflect(k, 1.0) == -k;
    ok = ok && faceforward(k, 1.0, k) == -k && abs(refract(-1.0, 1.0, 0.25 * k) + 1.0) < 1e-3;
    ok = ok && refract(0.0, 1.0, k + 1.0) == 0.0 && clamp(vec2(k), vec2(0, 9), vec2(9, 9)).y == 9.0;

    mat2 m = mat2(k, 2.0, 4.0, 8.0);
    mat2 list[2] = mat2[2](m, m);
    int at = 0;
    list[at++] /= 2.0;
    list[at] += 1.0;
    ok = ok && at == 1 && list[0] == m * 0.5 && list[1] - m == mat2(1.0, 1.0, 1.0, 1.0);
    ok = ok && list[1]-- == m + 1.0 && list[1] == m && (8.0 / m)[1] == vec2(2.0, 1.0) && -m == 0.0 - m;
    ok = ok && matrixCompMult(m, m)[1] == vec2(16.0, 64.0) && mat3x2(m * m)[2] == vec2(0.0);

    mat4 big = mat4(2, k, 0, 1, 0, 1, 3, 0, 1, 0, 4, k, 5, 2, 0, 1);
    vec4 v = vec4(1.0, -2.0, k, 0.5);
    ok = ok && near(inverse(big) * (big * v), v) && near(vec4(inverse(m + mat2(1.0)) * (m + mat2(1.0))), vec4(1, 0, 0, 1));

    Item a = Item(m, int[2](1, n), true, vec2(k), 2.0), b = a;
    b.counts[1] = 2;
    ok = ok && (a == b) == (n == 2);
    b = a;
    b.weight = k;
    ok = ok && (a != b) == (n != 1);

    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
