
uniform int directionalCount;
uniform vec3 directionalIntensity[DIRECTIONAL_LIMIT];
uniform vec3 directionalDirection[DIRECTIONAL_LIMIT];
uniform vec2 directionalShadow[DIRECTIONAL_LIMIT];
uniform mat4 directionalShadowMatrix[DIRECTIONAL_LIMIT];

uniform int pointCount;
uniform vec3 pointIntensity[POINT_LIMIT];
uniform vec4 pointPosition[POINT_LIMIT];
uniform vec2 pointShadow[POINT_LIMIT];

uniform int spotCount;
uniform vec3 spotIntensity[SPOT_LIMIT];
uniform vec3 spotPosition[SPOT_LIMIT];
uniform vec3 spotDirection[SPOT_LIMIT];
uniform vec2 spotCone[SPOT_LIMIT];
uniform vec2 spotShadow[SPOT_LIMIT];
uniform mat4 spotShadowMatrix[SPOT_LIMIT];

uniform sampler2DArrayShadow shadowMaps;

// All that lighting needs. The geometry buffer holds the same, so both paths shade alike.
struct Surface {
    vec3 position;
    vec3 normal;
    vec4 base;
    vec3 emission;
    vec3 specular;
    float exponent;
    float translucency;
};

// An offset from a point light as one cube face sees it: two coordinates across, then the distance ahead.
vec3 onFace(vec3 offset, int face) {
    vec3 turned = face < 2 ? offset.yzx : face < 4 ? offset.zxy : offset;
    return vec3(turned.xy, face % 2 == 0 ? turned.z : -turned.z);
}

// The share of a directional or spot light that is left. `shadow` is a layer and a shadow intensity.
float projectedShadow(vec3 world, mat4 toLight, vec2 shadow, float bias) {
    if (shadow.x < 0.0) return 1.0;
    vec4 clip = vec4(world, 1.0) * toLight;
    vec3 onMap = clip.xyz / clip.w * 0.5 + 0.5;
    if (min(onMap.x, onMap.y) < 0.0 || max(onMap.x, onMap.y) > 1.0) return 1.0;
    float lit = texture(shadowMaps, vec4(onMap.xy, shadow.x, min(onMap.z - bias, 1.0)));
    return clamp(lit + shadow.y, 0.0, 1.0);
}

// 1 where a point light reaches, 0 in its shadow.
float pointVisibility(Surface surface, vec4 light, float firstLayer) {
    if (firstLayer < 0.0) return 1.0;
    vec3 offset = surface.position + 0.025 * surface.normal - light.xyz;
    vec3 size = abs(offset);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    int face = 2 * axis + int(offset[axis] < 0.0);
    vec3 seen = onFace(offset, face);
    vec2 onMap = seen.xy / seen.z * 0.5 + 0.5;
    return texture(shadowMaps, vec4(onMap, firstLayer + float(face), length(offset) / light.w));
}

vec3 highlight(Surface surface, vec3 toLight) {
    vec3 halfway = (toLight + normalize(viewPosition - surface.position)) * 0.5;
    return surface.specular * pow(max(0.0, dot(surface.normal, halfway)), surface.exponent);
}

// Light from behind shows only through a translucent surface.
float transmitted(Surface surface, float facing) {
    return facing < 0.0 ? max(surface.translucency, 0.0) : 1.0;
}

float localDiffuse(Surface surface, float facing) {
    return facing < 0.0 ? clamp(surface.translucency - facing, 0.0, 1.0) : facing;
}

vec3 directionalLight(Surface surface, int i) {
    vec3 toLight = -normalize(directionalDirection[i]);
    float facing = dot(surface.normal, toLight);
    float diffuse = facing;
    if (surface.translucency > 0.0) diffuse = clamp(abs(facing) * (1.0 + surface.translucency), 0.0, 1.0);
    float unshadowed = projectedShadow(surface.position, directionalShadowMatrix[i], directionalShadow[i], 0.001);
    vec3 arriving = directionalIntensity[i] * transmitted(surface, facing) * unshadowed;
    return arriving * diffuse * (1.0 + highlight(surface, toLight));
}

vec3 pointLight(Surface surface, int i) {
    vec3 offset = pointPosition[i].xyz - surface.position;
    if (length(offset) > pointPosition[i].w) return vec3(0.0);
    vec3 toLight = normalize(offset);
    float facing = dot(surface.normal, toLight);
    vec3 arriving = pointIntensity[i] / dot(offset, offset) * transmitted(surface, facing);
    vec3 lit = arriving * localDiffuse(surface, facing) * (1.0 + highlight(surface, toLight));
    return mix(vec3(pointShadow[i].y), lit, pointVisibility(surface, pointPosition[i], pointShadow[i].x));
}

vec3 spotLight(Surface surface, int i) {
    vec3 offset = spotPosition[i] - surface.position;
    vec3 toLight = normalize(offset);
    float facing = dot(surface.normal, toLight);
    vec2 edges = cos(spotCone[i]);
    float inside = (abs(dot(toLight, spotDirection[i])) - edges.x) / max(edges.y - edges.x, 1e-7);
    float cone = pow(clamp(inside, 0.0, 1.0), 4.0);
    float unshadowed = projectedShadow(surface.position, spotShadowMatrix[i], spotShadow[i], 0.000005);
    vec3 arriving = spotIntensity[i] / dot(offset, offset) * transmitted(surface, facing) * cone * unshadowed;
    return arriving * (localDiffuse(surface, facing) + highlight(surface, toLight));
}

vec4 shade(Surface surface) {
    vec3 light = surface.emission;
    for (int i = 0; i < directionalCount; i++) light += directionalLight(surface, i);
    for (int i = 0; i < pointCount; i++) light += pointLight(surface, i);
    for (int i = 0; i < spotCount; i++) light += spotLight(surface, i);
    return vec4(light * surface.base.rgb, surface.base.a);
}
