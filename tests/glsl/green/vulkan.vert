#version 450
layout(push_constant) uniform Push { float scale; } push;
layout(location = 3) out vec2 clip;
layout(location = 0) in vec2 position;

void main() {
    clip = position * push.scale;
    gl_Position = vec4(position, 0.5, 1.0);
}
