// The mip levels of the 2D screen texture are blurred.
shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;

void fragment() {
	COLOR = vec4(textureLod(screen, SCREEN_UV, UV.x * 7.5).rgb, 1.0);
}
