#version 450
// A global array keeps its contents until the statement that gives it constant ones.
out vec4 color;

struct Table { int rows[2]; float scale; };
const int POWERS[4] = int[4](1, 2, 4, 8);
uniform int given[4] = int[4](3, 5, 7, 9);
uniform int chosen = 1;
int plain[4] = given, named[4] = given, copied[4] = given;
Table table = Table(int[2](given[0], given[1]), 1.0);

void main() {
    int before = plain[chosen] + named[chosen] + copied[chosen] + table.rows[chosen];
    int local[4] = int[4](1, 2, 4, 8);
    int yielded = (plain = named = (before++, POWERS))[chosen];
    copied = local;
    table = Table(int[2](1, 2), 2.0);
    int after = plain[chosen] + named[chosen] + copied[chosen] + table.rows[chosen];
    color = before == 21 && after == 8 && yielded == 2 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
