// The mip levels of the 2D screen texture are blurred.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(textureLod(SCREEN_TEXTURE, SCREEN_UV, UV.x * 7.5).rgb, 1.0);
}
