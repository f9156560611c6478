// A normal map and a specular colour under 2D lights.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.7 * SPECULAR_SHININESS.rgb, 1.0);
	NORMAL_MAP = vec3(0.5 + 0.3 * sin(UV * 25.0), 0.9);
}
