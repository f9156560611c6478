// light() changes a 2D light, and fragment() runs again for it.
shader_type canvas_item;

void fragment() {
	COLOR = AT_LIGHT_PASS ? vec4(0.9, 0.9, 0.3, 1.0) : vec4(0.5, 0.6, 0.7, 1.0);
}

void light() {
	LIGHT.rgb *= vec3(LIGHT_UV, 0.5);
	LIGHT_COLOR.r = 0.5 + LIGHT_VEC.x / LIGHT_HEIGHT / 8.0;
}
