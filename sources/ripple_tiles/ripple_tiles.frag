#version 330 core

// The tiled floor of a pool, seen through the ripples of a few drops.

#define DROPS 3

struct Drop {
    vec2 center;
    float wavelength;
};

const Drop drops[DROPS] = Drop[](
    Drop(vec2(-1.4, 0.9), 0.9),
    Drop(vec2(1.6, 1.1), 0.6),
    Drop(vec2(0.3, -1.7), 1.2));

const float TAU = 6.2831853;

uniform float time;
uniform float depth = 0.06;
uniform vec3 tile_color = vec3(0.10, 0.55, 0.70);
uniform vec3 grout_color = vec3(0.85, 0.92, 0.90);
uniform sampler2D glaze;

in vec2 floor_point;

out vec4 color;

// Adds one drop's rings to the height of the water and to its slope.
void ripple(Drop drop, vec2 point, inout float height, inout vec2 slope) {
    vec2 away = point - drop.center;
    float radius = length(away);
    float phase = TAU * (radius - 0.5 * time) / drop.wavelength;
    float fade = 1.0 / (1.0 + radius * radius * 0.4);
    height += fade * sin(phase);
    slope += fade * cos(phase) * away / (radius + 0.2);
}

vec3 tiles(vec2 point) {
    vec2 from_center = abs(mod(point, 1.0) - 0.5);
    float grout = smoothstep(0.42, 0.48, max(from_center.x, from_center.y));
    float mottle = textureLod(glaze, point * 0.125, 0.0).r;
    return mix(tile_color * (0.6 + 0.8 * mottle), grout_color, grout);
}

void main() {
    float height = 0.0;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < DROPS; i++) {
        ripple(drops[i], floor_point, height, slope);
    }

    vec3 seen = tiles(floor_point + depth * slope);
    seen += 0.25 * pow(max(height, 0.0), 3.0); // a crest gathers light
    color = vec4(seen, 1.0);
}
