// Z_CLIP_SCALE pulls a surface in front of what would hide it.
shader_type spatial;
render_mode unshaded;

void vertex() {
	VERTEX.y -= 0.6;
	Z_CLIP_SCALE = 0.992;
}

void fragment() {
	ALBEDO = vec3(UV, FRAGCOORD.z * 10.0);
}
