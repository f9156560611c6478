
const int MAX_LIGHTS = 16;
uniform vec3 ambient_light;
uniform int light_count;
uniform vec4 light_position[MAX_LIGHTS]; // in view space; a direction if w is 0
uniform vec4 light_color[MAX_LIGHTS]; // linear colour times energy, specular amount
uniform vec4 light_falloff[MAX_LIGHTS]; // range, decay, cosine of the cone's angle, cone decay
uniform vec4 light_axis[MAX_LIGHTS]; // where a spot light points; w is 1 for a spot light

varying vec3 vertex_diffuse;
varying vec3 vertex_specular;

vec3 LIGHT;
vec3 LIGHT_COLOR;
bool LIGHT_IS_DIRECTIONAL;
float SPECULAR_AMOUNT;
float ATTENUATION;
vec3 ATTENUATION_RGB;
vec3 DIFFUSE_LIGHT = vec3(0.0);
vec3 SPECULAR_LIGHT = vec3(0.0);
vec3 coat_normal;

// Makes light `i` the current one, and returns the share of it that reaches `point`.
float select_light(int i, vec3 point) {
    vec3 to_light = light_position[i].xyz - point * light_position[i].w;
    LIGHT = normalize(to_light);
    LIGHT_COLOR = light_color[i].rgb * PI;
    SPECULAR_AMOUNT = light_color[i].a;
    LIGHT_IS_DIRECTIONAL = light_position[i].w == 0.0;
    if (light_position[i].w == 0.0) {
        return 1.0;
    }
    vec4 falloff = light_falloff[i];
    float reach = max(length(to_light), 1e-4);
    float window = max(1.0 - (GODOT_4 ? pow(reach / falloff.x, 4.0) : reach / falloff.x), 0.0);
    float share = GODOT_4
        ? window * window / pow(reach, falloff.y)
        : window > 0.0 ? pow(window, falloff.y) : 0.0;
    if (light_axis[i].w != 0.0) {
        float off_axis = (1.0 + dot(LIGHT, light_axis[i].xyz)) / (1.0 - falloff.z);
        share *= 1.0 - pow(clamp(off_axis, 1e-4, 1.0), falloff.w);
    }
    return share;
}

float schlick(float cosine) {
    float x = 1.0 - cosine;
    return x * x * x * x * x;
}

// The reflectance of the surface when seen head on.
vec3 reflectance() {
    return mix(vec3(0.16 * SPECULAR * SPECULAR), ALBEDO, METALLIC);
}

float ggx(float n_dot_h, float alpha) {
    float k = alpha / (1.0 + (alpha * alpha - 1.0) * n_dot_h * n_dot_h);
    return k * k / PI;
}

float ggx_masking(float cosine, float alpha) {
    return 1.0 / (cosine * (2.0 - alpha) + alpha);
}

// The light that GGX loses between facets, for each unit that it reflects. A fit to Godot's table.
float ggx_loss(float n_dot_v) {
    float r = ROUGHNESS;
    float x = 1.0 - min(n_dot_v, 1.0);
    vec3 terms = vec3(0.141, -0.793, 14.229) + r * vec3(-1.008, 10.816, -41.38);
    return r * r * dot(terms + r * r * vec3(3.138, -11.897, 27.674), vec3(1.0, x, x * x * x));
}

