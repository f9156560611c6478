#version 450
// Side effects inside expressions happen once, in order, and only where they are reached.
out vec4 color;

int calls = 0;

int count(int value) {
    calls = calls * 10 + value;
    return value;
}

void main() {
    int n = int(gl_FragCoord.x) & 3;
    int i = n, a, b;
    a = b = i++ * 2;
    bool ok = a == 2 * n && b == a && i == n + 1;

    ivec3 order = ivec3(count(1), i += count(2), count(3));
    ok = ok && calls == 123 && order == ivec3(1, n + 3, 3);

    calls = 0;
    int chosen = n < 2 ? count(4) : count(5) + (a = 7);
    ok = ok && calls == (n < 2 ? 4 : 5) && chosen == (n < 2 ? 4 : 12) && a == (n < 2 ? 2 * n : 7);

    b = 0;
    bool skipped = n > 0 && ++b > 0 || --b < 0;
    ok = ok && skipped && b == (n > 0 ? 1 : -1);

    int slots[3] = int[3](0, 0, 0);
    i = 0;
    slots[i++] = (a = 5, a + 1);
    slots[count(1)] += 2;
    calls = 1;
    calls += count(2);
    ok = ok && slots[0] == 6 && slots[1] == 2 && i == 1 && calls == 14;

    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
