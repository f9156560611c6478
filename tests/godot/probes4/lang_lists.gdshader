// A list in braces is an array wherever it stands; each case has its own scope.
shader_type canvas_item;

float[2] pair(float a[2]) { return {a[1], a[0] * 0.5}; }

void fragment() {
	float ends[2];
	ends = {UV.x, UV.y};
	ends = pair({ends[0], 1.0 - ends[1]});
	switch (int(UV.x * 2.0)) {
		case 0:
			float blue = 0.2;
			COLOR = vec4(ends[0], ends[1], blue, 1.0);
			break;
		default:
			vec2 blue = UV;
			COLOR = vec4(ends[1], blue, 1.0);
			break;
	}
}
