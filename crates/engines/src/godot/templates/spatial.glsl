vec3 CAMERA_POSITION_WORLD;
uniform uint CAMERA_VISIBLE_LAYERS = 0xFFFFFu;
mat4 MODELVIEW_MATRIX;
uniform mat4 inverse_model_view;
uniform mat3 normal_matrix;
uniform mat3 MODEL_NORMAL_MATRIX;

uniform sampler2D DEPTH_TEXTURE;

attribute vec3 in_position;
attribute vec3 in_normal;
attribute vec4 in_tangent;
attribute vec2 in_uv;
attribute vec2 in_uv2;
attribute vec4 in_color;
attribute uvec4 BONE_INDICES;
attribute vec4 BONE_WEIGHTS;
attribute vec4 CUSTOM0;
attribute vec4 CUSTOM1;
attribute vec4 CUSTOM2;
attribute vec4 CUSTOM3;

varying vec3 VERTEX;
varying vec3 view_normal;
varying vec3 view_tangent;
varying vec3 view_binormal;
varying vec2 UV;
varying vec2 UV2;
varying vec4 COLOR;

// Godot 4's clip space has y down, and depth from 1 at the near plane to 0 at the far plane.
const mat4 TO_GODOT_CLIP = mat4(
    vec4(1.0, 0.0, 0.0, 0.0),
    vec4(0.0, -1.0, 0.0, 0.0),
    vec4(0.0, 0.0, -0.5, 0.0),
    vec4(0.0, 0.0, 0.5, 1.0));
// From Godot 4's clip space (y down, depth reversed) to OpenGL's.
const mat4 FROM_GODOT_CLIP = mat4(
    vec4(1.0, 0.0, 0.0, 0.0),
    vec4(0.0, -1.0, 0.0, 0.0),
    vec4(0.0, 0.0, -2.0, 0.0),
    vec4(0.0, 0.0, 1.0, 1.0));

const bool OUTPUT_IS_SRGB = false;
const bool IN_SHADOW_PASS = false;
const float CLIP_SPACE_FAR = 0.0;
const float EXPOSURE = 1.0;
const int VIEW_INDEX = 0;
const int VIEW_MONO_LEFT = 0;
const int VIEW_RIGHT = 1;
const vec3 EYE_OFFSET = vec3(0.0);

mat4 PROJECTION_MATRIX = GODOT_4 ? TO_GODOT_CLIP * projection : projection;
mat4 INV_PROJECTION_MATRIX = GODOT_4 ? inverse_projection * FROM_GODOT_CLIP : inverse_projection;
mat4 MAIN_CAM_INV_VIEW_MATRIX = INV_VIEW_MATRIX;
mat3 MODELVIEW_NORMAL_MATRIX = mat3(VIEW_MATRIX) * MODEL_NORMAL_MATRIX;
vec3 CAMERA_DIRECTION_WORLD = GODOT_4 ? INV_VIEW_MATRIX[2].xyz : VIEW_MATRIX[3].xyz;
vec3 NODE_POSITION_WORLD = MODEL_MATRIX[3].xyz;
vec3 NODE_POSITION_VIEW = (VIEW_MATRIX * MODEL_MATRIX[3]).xyz;

vec4 POSITION = vec4(1.0);
float POINT_SIZE = 1.0;
float Z_CLIP_SCALE = 1.0;
vec3 NORMAL;
vec3 TANGENT;
vec3 BINORMAL;

vec4 FRAGCOORD = GODOT_4 ? vec4(gl_FragCoord.xy, 1.0 - gl_FragCoord.z, gl_FragCoord.w) : gl_FragCoord;
bool FRONT_FACING = gl_FrontFacing;
const vec2 POINT_COORD = vec2(0.5);
vec3 VIEW = -normalize(VERTEX);
vec3 LIGHT_VERTEX = VERTEX;
float DEPTH = FRAGCOORD.z;

vec3 ALBEDO = vec3(1.0);
float ALPHA = 1.0;
float ROUGHNESS = 1.0;
float METALLIC = 0.0;
float SPECULAR = 0.5;
vec3 EMISSION = vec3(0.0);
vec3 NORMAL_MAP = vec3(0.5);
float NORMAL_MAP_DEPTH = 1.0;
vec3 BENT_NORMAL_MAP = vec3(0.5);
float RIM = 0.0;
float RIM_TINT = 0.0;
float CLEARCOAT = 0.0;
float CLEARCOAT_ROUGHNESS = 0.0;
float CLEARCOAT_GLOSS = 0.0;
float ANISOTROPY = 0.0;
vec2 ANISOTROPY_FLOW = vec2(1.0, 0.0);
vec3 BACKLIGHT = vec3(0.0);
float AO = 1.0;
float AO_LIGHT_AFFECT = 0.0;
float SSS_STRENGTH = 0.0;
vec4 SSS_TRANSMITTANCE_COLOR = vec4(0.0, 0.0, 0.0, 1.0);
float SSS_TRANSMITTANCE_DEPTH = 0.0;
float SSS_TRANSMITTANCE_BOOST = 0.0;
vec4 RADIANCE = vec4(0.0);
vec4 IRRADIANCE = vec4(0.0);
vec4 FOG = vec4(0.0, 0.0, 0.0, 1.0);
float PREMUL_ALPHA_FACTOR = 1.0;
float ALPHA_SCISSOR_THRESHOLD = GODOT_4 ? 1.0 : 0.5;
float ALPHA_HASH_SCALE = 1.0;
float ALPHA_ANTIALIASING_EDGE = 0.0;
vec2 ALPHA_TEXTURE_COORDINATE = vec2(0.0);
