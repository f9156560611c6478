#version 450
/*
 * The licence. /* It does not nest.
 */

#define PI 3.14159 // near enough

// How fast it turns.
uniform float speed = 1.5; // turns a second
in vec2 uv;
out vec4 color;

float wave(float x, // the phase
           float height) {
    return height * sin(2. * PI * x); /* one period */
}

void main() {
    // The first of two lines,
    // and the second.
    float shade = wave(uv.x * speed, .5);

    if (shade > 0.4) {
        shade = 1.0;
    } // Too dark to see.
    else if (shade < -0.4) {
        discard;
    } else {
        // Nothing to do.
    }
    vec3 tint = mix(vec3(0.123456, 0.234567, 0.345678) * wave(uv.y, shade), vec3(0.9, 0.8, 0.7) * wave(uv.x + uv.y, 1e-1), smoothstep(0.25, 0.75, shade));
    color = vec4(tint * shade * shade * shade + tint * shade * shade + tint * wave(shade, speed) + tint * wave(speed, shade) - 0.5, 1);
}
// The end.
