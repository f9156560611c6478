#version 450
// Vulkan: y points down, depth is 0 to 1, stages link by location and each declares its own push constants.
layout(push_constant) uniform Push { layout(offset = 16) vec4 green; } push;
layout(constant_id = 4) const int STEPS = 3;
layout(constant_id = 5) const bool SHOWN = true;
layout(binding = 2) uniform texture2D picture;
layout(set = 1, binding = 0) uniform sampler plain;
layout(location = 3) in vec2 doubled;
layout(location = 0) out vec4 color;

const int TWICE = 2 * STEPS;

void main() {
    bool ok = abs(gl_FragCoord.y - (2.0 * doubled.y + 4.0)) < 1e-2 && abs(gl_FragCoord.z - 0.5) < 1e-3;
    ok = ok && SHOWN && TWICE == 6 && texture(sampler2D(picture, plain), doubled).b == 1.0;
    color = ok ? push.green : vec4(1, 0, 0, 1);
}
