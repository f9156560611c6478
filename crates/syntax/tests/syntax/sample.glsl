precision highp float;
layout(std140, binding = 1 + 1) uniform Camera { mat4 view; vec3 eye, up[2]; } camera;
layout(location = 0) flat in ivec2 cell;
struct Wave { float height; vec2 way[2][3]; };
const float weights[3] = float[3](0.25, .5, 25e-2), bias = -1.0;
uniform Wave waves[4];
float shade(in vec3 normal, inout float total[2], int);

float shade(in vec3 normal, inout float total[2], int count) {
    float sum = 0.0, kept[] = { 1.0, 2.0 };
    for (int i = 0, j = 1; i < count && j != 0; ++i, j <<= 1) {
        if (i % 2 == 0) continue;
        else if (i > 8) { break; }
        sum += waves[i].way[0][1].x * -normal.y / 2.0 - total[i & 1]--;
    }
    if (sum > 1.0) if (sum > 2.0) discard; else sum = sum = 1.0;
    while (sum < 0.0 ^^ !(count >= 3) || false) sum *= bias;
    do { count -= 0x1F | 017 ^ ~count >> 1; } while (count > 0);
    switch (cell.x) {
    case 0:
    case 1 + 1: sum = kept.length() > 1 ? sum : count < 0 ? 1.0 : 2.0; break;
    default: { return float(3u); }
    }
    return max(sum, (weights[0], weights[1]));
}
