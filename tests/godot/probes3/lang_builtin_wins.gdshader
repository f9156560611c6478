// A function named like a built-in one is accepted, but the built-in is called.
shader_type canvas_item;

float round(float x) { return 0.25; }

void fragment() {
	COLOR = vec4(round(UV.x), UV.y, 0.5, 1.0);
}
