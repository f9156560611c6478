// The positions and directions of the node and the camera.
shader_type spatial;
render_mode unshaded;

void fragment() {
	vec3 top = UV.x < 0.5 ? CAMERA_DIRECTION_WORLD : CAMERA_POSITION_WORLD;
	vec3 low = UV.x < 0.5 ? NODE_POSITION_VIEW : NODE_POSITION_WORLD;
	ALBEDO = 0.5 + 0.14 * (UV.y < 0.5 ? top : low);
}
