// With world_vertex_coords, what vertex() sees of a scaled model.
shader_type spatial;
render_mode world_vertex_coords, ensure_correct_normals;
varying vec3 seen;

void vertex() { seen = NORMAL + BINORMAL; }

void fragment() {
	ALBEDO = 0.4 + 0.15 * seen;
}
