// RIM, TRANSMISSION, AO and Phong highlights.
shader_type spatial;
render_mode specular_phong, diffuse_lambert_wrap;

void fragment() {
	ALBEDO = vec3(0.15, 0.3, 0.2);
	ROUGHNESS = 0.7;
	RIM = 0.1;
	RIM_TINT = 0.5;
	TRANSMISSION = vec3(0.8, 0.1, 0.1);
	AO = 0.6 + 0.4 * sin(UV.x * 50.0);
	AO_LIGHT_AFFECT = 0.7;
}
