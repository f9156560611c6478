// Normals and tangents under a model matrix that scales unevenly.
shader_type spatial;

void fragment() {
	ALBEDO = 0.4 + 0.3 * TANGENT;
	ROUGHNESS = 0.6;
}