// GGX's distribution times its visibility, stretched along the tangent.
float stretched_ggx(vec3 halfway, float n_dot_l, float n_dot_v, float n_dot_h) {
    float aspect = sqrt(1.0 - 0.9 * ANISOTROPY);
    vec2 alpha = ROUGHNESS * ROUGHNESS * vec2(1.0 / aspect, aspect);
    vec2 h = vec2(dot(TANGENT, halfway), dot(BINORMAL, halfway));
    float sine_squared = 1.0 - n_dot_h * n_dot_h;
    float slope = dot(h / alpha, h / alpha);
    float spread = n_dot_h * n_dot_h + (GODOT_4 ? slope : sine_squared * slope);
    float area = PI * alpha.x * alpha.y * spread * spread;
    if (GODOT_4) {
        vec3 v = vec3(alpha * vec2(dot(TANGENT, VIEW), dot(BINORMAL, VIEW)), n_dot_v);
        vec3 l = vec3(alpha * vec2(dot(TANGENT, LIGHT), dot(BINORMAL, LIGHT)), n_dot_l);
        return 0.5 / (area * (n_dot_l * length(v) + n_dot_v * length(l)));
    } else {
        vec2 cosine = vec2(n_dot_l, n_dot_v);
        vec2 root = sqrt(mix(vec2(dot(alpha * h, alpha * h)), vec2(1.0), cosine * cosine));
        vec2 masking = max(cosine + root, 0.001);
        return 1.0 / (max(area, 0.001) * masking.x * masking.y);
    }
}

vec3 ggx_highlight(vec3 halfway, float n_dot_l, float n_dot_v) {
    float alpha = ROUGHNESS * ROUGHNESS;
    float n_dot_h = clamp(dot(NORMAL, halfway), 0.0, 1.0);
    float facets = USES_ANISOTROPY || USES_ANISOTROPY_FLOW
        ? stretched_ggx(halfway, n_dot_l, n_dot_v, n_dot_h)
        : GODOT_4
        ? ggx(n_dot_h, alpha) * 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha)
        : ggx(n_dot_h, alpha) * ggx_masking(n_dot_l, alpha) * ggx_masking(n_dot_v, alpha);
    vec3 f0 = reflectance();
    vec3 f90 = GODOT_4 ? vec3(clamp(16.5 * (f0.r + f0.g + f0.b), METALLIC, 1.0)) : vec3(1.0);
    vec3 fresnel = mix(f0, f90, schlick(clamp(dot(LIGHT, halfway), 0.0, 1.0)));
    return GODOT_4 && !MODE_diffuse_toon && !MODE_ambient_light_disabled
        ? n_dot_l * facets * fresnel * (1.0 + f0 * ggx_loss(n_dot_v))
        : n_dot_l * facets * fresnel;
}

// Blinn's or Phong's highlight, whose strength grows with its exponent plus `offset`.
float power_highlight(float cosine, float offset) {
    float exponent = GODOT_4 ? 2000.0 * pow(1.2 - ROUGHNESS, 5.0) : exp2(14.0 - 15.0 * ROUGHNESS);
    return pow(max(cosine, 0.0), exponent) * (exponent + offset) / (8.0 * PI);
}

float toon_highlight() {
    float edge = (1.0 - ROUGHNESS) * (1.0 - ROUGHNESS);
    float r_dot_v = dot(normalize(reflect(-LIGHT, NORMAL)), VIEW);
    float spot = edge * smoothstep(edge - 0.5 * ROUGHNESS, edge + 0.5 * ROUGHNESS, r_dot_v);
    return GODOT_4 ? spot : 2.0 * SPECULAR * spot;
}

float clearcoat_highlight(vec3 halfway, float n_dot_l, float n_dot_v) {
    float l_dot_h = clamp(dot(LIGHT, halfway), 0.0, 1.0);
    float n_dot_h = clamp(dot(GODOT_4 ? coat_normal : NORMAL, halfway), 0.0, 1.0);
    float coat = 0.25 * CLEARCOAT * n_dot_l * mix(0.04, 1.0, schlick(l_dot_h));
    if (GODOT_4) {
        float alpha = mix(0.001, 0.1, CLEARCOAT_ROUGHNESS);
        return coat * ggx(n_dot_h, alpha) / (l_dot_h * l_dot_h + 1e-4);
    } else {
        float a2 = pow(mix(0.1, 0.001, CLEARCOAT_GLOSS), 2.0);
        float facets = (a2 - 1.0) / (PI * log(a2) * mix(1.0, a2, n_dot_h * n_dot_h));
        return coat * facets * ggx_masking(n_dot_l, 0.25) * ggx_masking(n_dot_v, 0.25);
    }
}

