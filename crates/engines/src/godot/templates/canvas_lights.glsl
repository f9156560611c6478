
const int MAX_LIGHTS = 16;
uniform vec4 canvas_modulate = vec4(1.0);
uniform int light_count;
uniform vec4 light_position[MAX_LIGHTS]; // x, y, height, and 0 to add, 1 to subtract or 2 to mix
uniform vec4 light_color[MAX_LIGHTS]; // colour, energy
uniform vec4 light_axes[MAX_LIGHTS]; // from pixels to light_texture's u and v; zero if directional
uniform sampler2D light_texture;

vec4 LIGHT;
vec4 LIGHT_COLOR;
float LIGHT_ENERGY;
vec3 LIGHT_POSITION;
vec3 LIGHT_DIRECTION;
bool LIGHT_IS_DIRECTIONAL;
vec4 SHADOW_MODULATE = vec4(1.0);
vec2 LIGHT_UV;
vec2 LIGHT_VEC;
vec2 SHADOW_VEC;
float LIGHT_HEIGHT;
vec4 SHADOW_COLOR = vec4(0.0);

// What the surface reflects of a light that lies in LIGHT_DIRECTION.
vec3 reflected_share() {
    float n_dot_l = max(dot(NORMAL, LIGHT_DIRECTION), 0.0);
    if (USES_SPECULAR_SHININESS) {
        float n_dot_h = max(dot(NORMAL, normalize(LIGHT_DIRECTION + vec3(0.0, 0.0, 1.0))), 0.0);
        float exponent = exp2(15.0 * SPECULAR_SHININESS.a - 1.0);
        float highlight = pow(n_dot_h, exponent) * (exponent + 8.0) / (8.0 * PI);
        float masking = max(4.0 * NORMAL.z * n_dot_l, 0.75);
        return COLOR.rgb * n_dot_l + SPECULAR_SHININESS.rgb * highlight / masking;
    } else {
        return COLOR.rgb * n_dot_l;
    }
}

// What light `i` does to the colour, and how strongly.
vec4 godot_4_light(int i, vec2 uv) {
    bool directional = light_axes[i] == vec4(0.0);
    vec4 tint = light_color[i];
    vec4 shape = directional ? vec4(vec3(1.0), tint.a) : textureLod(light_texture, uv, 0.0);
    if (HAS_light || NEEDS_normal) {
        vec3 place = light_position[i].xyz;
        LIGHT_POSITION = directional ? vec3(0.0) : place;
        LIGHT_DIRECTION = normalize(directional
            ? mix(vec3(place.xy, 0.0), vec3(0.0, 0.0, 1.0), place.z)
            : place - LIGHT_VERTEX);
    }
    if (HAS_light) {
        LIGHT = vec4(0.0);
        LIGHT_COLOR = vec4(shape.rgb * tint.rgb, shape.a);
        LIGHT_ENERGY = tint.a;
        LIGHT_IS_DIRECTIONAL = directional;
        light();
        return LIGHT;
    } else {
        vec3 arriving = shape.rgb * tint.rgb * (directional ? 1.0 : tint.a);
        return vec4(arriving * (NEEDS_normal ? reflected_share() : COLOR.rgb), shape.a);
    }
}

// What light `i` does to the colour, and how strongly.
vec4 godot_3_light(int i, vec2 uv) {
    LIGHT = textureLod(light_texture, uv, 0.0);
    LIGHT_COLOR = vec4(light_color[i].rgb, 1.0) * light_color[i].a;
    LIGHT_UV = uv;
    LIGHT_VEC = pixel_position - light_position[i].xy;
    SHADOW_VEC = LIGHT_VEC;
    LIGHT_HEIGHT = light_position[i].z;
    if (HAS_light) {
        light();
    }
    vec4 lit = COLOR * LIGHT * LIGHT_COLOR;
    if (NEEDS_normal) {
        lit *= max(dot(NORMAL, normalize(vec3(-LIGHT_VEC, LIGHT_HEIGHT))), 0.0);
    }
    // Godot 3 draws each light apart; here the item's own alpha is still to be applied.
    return vec4(clamp(lit.rgb, 0.0, 1.0), clamp(lit.a, 0.0, 1.0) / clamp(COLOR.a, 1e-4, 1.0));
}

// The colour of the item under the host's 2D lights.
vec4 lit_color() {
    vec4 color = !MODE_light_only ? COLOR * canvas_modulate : GODOT_4 ? COLOR : vec4(vec3(0.0), COLOR.a);
    float coverage = 0.0;
    if (!GODOT_4 && USES_AT_LIGHT_PASS && light_count > 0) {
        AT_LIGHT_PASS = true;
        run_fragment();
    }
    for (int i = 0; i < light_count; i++) {
        vec2 offset = pixel_position - light_position[i].xy;
        vec2 uv = 0.5 + vec2(dot(offset, light_axes[i].xy), dot(offset, light_axes[i].zw));
        if (uv == fract(uv)) {
            vec4 lit = GODOT_4 ? godot_4_light(i, uv) : godot_3_light(i, uv);
            float blend = light_position[i].w;
            vec3 change = blend == 0.0 ? lit.rgb : blend == 1.0 ? -lit.rgb : lit.rgb - color.rgb;
            color = GODOT_4
                ? color + vec4(change * lit.a, 0.0)
                : clamp(color + vec4(change * lit.a, 0.0), 0.0, 1.0);
            if (MODE_light_only && GODOT_4) {
                coverage += lit.a;
            }
        }
    }
    return MODE_light_only && GODOT_4 ? vec4(color.rgb, color.a * coverage) : color;
}
