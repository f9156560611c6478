#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(std430, set = 2, binding = 3) buffer Totals {
    uint count;
    vec3 sums[];
};
layout(rgba8, set = 2, binding = 0) writeonly uniform image2D marks;
void main() {
    sums[gl_LocalInvocationIndex].x += float(count);
    imageStore(marks, ivec2(gl_GlobalInvocationID.xy), vec4(1.0));
}
