// The mip levels of the 3D screen texture are blurred.
shader_type spatial;
render_mode unshaded;

void fragment() {
	ALBEDO = 2.0 * textureLod(SCREEN_TEXTURE, SCREEN_UV, SCREEN_UV.x * 9.0 - 1.0).gbr;
}
