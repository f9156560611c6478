// Rough metal gets back the light that GGX loses between facets.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.9, 0.7, 0.4);
	METALLIC = 1.0;
	ROUGHNESS = 0.35 + UV.y;
}
