// Only the first triangle at each pixel passes the stencil test.
shader_type spatial;
render_mode unshaded, cull_disabled;
stencil_mode read, write, compare_not_equal, 3;

void fragment() {
	ALBEDO = FRONT_FACING ? vec3(0.9, 0.2, 0.1) : vec3(0.1, 0.8, 0.9);
	ALPHA = 0.7;
}
