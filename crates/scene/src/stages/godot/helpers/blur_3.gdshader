// One mip level from the level above, with Godot 3's blur: seven half texels across, five texels down.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D above : hint_screen_texture, filter_linear;

const float ACROSS[4] = {0.214607, 0.189879, 0.131514, 0.071303};
const float DOWN[3] = {0.38774, 0.24477, 0.06136};

void fragment() {
	vec2 margin = vec2(0.0, 0.5 * SCREEN_PIXEL_SIZE.y);
	vec4 sum = vec4(0.0);
	for (int y = -2; y <= 2; y++) {
		for (int x = -3; x <= 3; x++) {
			vec2 uv = UV + vec2(0.5 * float(x), float(y)) * SCREEN_PIXEL_SIZE;
			sum += textureLod(above, clamp(uv, margin, 1.0 - margin), 0.0) * ACROSS[abs(x)] * DOWN[abs(y)];
		}
	}
	COLOR = sum;
}
