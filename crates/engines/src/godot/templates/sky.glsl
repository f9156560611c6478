vec3 CAMERA_POSITION_WORLD;
uniform int light_count;
uniform vec4 light_direction[4]; // towards the light in world space, angular size
uniform vec4 light_color[4]; // linear colour, energy

uniform samplerCube RADIANCE;
uniform sampler2D half_res_sky;
uniform sampler2D quarter_res_sky;

varying vec2 corner;

const bool AT_CUBEMAP_PASS = false;
const bool AT_HALF_RES_PASS = PASS_half_res;
const bool AT_QUARTER_RES_PASS = PASS_quarter_res;

bool LIGHT0_ENABLED = light_count > 0;
vec3 LIGHT0_DIRECTION = light_direction[0].xyz;
float LIGHT0_SIZE = light_direction[0].w;
vec3 LIGHT0_COLOR = light_color[0].rgb;
float LIGHT0_ENERGY = light_color[0].a;
bool LIGHT1_ENABLED = light_count > 1;
vec3 LIGHT1_DIRECTION = light_direction[1].xyz;
float LIGHT1_SIZE = light_direction[1].w;
vec3 LIGHT1_COLOR = light_color[1].rgb;
float LIGHT1_ENERGY = light_color[1].a;
bool LIGHT2_ENABLED = light_count > 2;
vec3 LIGHT2_DIRECTION = light_direction[2].xyz;
float LIGHT2_SIZE = light_direction[2].w;
vec3 LIGHT2_COLOR = light_color[2].rgb;
float LIGHT2_ENERGY = light_color[2].a;
bool LIGHT3_ENABLED = light_count > 3;
vec3 LIGHT3_DIRECTION = light_direction[3].xyz;
float LIGHT3_SIZE = light_direction[3].w;
vec3 LIGHT3_COLOR = light_color[3].rgb;
float LIGHT3_ENERGY = light_color[3].a;

// Longitude and colatitude from 0 to 1, by the rough formulas whose errors Godot's skies show.
vec2 panorama(vec3 direction) {
    vec2 ground = abs(direction.xz);
    float ratio = min(ground.x, ground.y) / max(ground.x, ground.y);
    float turn = ratio * (1.0 + ratio * ratio * (0.0872929 * ratio * ratio - 0.301895)) / TAU;
    turn = ground.x > ground.y ? 0.25 - turn : turn;
    turn = direction.z > 0.0 ? 0.5 - turn : turn;
    float height = abs(direction.y);
    float tilt = (0.5 - 0.156583 / PI * height) * sqrt(max(1.0 - height, 0.0));
    return vec2(direction.x < 0.0 ? 1.0 - turn : turn, direction.y < 0.0 ? 1.0 - tilt : tilt);
}

vec3 EYEDIR = normalize(mat3(INV_VIEW_MATRIX) * (inverse_projection * vec4(corner, -1.0, 1.0)).xyz);
vec2 SKY_COORDS = panorama(EYEDIR);
vec2 SKY_UV = 0.5 + vec2(0.5, -0.5) * corner;
vec4 FRAGCOORD = vec4(gl_FragCoord.xy, 0.0, 1.0);
vec4 HALF_RES_COLOR = MODE_use_half_res_pass && !PASS_half_res && !PASS_quarter_res
    ? textureLod(half_res_sky, SKY_UV, 0.0)
    : vec4(1.0);
vec4 QUARTER_RES_COLOR = MODE_use_quarter_res_pass && !PASS_quarter_res
    ? textureLod(quarter_res_sky, SKY_UV, 0.0)
    : vec4(1.0);
vec3 COLOR = vec3(0.0);
float ALPHA = 1.0;
vec4 FOG = vec4(0.0);

// Three vertices, without attributes, cover the target at the far plane.
void vertex_main() {
    corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}

void fragment_main() {
    if (HAS_sky) {
        sky();
    }
    if (USES_FOG && !MODE_disable_fog) {
        COLOR = mix(COLOR, FOG.rgb, max(FOG.a, 0.0));
    }
    if (MODE_use_debanding) {
        // Jimenez's interleaved gradient noise.
        float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
        COLOR += (2.0 * noise - 1.0) * vec3(1.0, -1.0, 1.0) / 255.0;
    }
    frag_color = vec4(COLOR, PASS_half_res || PASS_quarter_res ? ALPHA : 1.0);
}
