// A written PROJECTION_MATRIX is the one that is applied.
shader_type spatial;
render_mode unshaded;

void vertex() {
	PROJECTION_MATRIX[1].y *= 0.6;
	PROJECTION_MATRIX[2].y += 0.3;
}

void fragment() {
	ALBEDO = vec3(UV, 0.3 + 0.1 * PROJECTION_MATRIX[1].y);
}
