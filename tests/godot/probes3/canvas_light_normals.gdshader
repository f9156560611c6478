// A normal map under a 2D light.
shader_type canvas_item;

void fragment() {
	COLOR = vec4(0.7, 0.6, 0.8, 0.8);
	NORMALMAP = vec3(0.5 + 0.3 * sin(UV * 25.0), 0.9);
}
