// 2D lights that add, subtract and mix, over the canvas's own modulation.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.7, 0.6 + 0.3 * UV.x, 0.8, 1.0);
}
