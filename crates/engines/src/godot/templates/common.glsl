const float PI = 3.14159265359;
const float TAU = 6.28318530718;
const float E = 2.71828182846;

uniform float TIME;
uniform vec2 VIEWPORT_SIZE;
uniform mat4 VIEW_MATRIX;
uniform mat4 INV_VIEW_MATRIX;
uniform mat4 projection;
uniform mat4 inverse_projection;
mat4 MODEL_MATRIX;
uniform vec4 INSTANCE_CUSTOM;

uniform sampler2D SCREEN_TEXTURE;

int VERTEX_ID = gl_VertexID;
int INSTANCE_ID = gl_InstanceID;
vec2 SCREEN_UV = gl_FragCoord.xy / VIEWPORT_SIZE;

layout(location = 0) out vec4 frag_color;
