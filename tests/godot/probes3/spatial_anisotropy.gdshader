// ANISOTROPY stretches the highlight along ANISOTROPY_FLOW.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.5, 0.3, 0.1);
	METALLIC = 0.6;
	ROUGHNESS = 0.5;
	ANISOTROPY = 0.8;
	ANISOTROPY_FLOW = vec2(0.8, 0.6);
}
