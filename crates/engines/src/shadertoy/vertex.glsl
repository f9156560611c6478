layout(location = 0) in vec2 position;

void shadertoy_vertex() {
    gl_Position = vec4(position, 0.0, 1.0);
}
