// Metaballs in the glass of a lamp. The sprite marks its glass with pure magenta,
// so it must be sampled without filtering.
shader_type canvas_item;

// Where the glass starts and ends, in v.
uniform float top;
uniform float bottom = 1.0;

// The strength of the field at the surface of the wax.
uniform float blob_threshold = 1.0;

uniform vec4 background_edge : hint_color = vec4(1.0, 0.0, 0.6, 1.0);
uniform vec4 background_center : hint_color = vec4(0.4, 0.0, 1.0, 0.4);
uniform vec4 blob_top : hint_color = vec4(1.0, 0.4, 0.4, 1.0);
uniform vec4 blob_bottom : hint_color = vec4(1.0, 1.0, 0.3, 1.0);

const vec4 GLASS = vec4(1.0, 0.0, 1.0, 1.0);

// The sum of every blob's pull, which falls with the distance in texels.
float field(vec2 uv, vec2 texel, float time) {
	// Each is a place across the lamp, a phase, a speed and a strength.
	vec4 blobs[6] = {
		vec4(0.5, 0.2, 0.2, 80.0),
		vec4(0.4, 0.5, 0.1, 60.0),
		vec4(0.6, 0.3, 0.3, 50.0),
		vec4(0.4, 0.1, 0.1, 30.0),
		vec4(0.5, 0.4, 0.1, 50.0),
		vec4(0.6, 0.3, 0.2, 30.0)
	};
	float sum = 0.0;
	for (int i = 0; i < blobs.length(); i++) {
		vec4 blob = blobs[i];
		// A squared sine lingers at both ends, as wax does.
		float swing = sin(blob.y + blob.z * time);
		vec2 center = vec2(blob.x, mix(bottom, top, swing * swing));
		sum += blob.w / length((center - uv) / texel);
	}
	return sum;
}

void fragment() {
	COLOR = texture(TEXTURE, UV);
	if (COLOR == GLASS) {
		vec4 liquid = mix(background_center, background_edge, abs(UV.x - 0.5));
		vec4 wax = mix(blob_top, blob_bottom, (UV.y - top) / (bottom - top));
		float strength = field(UV, TEXTURE_PIXEL_SIZE, TIME);
		// Outside the wax, a steep curve gives it a halo.
		COLOR = strength > blob_threshold ? wax : mix(liquid, wax, pow(strength, 6.0));
	}
}
