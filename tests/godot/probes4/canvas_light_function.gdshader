// light() decides what each 2D light adds.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.5, 0.6, 0.7, 1.0);
	NORMAL_MAP = vec3(0.5 + 0.3 * sin(UV * 25.0), 0.9);
}

void light() {
	float facing = smoothstep(0.2, 0.5, dot(NORMAL, LIGHT_DIRECTION));
	vec3 mark = LIGHT_IS_DIRECTIONAL ? vec3(0.0, 0.0, 0.4) : LIGHT_POSITION / 256.0;
	LIGHT = vec4(facing * COLOR.rgb * LIGHT_COLOR.rgb * LIGHT_ENERGY + mark, LIGHT_COLOR.a);
}
