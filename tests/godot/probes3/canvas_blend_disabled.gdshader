// Blending stays on unless the target is transparent.
shader_type canvas_item;
render_mode blend_disabled;

void fragment() {
	COLOR = vec4(0.7, UV.x, 0.2, UV.y);
}
