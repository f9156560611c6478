// A Shadertoy with an up and a down: the sun rises behind a slope.
void mainImage(out vec4 color, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    vec3 sky = mix(vec3(1.0, 0.6, 0.3), vec3(0.1, 0.2, 0.6), uv.y);
    sky += smoothstep(0.12, 0.1, distance(uv, vec2(0.3, 0.3 + 0.1 * iTime)));
    color = vec4(sky * smoothstep(0.0, 0.01, uv.y - 0.4 * uv.x), 1.0);
}
