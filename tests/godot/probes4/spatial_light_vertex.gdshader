// LIGHT_VERTEX moves the point that is lit.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.4);
	ROUGHNESS = 0.5;
	LIGHT_VERTEX = VERTEX + vec3(1.0, 0.0, 1.0) * sin(UV.y * 9.0);
}
