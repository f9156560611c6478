// vertex_lighting lights each vertex, with the ROUGHNESS that vertex() leaves.
shader_type spatial;
render_mode vertex_lighting;

void vertex() { ROUGHNESS = 0.6; }

void fragment() {
	ALBEDO = vec3(0.15, 0.3, 0.45);
	ROUGHNESS = 0.3;
	SPECULAR = 1.0;
}
