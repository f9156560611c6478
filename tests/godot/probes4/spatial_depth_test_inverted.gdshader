// An inverted depth test shows only what is hidden.
shader_type spatial;
render_mode unshaded, depth_test_inverted;

void vertex() { VERTEX.y -= 0.6; }

void fragment() {
	ALBEDO = vec3(UV, 0.5);
}
