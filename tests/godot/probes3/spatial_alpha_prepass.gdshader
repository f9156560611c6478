// depth_draw_alpha_prepass first writes depth where ALPHA is at least 0.99.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_alpha_prepass;

void fragment() {
	ALBEDO = FRONT_FACING ? vec3(0.9, 0.2, 0.1) : vec3(0.1, 0.8, 0.9);
	ALPHA = FRAGCOORD.x < 56.0 ? 0.6 : 0.995;
}
