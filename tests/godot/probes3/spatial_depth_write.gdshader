// Writing DEPTH moves a surface for the depth test; larger is farther.
shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(0.9, UV.y, 0.1);
	ALPHA = 1.0;
	DEPTH = 1.0 - (1.0 - FRAGCOORD.z) * (0.72 + 0.25 * sin(SCREEN_UV.x * 20.0));
}
