// A Shadertoy has its inputs without declaring them, and is always opaque.
void mainImage(out vec4 color, vec2 pixel) {
    bool ok = iResolution == vec3(8, 8, 1) && iTime == 2.0 && iFrame == 120 && pixel == gl_FragCoord.xy;
    ok = ok && iChannelResolution[1].xy == vec2(textureSize(iChannel1, 0)) && texture(iChannel1, pixel).b == 1.0;
    color = ok ? vec4(0, 1, 0, 0) : vec4(1, 0, 0, 1);
}
