// The half- and quarter-resolution passes are read by the passes after them.
shader_type sky;
render_mode use_half_res_pass, use_quarter_res_pass;

void sky() {
	if (AT_QUARTER_RES_PASS) {
		COLOR = vec3(0.5 + 0.5 * sin(EYEDIR.y * 20.0), 0.0, 0.0);
	} else if (AT_HALF_RES_PASS) {
		COLOR = vec3(0.0, 0.5 + 0.5 * sin(EYEDIR.x * 30.0), 0.0);
		ALPHA = SCREEN_UV.y;
	} else {
		COLOR = QUARTER_RES_COLOR.rgb + HALF_RES_COLOR.rgb + vec3(0.0, 0.0, HALF_RES_COLOR.a);
	}
}
