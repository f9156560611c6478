#version 150
// The fragment's y may count from the top, while dFdy still points up. A mesh's v is 0 at the top.
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
in vec2 uv;
out vec4 color;

void main() {
    bool ok = abs(gl_FragCoord.y + 0.5 - 8.0 * uv.y) < 1e-2 && dFdy(uv.y) < 0.0;
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
