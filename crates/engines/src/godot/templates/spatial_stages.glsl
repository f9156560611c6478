
vec3 tangent_to_world(vec3 tangent) {
    return GODOT_4 ? MODEL_NORMAL_MATRIX * tangent : normalize(mat3(MODEL_MATRIX) * tangent);
}

vec3 tangent_to_view(vec3 tangent) {
    return MODE_skip_vertex_transform ? (GODOT_4 ? normalize(tangent) : tangent)
        : MODE_world_vertex_coords ? normalize(mat3(VIEW_MATRIX) * tangent)
        : !GODOT_4 ? normalize(mat3(MODELVIEW_MATRIX) * tangent)
        : normalize((WRITES_MODELVIEW_NORMAL_MATRIX ? MODELVIEW_NORMAL_MATRIX : normal_matrix) * tangent);
}

void vertex_main() {
    VERTEX = MODE_world_vertex_coords && !MODE_skip_vertex_transform
        ? (MODEL_MATRIX * vec4(in_position, 1.0)).xyz
        : in_position;
    if (USES_NORMAL || NEEDS_normal) {
        NORMAL = !MODE_world_vertex_coords || MODE_skip_vertex_transform ? in_normal
            : GODOT_4 || MODE_ensure_correct_normals ? MODEL_NORMAL_MATRIX * in_normal
            : normalize(mat3(MODEL_MATRIX) * in_normal);
    }
    if (USES_TANGENT || USES_BINORMAL || NEEDS_tangents) {
        TANGENT = in_tangent.xyz;
        BINORMAL = normalize(cross(in_normal, in_tangent.xyz) * in_tangent.w);
        if (MODE_world_vertex_coords && !MODE_skip_vertex_transform) {
            TANGENT = tangent_to_world(TANGENT);
            BINORMAL = tangent_to_world(BINORMAL);
        }
    }
    if (USES_UV) {
        UV = in_uv;
    }
    if (USES_UV2) {
        UV2 = in_uv2;
    }
    if (USES_COLOR) {
        COLOR = in_color;
    }
    if (HAS_vertex) {
        vertex();
    }
    if (!MODE_skip_vertex_transform) {
        VERTEX = ((MODE_world_vertex_coords ? VIEW_MATRIX : MODELVIEW_MATRIX) * vec4(VERTEX, 1.0)).xyz;
    }
    if (NEEDS_normal) {
        view_normal = MODE_skip_vertex_transform ? (GODOT_4 ? normalize(NORMAL) : NORMAL)
            : MODE_world_vertex_coords ? normalize(mat3(VIEW_MATRIX) * NORMAL)
            : WRITES_MODELVIEW_NORMAL_MATRIX ? normalize(MODELVIEW_NORMAL_MATRIX * NORMAL)
            : GODOT_4 ? normalize(normal_matrix * NORMAL)
            : MODE_ensure_correct_normals ? transpose(inverse(mat3(MODELVIEW_MATRIX))) * NORMAL
            : normalize(mat3(MODELVIEW_MATRIX) * NORMAL);
    }
    if (NEEDS_tangents) {
        view_tangent = tangent_to_view(TANGENT);
        view_binormal = tangent_to_view(BINORMAL);
    }
    gl_Position = USES_POSITION ? (GODOT_4 ? FROM_GODOT_CLIP * POSITION : POSITION)
        : !WRITES_PROJECTION_MATRIX ? projection * vec4(VERTEX, 1.0)
        : GODOT_4 ? FROM_GODOT_CLIP * (PROJECTION_MATRIX * vec4(VERTEX, 1.0))
        : PROJECTION_MATRIX * vec4(VERTEX, 1.0);
    if (USES_Z_CLIP_SCALE) {
        gl_Position.z = mix(-gl_Position.w, gl_Position.z, Z_CLIP_SCALE);
    }
    if (MODE_vertex_lighting && NEEDS_lights) {
        light_vertex();
    }
}

float hash_pair(float x, float y) {
    return fract(1.0e4 * sin(17.0 * x + 0.1 * y) * (0.1 + abs(sin(13.0 * y + x))));
}

float hash_cell(vec3 point, float octave) {
    vec3 cell = floor(exp2(octave) * point);
    return hash_pair(hash_pair(cell.x, cell.y), cell.z);
}

// Hashed alpha testing (Wyman and McGuire, 2017): noise that sticks to the object, about a pixel wide.
float hashed_threshold() {
    vec3 point = (inverse_model_view * vec4(VERTEX, 1.0)).xyz;
    float octave = -log2(ALPHA_HASH_SCALE * max(length(dFdx(point)), length(dFdy(point))));
    float blend = fract(octave);
    float noise = mix(hash_cell(point, floor(octave)), hash_cell(point, ceil(octave)), blend);
    // A mix of two uniform values bunches in the middle, so spread it out again.
    float edge = min(blend, 1.0 - blend);
    float tail = min(noise, 1.0 - noise);
    float below = tail < edge ? tail * tail / (2.0 * edge) : tail - 0.5 * edge;
    return clamp(noise < 0.5 ? below / (1.0 - edge) : 1.0 - below / (1.0 - edge), 1e-5, 1.0);
}

