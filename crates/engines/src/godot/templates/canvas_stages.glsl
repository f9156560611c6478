
void vertex_main() {
    VERTEX = MODE_world_vertex_coords ? (MODEL_MATRIX * vec4(in_position, 0.0, 1.0)).xy : in_position;
    UV = in_uv;
    COLOR = GODOT_4 ? in_color * MODULATE : in_color;
    if (HAS_vertex) {
        vertex();
    }
    vertex_color = COLOR;
    pixel_position = !MODE_skip_vertex_transform && !MODE_world_vertex_coords
        ? (MODELVIEW_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy
        : GODOT_4 ? (VIEW_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy : VERTEX;
    gl_Position = projection * vec4(pixel_position, 0.0, 1.0);
}

// The item's own code, with what the engine does before and after it.
void run_fragment() {
    if (NEEDS_color) {
        COLOR = NEEDS_texture ? vertex_color * texture(TEXTURE, UV) : vertex_color;
    }
    if (GODOT_4 && FRAGMENT_USES_VERTEX) {
        VERTEX = pixel_position;
    }
    if (GODOT_4 && USES_NORMAL) {
        NORMAL = textured_normal();
    }
    if (HAS_fragment) {
        fragment();
    }
    if (!GODOT_4 && !USES_MODULATE) {
        COLOR *= MODULATE;
    }
    if (NEEDS_normal) {
        NORMAL = canvas_normal();
    }
}

void fragment_main() {
    run_fragment();
    frag_color = MODE_unshaded ? COLOR : lit_color();
}
