#version 450
// Inputs and outputs that are not plain vectors, two exits, and sampling without derivatives.
struct Surface { vec3 normal; float height; };

layout(location = 0) in vec3 position;
layout(location = 1) in mat3 basis;
out Surface surface;
flat out int instance;
centroid out vec2 corners[2];
uniform sampler2D heights;

float height() {
    return texture(heights, position.xz).r;
}

void main() {
    instance = gl_InstanceID;
    gl_Position = vec4(position, 1.0);
    if (gl_VertexID == 0) return;
    surface = Surface(basis[2], height());
    corners = vec2[2](position.xy, position.zx);
}
