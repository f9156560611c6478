#version 450
// A case with several labels runs on into the next, and that into the one after.
out vec4 color;

void main() {
    int n = int(gl_FragCoord.x) & 7;
    int sum = 0;
    switch (n) {
        case 0:
        case 1:
        default: sum += 1;
        case 2:
        case 3: sum += 10;
        case 4: sum += 100; break;
        case 5: sum += 1000;
    }
    color = sum == int[8](111, 111, 110, 110, 100, 1000, 111, 111)[n] ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
