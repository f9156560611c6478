#version 450
// Stores to swizzles, and `out` arguments of every kind of place.
out vec4 color;

struct Ray { vec3 origin; vec3 direction; };

vec2 drift = vec2(1.0, 2.0);

void turn(inout vec2 p) { p = vec2(-p.y, p.x); }

float add(inout vec2 p) {
    p.x += 1.0;
    return drift.x; // still the old value, since `p` is a copy
}

void both(inout float a, inout float b) {
    a += 1.0;
    b = a * 10.0;
}

float halve(float x) {
    x *= 0.5;
    return x;
}

void main() {
    float k = float(int(gl_FragCoord.x) & 3);
    vec4 v = vec4(k, 1.0, 2.0, 3.0);
    v.rgb *= 2.0;
    v.yz = v.zy;
    v.xw += vec2(1.0);
    v.wzyx = v;
    bool ok = v == vec4(4.0, 2.0, 4.0, 2.0 * k + 1.0);

    Ray ray = Ray(vec3(0.0), vec3(1.0, k, 3.0));
    turn(ray.direction.zx);
    ray.origin.xz = vec2(5.0, k);
    ray.origin.zy[1] = 7.0;
    ray.origin.xy++;
    ok = ok && ray == Ray(vec3(6.0, 8.0, k), vec3(3.0, k, -1.0));

    ok = ok && add(drift) == 1.0 && drift.x == 2.0;
    float x = k, y = 0.0;
    both(x, y);
    ok = ok && y == 10.0 * (k + 1.0) && halve(x) == x / 2.0;

    color.ga = vec2(ok, 1.0);
    color.rb = vec2(!ok, 0.0);
}
