#version 450
// A short fall-through is copied; a long one becomes a row of tests.
out vec4 color;

const int TWO = 2;

int brief(int n) {
    int sum = 0;
    switch (n) {
        case 0: {
            int one = 1;
            sum += one;
        }
        case 1:
        case TWO:
            sum += 10;
            if (n == 2) break;
            sum += 100;
            break; // done
        case TWO + 1:
            return -1;
    }
    return sum;
}

int lengthy(int n) {
    int sum = 0;
    for (int pass = 0; pass < 2; pass++) {
        switch (n + 4 * pass) {
            case 0: sum += 1; sum *= 2;
            case 1: sum += 2; sum *= 2;
            default: sum += 3; sum *= 2;
            case 2: sum += 4; if (n == 1) continue;
            case 3: sum += 5; if (n == 2) break;
            case 7: sum += 6; sum *= 2;
        }
        sum++;
    }
    return sum;
}

void main() {
    int n = int(gl_FragCoord.x) & 3;
    bool ok = brief(n) == ivec4(111, 110, 10, -1)[n] && lengthy(n) == ivec4(343, 46, 36, 59)[n];
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
