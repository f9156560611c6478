// FOG, IRRADIANCE and PREMUL_ALPHA_FACTOR.
shader_type spatial;
render_mode blend_premul_alpha;

void fragment() {
	ALBEDO = vec3(0.5);
	IRRADIANCE = vec4(0.0, 0.8, 0.1, UV.y);
	FOG = vec4(0.6, 0.0, 0.3, fract(UV.x * 4.0) * 0.7);
	ALPHA = 0.6;
	PREMUL_ALPHA_FACTOR = 0.4;
}
