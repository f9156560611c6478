// ALPHA_HASH_SCALE keeps a share of the pixels that equals ALPHA.
shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = vec3(0.9, 0.6, 0.1);
	ALPHA = UV.y;
	ALPHA_HASH_SCALE = 6.0;
}
