mat4 MODELVIEW_MATRIX;
vec4 MODULATE;
uniform vec4 REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);

uniform sampler2D TEXTURE;
uniform sampler2D NORMAL_TEXTURE;
uniform sampler2D SPECULAR_SHININESS_TEXTURE;
uniform sampler2D distance_field;

attribute vec2 in_position;
attribute vec2 in_uv;
attribute vec4 in_color;
attribute vec4 CUSTOM0;
attribute vec4 CUSTOM1;

varying vec2 UV;
varying vec4 vertex_color;
varying vec2 pixel_position;

const mat4 EXTRA_MATRIX = mat4(1.0);
const vec2 POINT_COORD = vec2(0.0);
// Godot 4's clip space has y down.
const mat4 FLIP_Y = mat4(
    vec4(1.0, 0.0, 0.0, 0.0),
    vec4(0.0, -1.0, 0.0, 0.0),
    vec4(0.0, 0.0, 1.0, 0.0),
    vec4(0.0, 0.0, 0.0, 1.0));

mat4 SCREEN_MATRIX = GODOT_4 ? FLIP_Y * projection : projection;
vec2 TEXTURE_PIXEL_SIZE = 1.0 / vec2(textureSize(TEXTURE, 0));
vec2 SCREEN_PIXEL_SIZE = 1.0 / VIEWPORT_SIZE;
vec4 FRAGCOORD = GODOT_4 ? vec4(gl_FragCoord.xy, 0.0, 1.0) : gl_FragCoord;
vec4 SPECULAR_SHININESS = texture(SPECULAR_SHININESS_TEXTURE, UV);

vec2 VERTEX;
vec4 COLOR;
float POINT_SIZE = 1.0;
bool AT_LIGHT_PASS = false;
vec3 NORMAL = vec3(0.0, 0.0, 1.0);
vec3 NORMAL_MAP = vec3(0.0, 0.0, 1.0);
float NORMAL_MAP_DEPTH = 1.0;
vec3 LIGHT_VERTEX = vec3(pixel_position, 0.0);
vec2 SHADOW_VERTEX = pixel_position;

vec2 screen_uv_to_sdf(vec2 uv) {
    return uv * VIEWPORT_SIZE;
}

vec2 sdf_to_screen_uv(vec2 position) {
    return position / VIEWPORT_SIZE;
}

// The distance in pixels to the nearest occluder, negative inside one.
float texture_sdf(vec2 position) {
    return textureLod(distance_field, position / VIEWPORT_SIZE, 0.0).r;
}

vec2 texture_sdf_normal(vec2 position) {
    vec3 nudge = vec3(0.001 * VIEWPORT_SIZE, 0.0);
    return normalize(vec2(
        texture_sdf(position + nudge.xz) - texture_sdf(position - nudge.xz),
        texture_sdf(position + nudge.zy) - texture_sdf(position - nudge.zy)));
}

vec3 textured_normal() {
    vec2 slope = 2.0 * texture(NORMAL_TEXTURE, UV).xy - 1.0;
    return vec3(slope.x, -slope.y, sqrt(max(1.0 - dot(slope, slope), 0.0)));
}

// The normal that fragment() left, turned as the item is.
vec3 canvas_normal() {
    vec3 normal = USES_NORMAL_MAP
        ? mix(vec3(0.0, 0.0, 1.0), NORMAL_MAP * vec3(2.0, -2.0, 1.0) - vec3(1.0, -1.0, 0.0), NORMAL_MAP_DEPTH)
        : NORMAL;
    vec2 turned = normal.x * normalize(MODELVIEW_MATRIX[0].xy) + normal.y * normalize(MODELVIEW_MATRIX[1].xy);
    return GODOT_4 ? normalize(vec3(turned, normal.z)) : vec3(turned, normal.z);
}
