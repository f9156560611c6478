#version 450
// Constant expressions that WGSL would refuse to evaluate.
out vec4 color;

#define LIMIT 3.402823466e+38
const float INFINITE = 1.0 / 0.0;
const float NOTHING = 1.0 / INFINITE;
const int SIGN = 1 << 31;
const uint ALL = uint(-1);
const mat2 SWAP = transpose(mat2(0.0, 2.0, 1.0, 0.0));

void main() {
    int n = int(gl_FragCoord.x) & 3;
    const float third = mix(0.0, 1.0, 1.0 / 3.0);
    bool ok = INFINITE > LIMIT && NOTHING == 0.0 && SIGN < 0 && ALL + 1u == 0u && SWAP[1].x == 2.0;
    ok = ok && 2147483647 + 1 == SIGN && 0xFFFFFFFF == -1 && 0x10000u * 0x10000u == 0u;
    ok = ok && -log(0.0) > float(n) && abs(third - 0.3333) < 1e-3 && - -n == n;
    ok = ok && int(degrees(3.1415926535)) + n == 180 + n;
    int none = 0;
    if (n > 3) {
        n = n / 0 + n % none + (n << 40);
        color = vec4(normalize(vec3(0.0)), sqrt(-1.0));
    }
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
