// With world_vertex_coords VERTEX is in canvas pixels.
shader_type canvas_item;
render_mode world_vertex_coords;

void vertex() { VERTEX.x += VERTEX.y * 0.125; }

void fragment() {
	COLOR = vec4(VERTEX / 128.0, REGION_RECT.z * 0.5, 1.0);
}
