// One mip level from the level above, with Godot 4's blur of seven texels each way.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D above : hint_screen_texture, filter_linear;

const float WEIGHTS[4] = {0.214607, 0.189879, 0.131514, 0.071303};

void fragment() {
	vec2 size = round(1.0 / SCREEN_PIXEL_SIZE);
	vec4 sum = vec4(0.0);
	for (int y = -3; y <= 3; y++) {
		for (int x = -3; x <= 3; x++) {
			// Godot reads texels in pairs, so beyond an edge the last two alternate.
			vec2 texel = floor(UV * size) + vec2(ivec2(x, y));
			vec2 odd = mod(texel, 2.0);
			texel = min(max(texel - odd, 0.0), size - 2.0) + odd;
			sum += textureLod(above, (texel + 0.5) / size, 0.0) * WEIGHTS[abs(x)] * WEIGHTS[abs(y)];
		}
	}
	COLOR = sum;
}
