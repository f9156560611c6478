#version 450
// Images, shared memory, atomics and storage buffers.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, r32f) uniform writeonly image2D brightness;
layout(std430, binding = 2) buffer Histogram {
    vec4 last;
    uint bins[];
};
shared uint count;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) % imageSize(source);
    if (gl_LocalInvocationIndex == 0u) count = 0u;
    barrier();
    vec4 value = imageLoad(source, texel);
    atomicAdd(count, 1u);
    atomicCompSwap(bins[int(value.g * float(bins.length() - 1))], 0u, count);
    last.xy = value.rg;
    imageStore(brightness, texel, value.gggg);
}