float burley(vec3 halfway, float n_dot_l, float n_dot_v) {
    float l_dot_h = clamp(dot(LIGHT, halfway), 0.0, 1.0);
    float grazing = 2.0 * l_dot_h * l_dot_h * ROUGHNESS - 0.5;
    return (1.0 + grazing * schlick(n_dot_l)) * (1.0 + grazing * schlick(n_dot_v)) * n_dot_l / PI;
}

float wrapped_lambert(float cosine) {
    float wrapped = max(cosine + ROUGHNESS, 0.0) / ((1.0 + ROUGHNESS) * (1.0 + ROUGHNESS));
    return GODOT_4 ? wrapped / PI : wrapped;
}

float toon_diffuse() {
    float band = smoothstep(-ROUGHNESS, max(ROUGHNESS, 0.01), dot(NORMAL, LIGHT));
    return GODOT_4 ? band / PI : band;
}

vec3 oren_nayar(float n_dot_l) {
    float alpha = ROUGHNESS * ROUGHNESS;
    float across = dot(LIGHT, VIEW) - dot(NORMAL, LIGHT) * dot(NORMAL, VIEW);
    float steepest = across < 0.0 ? 1.0 : max(dot(NORMAL, LIGHT), dot(NORMAL, VIEW));
    vec3 level = 1.0 + alpha * (0.17 * ALBEDO / (alpha + 0.13) - 0.5 / (alpha + 0.33));
    return (level + 0.45 * alpha / (alpha + 0.09) * across / steepest) * n_dot_l / PI;
}

// Godot's own lighting, for the current light.
void shade() {
    vec3 arriving = LIGHT_COLOR * ATTENUATION;
    vec3 halfway = normalize(LIGHT + VIEW);
    float n_dot_l = clamp(dot(NORMAL, LIGHT), 0.0, 1.0);
    float n_dot_v = max(dot(NORMAL, VIEW), 1e-4);
    if (!WRITES_METALLIC || METALLIC < 1.0) {
        vec3 diffuse = MODE_diffuse_lambert_wrap ? arriving * wrapped_lambert(dot(NORMAL, LIGHT))
            : MODE_diffuse_oren_nayar ? arriving * oren_nayar(n_dot_l)
            : MODE_diffuse_toon ? arriving * toon_diffuse()
            : MODE_diffuse_burley ? arriving * burley(halfway, n_dot_l, n_dot_v)
            : arriving * n_dot_l / PI;
        if (USES_BACKLIGHT) {
            diffuse = mix(diffuse, arriving / PI, BACKLIGHT);
        }
        DIFFUSE_LIGHT += GODOT_4 ? diffuse : diffuse * ALBEDO;
    }
    if (USES_RIM || USES_RIM_TINT) {
        float rim = RIM * pow(max(1.0 - n_dot_v, 1e-4), max(16.0 * (1.0 - ROUGHNESS), 0.0));
        DIFFUSE_LIGHT += arriving * rim * mix(vec3(1.0), ALBEDO, RIM_TINT);
    }
    if (!WRITES_ROUGHNESS || ROUGHNESS > 0.0) {
        if (MODE_specular_blinn || MODE_specular_phong) {
            float highlight = MODE_specular_blinn
                ? power_highlight(dot(NORMAL, halfway), 2.0)
                : power_highlight(dot(normalize(reflect(-LIGHT, NORMAL)), VIEW), 1.0);
            SPECULAR_LIGHT += arriving * SPECULAR_AMOUNT * highlight * ALBEDO * SPECULAR;
        } else if (MODE_specular_toon) {
            DIFFUSE_LIGHT += arriving * SPECULAR_AMOUNT * toon_highlight();
        } else if (!MODE_specular_disabled) {
            SPECULAR_LIGHT += arriving * SPECULAR_AMOUNT * ggx_highlight(halfway, n_dot_l, n_dot_v);
        }
    }
    if (USES_CLEARCOAT && (GODOT_4 || ROUGHNESS > 0.0)) {
        SPECULAR_LIGHT += arriving * SPECULAR_AMOUNT * clearcoat_highlight(halfway, n_dot_l, n_dot_v);
    }
    if (MODE_shadow_to_opacity) {
        ALPHA = min(ALPHA, max(1.0 - (GODOT_4 ? ATTENUATION : length(vec3(ATTENUATION))), 0.0));
    }
}

