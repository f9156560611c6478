// A spot, an omni and a directional light, each with its own decay.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.6);
	ROUGHNESS = 0.5;
}
