#version 450
// Vulkan's separate textures and samplers, with a push constant and a specialisation constant.
layout(set = 0, binding = 0) uniform texture2D picture;
layout(set = 0, binding = 1) uniform sampler sharp;
layout(set = 0, binding = 2) uniform sampler soft;
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
layout(constant_id = 3) const int TAPS = 4;
const int HALF = TAPS / 2;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec3 color;

vec3 read(texture2D source, sampler how) {
    return texture(sampler2D(source, how), uv).rgb;
}

void main() {
    color = (read(picture, sharp) + read(picture, soft)) * push.tint.rgb / float(HALF);
}
