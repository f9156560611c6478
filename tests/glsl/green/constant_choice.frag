#version 450
// A choice between constant vectors that are built of vectors.
out vec4 color;

void main() {
    uvec4 mixed = mix(uvec4(0u), uvec4(uvec2(1u), uvec2(2u)), bvec4(true));
    uvec3 chosen = false ? uvec3(4u) : uvec3(10u, uvec2(3u));
    bool ok = mixed == uvec4(1, 1, 2, 2) && chosen == uvec3(10, 3, 3);
    color = ok ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
