#version 330 core

layout(location = 0) in vec3 position;

// How much of the floor the picture shows, and how far it is turned.
uniform float zoom = 3.0;
uniform float angle = 0.4;

out vec2 floor_point;

void main() {
    float c = cos(angle);
    float s = sin(angle);
    floor_point = mat2(c, s, -s, c) * position.xy * zoom;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
