#version 450
// Names that Rust reserves, layouts that need padding, and every kind of sampler.
struct Lamp {
    float power;
    vec3 color;
    bool on;
};
uniform Lamp lamps[2] = Lamp[](Lamp(0.0, vec3(0.0), false), Lamp(2.0, vec3(0.25, 0.5, 1.0), true));
uniform float weights[3] = float[](1.0, 2.0, 3.0);
uniform mat2 match = mat2(1, 2, 3, 4);
uniform int fn = -7;
uniform uint Fn = 4000000000u;
layout(std140) uniform Default {
    layout(row_major) mat2x3 rows;
    float last;
};
uniform sampler2DShadow shadows;
uniform usampler2D counts;
uniform samplerCube sky;
uniform sampler2DArray layers;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
void main() {
    vec3 at = rows * (match * vec2(weights[1], last)) + lamps[1].color;
    first = texture(sky, at) + texture(layers, at) * texture(shadows, at);
    second = vec4(texelFetch(counts, ivec2(fn, Fn), 0));
}