void light_vertex() {
    vertex_diffuse = vec3(0.0);
    vertex_specular = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        float share = select_light(i, VERTEX);
        vec3 arriving = LIGHT_COLOR * share;
        float cosine = dot(view_normal, LIGHT);
        float n_dot_l = max(cosine, 0.0);
        vertex_diffuse += MODE_diffuse_lambert_wrap
            ? arriving * wrapped_lambert(GODOT_4 ? n_dot_l : cosine)
            : arriving * n_dot_l / PI;
        if (!MODE_specular_disabled && (GODOT_4 || ROUGHNESS > 0.0)) {
            vec3 halfway = normalize(LIGHT - normalize(VERTEX));
            float highlight = power_highlight(dot(view_normal, halfway), 2.0);
            vertex_specular += GODOT_4 ? arriving * highlight * n_dot_l : arriving * highlight;
        }
    }
}

// How much of a highlight that was lit at the vertices the surface reflects here.
vec3 vertex_highlight_tint() {
    vec3 f0 = reflectance();
    if (GODOT_4) {
        return f0;
    } else if (MODE_diffuse_toon) {
        return 2.0 * SPECULAR * METALLIC * ALBEDO;
    } else {
        // Karis's fit to the reflectance of an environment.
        float n_dot_v = clamp(dot(NORMAL, VIEW), 0.0, 1.0);
        vec3 fresnel = mix(f0, max(vec3(1.0 - ROUGHNESS), f0), schlick(n_dot_v));
        vec4 fit = ROUGHNESS * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
        float grazing = 1.04 * (min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y);
        return (fit.z - grazing) * fresnel + fit.w + grazing;
    }
}

// The colour of the surface under the host's lights.
vec3 lit_color() {
    if (MODE_vertex_lighting) {
        DIFFUSE_LIGHT = GODOT_4 ? vertex_diffuse : vertex_diffuse * ALBEDO;
        SPECULAR_LIGHT = vertex_specular * vertex_highlight_tint();
    } else {
        for (int i = 0; i < light_count; i++) {
            if (HAS_light && !GODOT_4) {
                ATTENUATION_RGB = vec3(select_light(i, VERTEX));
            } else {
                ATTENUATION = select_light(i, WRITES_LIGHT_VERTEX ? LIGHT_VERTEX : VERTEX);
            }
            if (HAS_light) {
                light();
            } else {
                shade();
            }
        }
    }
    if (USES_AO) {
        DIFFUSE_LIGHT *= mix(1.0, AO, AO_LIGHT_AFFECT);
        SPECULAR_LIGHT *= mix(1.0, AO, AO_LIGHT_AFFECT);
    }
    vec3 ambient = MODE_ambient_light_disabled ? vec3(0.0)
        : USES_IRRADIANCE ? mix(ambient_light, IRRADIANCE.rgb, IRRADIANCE.a)
        : ambient_light;
    if (MODE_shadow_to_opacity) {
        ALPHA = min(ALPHA, min(length(GODOT_4 ? ambient * ALBEDO * AO : ambient), 1.0));
    }
    if (USES_AO) {
        ambient *= AO;
    }
    vec3 diffuse = GODOT_4 ? (ambient + DIFFUSE_LIGHT) * ALBEDO : ambient * ALBEDO + DIFFUSE_LIGHT;
    return EMISSION + (1.0 - METALLIC) * diffuse + SPECULAR_LIGHT;
}
