// light_only shows an item only where it is lit.
shader_type canvas_item;
render_mode light_only;

void fragment() {
	COLOR = vec4(0.4, 0.3, 0.6, 1.0);
}
