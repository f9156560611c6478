// The picture at the size of the target: at half size, the mean of each four texels.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D above : hint_screen_texture, filter_linear;

void fragment() {
	COLOR = textureLod(above, UV, 0.0);
}
