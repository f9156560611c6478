// The mip levels of the 3D screen texture are plain means.
shader_type spatial;
render_mode unshaded;
uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;

void fragment() {
	ALBEDO = 2.0 * textureLod(screen, SCREEN_UV, SCREEN_UV.x * 9.0 - 1.0).gbr;
}
