// Godot 3 decodes a picture from sRGB for texelFetch, whatever its hint.
shader_type spatial;
render_mode unshaded;

uniform sampler2D fetched;

void fragment() {
	ALBEDO = texelFetch(fetched, ivec2(FRAGCOORD.xy) / 4, 0).rgb;
}
