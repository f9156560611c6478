// An array of samplers, unbound, beside one that is bound.
shader_type canvas_item;
uniform sampler2D layers[2];
uniform sampler2D picture;

void fragment() {
	COLOR = texture(layers[int(UV.x * 2.0)], UV) * texture(picture, UV);
}