// Sharpens ALPHA into a ramp one pixel wide.
float sharpened_alpha() {
    vec2 dx = dFdx(ALPHA_TEXTURE_COORDINATE);
    vec2 dy = dFdy(ALPHA_TEXTURE_COORDINATE);
    float alpha = ALPHA * (1.0 + 0.125 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)));
    float edge = USES_ALPHA_SCISSOR_THRESHOLD
        ? clamp(ALPHA_SCISSOR_THRESHOLD + ALPHA_ANTIALIASING_EDGE, 0.0, 1.0)
        : ALPHA_ANTIALIASING_EDGE;
    return clamp(0.5 + (alpha - edge) / max(fwidth(alpha), 1e-4), 0.0, 1.0);
}

vec3 mapped_normal() {
    vec2 slope = 2.0 * NORMAL_MAP.xy - 1.0;
    float height = sqrt(max(1.0 - dot(slope, slope), 0.0));
    vec3 mapped = slope.x * TANGENT + slope.y * BINORMAL + height * NORMAL;
    return normalize(mix(NORMAL, mapped, NORMAL_MAP_DEPTH));
}

// Turns the tangents to follow ANISOTROPY_FLOW.
void follow_flow() {
    vec3 along = normalize(TANGENT);
    vec3 across = normalize(BINORMAL);
    TANGENT = normalize(ANISOTROPY_FLOW.x * along + ANISOTROPY_FLOW.y * across);
    BINORMAL = normalize(ANISOTROPY_FLOW.x * across - ANISOTROPY_FLOW.y * along);
}

void fragment_main() {
    if (NEEDS_normal) {
        NORMAL = GODOT_4 ? view_normal : normalize(view_normal);
        if ((MODE_cull_disabled || MODE_cull_front) && !gl_FrontFacing) {
            NORMAL = -NORMAL;
        }
    }
    if (NEEDS_tangents) {
        TANGENT = GODOT_4 ? view_tangent : normalize(view_tangent);
        BINORMAL = GODOT_4 ? view_binormal : normalize(view_binormal);
    }
    if (HAS_fragment) {
        fragment();
    }
    if (!MODE_shadow_to_opacity) {
        if (USES_ALPHA_SCISSOR_THRESHOLD && ALPHA < ALPHA_SCISSOR_THRESHOLD) {
            discard;
        }
        if (USES_ALPHA_HASH_SCALE && ALPHA < hashed_threshold()) {
            discard;
        }
        if (USES_ALPHA_ANTIALIASING_EDGE) {
            ALPHA = sharpened_alpha();
        } else if (GODOT_4 && NEEDS_alpha && (USES_ALPHA_SCISSOR_THRESHOLD || USES_ALPHA_HASH_SCALE)) {
            ALPHA = 1.0;
        }
    }
    if (PASS_depth) {
        if ((GODOT_4 || !USES_ALPHA_SCISSOR_THRESHOLD) && ALPHA < 0.99) {
            discard;
        }
        frag_color = vec4(0.0);
    } else if (NEEDS_lights) {
        if (GODOT_4 && USES_CLEARCOAT) {
            coat_normal = normalize(NORMAL);
        }
        if (USES_NORMAL_MAP) {
            NORMAL = mapped_normal();
        } else if (GODOT_4) {
            NORMAL = normalize(NORMAL);
        }
        if ((USES_ANISOTROPY || USES_ANISOTROPY_FLOW) && ANISOTROPY > 0.01) {
            follow_flow();
        }
        if (WRITES_LIGHT_VERTEX) {
            VIEW = -normalize(LIGHT_VERTEX);
        }
        frag_color = vec4(lit_color(), NEEDS_alpha ? ALPHA : 1.0);
        if (MODE_shadow_to_opacity && USES_ALPHA_SCISSOR_THRESHOLD && ALPHA < ALPHA_SCISSOR_THRESHOLD) {
            discard;
        }
    } else {
        frag_color = vec4(ALBEDO, NEEDS_alpha ? ALPHA : 1.0);
    }
    if (USES_FOG && !MODE_fog_disabled) {
        frag_color = vec4(mix(frag_color.rgb, FOG.rgb, FOG.a), frag_color.a);
    }
    if (USES_PREMUL_ALPHA_FACTOR) {
        frag_color *= vec4(vec3(PREMUL_ALPHA_FACTOR), 1.0);
    }
    if (USES_DEPTH) {
        gl_FragDepth = GODOT_4 ? 1.0 - DEPTH : DEPTH;
    }
}
