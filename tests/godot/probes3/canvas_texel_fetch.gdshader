// Godot 3 decodes a picture from sRGB for texelFetch, whatever its hint.
shader_type canvas_item;

uniform sampler2D fetched;
uniform sampler2D sampled;

vec4 fetch(sampler2D picture, vec2 uv) {
	return texelFetch(picture, ivec2(uv * 16.0), 0);
}

void fragment() {
	COLOR = UV.x < 0.5 ? fetch(fetched, UV) : texture(sampled, UV);
	if (UV.y > 0.5) {
		COLOR = texelFetch(TEXTURE, ivec2(UV * 31.0), 0);
	}
}
