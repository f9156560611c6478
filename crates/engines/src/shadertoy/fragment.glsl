layout(location = 0) out vec4 shadertoy_color;

void shadertoy_fragment() {
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(color, gl_FragCoord.xy);
    shadertoy_color = vec4(color.rgb, 1.0);
}

void shadertoy_buffer() {
    vec4 color = vec4(0.0);
    mainImage(color, gl_FragCoord.xy);
    shadertoy_color = color;
}
