// A clear coat adds a second, sharper highlight.
shader_type spatial;

void fragment() {
	ALBEDO = vec3(0.1, 0.05, 0.2);
	ROUGHNESS = 0.8;
	CLEARCOAT = 6.0;
	CLEARCOAT_ROUGHNESS = 0.7;
	NORMAL_MAP = vec3(0.5 + 0.1 * sin(UV * 50.0), 1.0);
}
