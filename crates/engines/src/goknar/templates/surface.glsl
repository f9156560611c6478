layout(location = 0) attribute vec4 color;
layout(location = 1) attribute vec3 position;
layout(location = 2) attribute vec3 normal;
layout(location = 3) attribute vec2 uv;
layout(location = 4) attribute ivec4 boneIDs;
layout(location = 5) attribute vec4 weights;

// Vectors are rows: a matrix stands to the right of what it transforms.
uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform mat4 bones[BONE_COUNT];
uniform vec3 viewPosition;
uniform float elapsedTime;
uniform float deltaTime;

uniform vec4 baseColor;
uniform vec3 emmisiveColor;
uniform vec3 specular;
uniform float phongExponent;
uniform float translucency;
uniform float metallic;
uniform float roughness;
uniform float ambientOcclusion;

varying mat4 finalModelMatrix;
varying vec4 fragmentPositionWorldSpace;
varying vec4 fragmentPositionScreenSpace;
varying vec3 vertexNormal;
varying vec4 vertexColor;
varying vec2 textureUV;

vec3 modifiedPosition;
mat4 boneTransformationMatrix;
vec4 finalBaseColor;
vec3 finalEmmisiveColor;
vec3 shadingNormal;

void placeVertex() {
    fragmentPositionWorldSpace = vec4(modifiedPosition, 1.0) * finalModelMatrix;
    fragmentPositionScreenSpace = fragmentPositionWorldSpace * viewProjectionMatrix;
}

mat3 normalMatrix() {
    return transpose(inverse(mat3(finalModelMatrix)));
}

void shapeVertex() {
    if (SKINNED) {
        boneTransformationMatrix = weights.x * bones[boneIDs.x] + weights.y * bones[boneIDs.y]
            + weights.z * bones[boneIDs.z] + weights.w * bones[boneIDs.w];
    }
    finalModelMatrix = SKINNED ? boneTransformationMatrix * modelMatrix : modelMatrix;
    modifiedPosition = position;
    vertexColor = color;
    if (!SETS_OFFSET) placeVertex();
    if (!SETS_UV) textureUV = vec2(uv.x, 1.0 - uv.y);
    if (HAS_VERTEX_SLOTS) vertexSlots();
    if (!SETS_VERTEX_NORMAL) vertexNormal = normalize(normal * normalMatrix());
}

// The world-space normal that a tangent-space texel stands for. Green points up the picture.
vec3 mappedNormal(vec3 texel) {
    vec3 n = normalize(vertexNormal);
    vec3 acrossX = cross(n, dFdx(fragmentPositionWorldSpace.xyz));
    vec3 acrossY = cross(dFdy(fragmentPositionWorldSpace.xyz), n);
    vec2 uvX = dFdx(textureUV);
    vec2 uvY = dFdy(textureUV);
    vec3 right = acrossY * uvX.x + acrossX * uvY.x;
    vec3 down = acrossY * uvX.y + acrossX * uvY.y;
    float scale = inversesqrt(max(max(dot(right, right), dot(down, down)), 1e-30));
    float side = sign(dot(acrossY, dFdx(fragmentPositionWorldSpace.xyz)));
    vec3 tilt = texel * 2.0 - 1.0;
    return (right * tilt.x - down * tilt.y) * scale * side + n * tilt.z;
}

void paintFragment() {
    if (!SETS_BASE_COLOR) finalBaseColor = baseColor;
    if (!SETS_EMISSION) finalEmmisiveColor = emmisiveColor;
    if (!SETS_FRAGMENT_NORMAL) shadingNormal = vertexNormal;
    if (HAS_FRAGMENT_SLOTS) fragmentSlots();
    if (MASKED && finalBaseColor.a < 0.5) discard;
}
