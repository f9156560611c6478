#version 450
// Every form of loop, with `continue` reaching the step and the test.
out vec4 color;

int total = 0;

void bump(inout int x) { x++; }

int firstAbove(int least) {
    for (int i = 0;; i++) {
        if (i * i > least) return i;
    }
}

void main() {
    int n = int(gl_FragCoord.x) & 3;
    int sum = 0;
    for (int i = 0, j = 10; i < j; i++, j--) sum += j - i;
    bool ok = sum == 30;

    sum = 0;
    for (int i = 0, j = 0; i < 5; i++, j += 2) {
        if (i == n) continue;
        sum += j;
    }
    ok = ok && sum == 20 - 2 * n;

    int left = n, turns = 0;
    while (left-- > 0) turns++;
    ok = ok && turns == n && left == -1;

    do {
        if (turns++ == n) continue;
        sum = 1;
    } while (++left < 2);
    ok = ok && turns == n + 3 && sum == 1;

    for (int i = 0; i < 2; i++, bump(total)) turns += total;
    ok = ok && total == 2 && turns == n + 4;

    float area = 0.0;
    for (vec2 p = vec2(0.0); p.x < 3.0; p++) area += p.y;
    for (float t = 0.; t++ < 2.;) area += t;
    ok = ok && area == 6.0 && firstAbove(n) == (n == 0 ? 1 : 2);

    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
