#version 430
// Shows each live particle as a dot of its colour.

struct Particle {
    mat4 transform;
    vec3 velocity;
    uint alive;
    vec4 color;
    vec4 custom;
    uint births;
};

layout(std430) readonly buffer Particles {
    Particle particles[];
};

uniform mat4 view_projection;
uniform vec2 picture_size;
uniform vec4 background;

out vec4 color;

const int MOST_SHOWN = 1024;

void main() {
    color = background;
    for (int i = 0; i < min(particles.length(), MOST_SHOWN); i++) {
        vec4 clip = view_projection * vec4(particles[i].transform[3].xyz, 1.0);
        if (particles[i].alive != 0u && clip.w > 0.0) {
            vec2 centre = (0.5 + 0.5 * clip.xy / clip.w) * picture_size;
            float cover = clamp(picture_size.y / 64.0 - distance(centre, gl_FragCoord.xy), 0.0, 1.0);
            vec4 own = particles[i].color;
            color.rgb = mix(color.rgb, own.rgb, cover * clamp(own.a, 0.0, 1.0));
        }
    }
}
