
layout(location = 0) out vec4 fragmentColor;

void meshVertex() {
    shapeVertex();
    gl_Position = fragmentPositionScreenSpace;
}

void forwardFragment() {
    paintFragment();
    Surface surface = Surface(fragmentPositionWorldSpace.xyz, shadingNormal, finalBaseColor,
        finalEmmisiveColor, specular, phongExponent, translucency);
    fragmentColor = shade(surface);
}

layout(location = 0) out vec4 storedBase;
layout(location = 1) out vec4 storedNormal;
layout(location = 2) out vec4 storedSpecular;
layout(location = 3) out vec4 storedEmission;

void geometryFragment() {
    paintFragment();
    storedBase = finalBaseColor;
    storedNormal = vec4(shadingNormal, phongExponent);
    storedSpecular = vec4(specular, translucency);
    storedEmission = vec4(finalEmmisiveColor, 1.0);
}

uniform mat4 inverseViewProjectionMatrix;
uniform sampler2D surfaceBase;
uniform sampler2D surfaceNormal;
uniform sampler2D surfaceSpecular;
uniform sampler2D surfaceEmission;
uniform sampler2D surfaceDepth;
varying vec2 screenUV;

// One triangle that covers the screen.
void screenVertex() {
    screenUV = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
    gl_Position = vec4(screenUV * 2.0 - 1.0, 0.0, 1.0);
}

void lightingFragment() {
    float depth = textureLod(surfaceDepth, screenUV, 0.0).r;
    if (depth == 1.0) discard;
    vec4 world = vec4(vec3(screenUV, depth) * 2.0 - 1.0, 1.0) * inverseViewProjectionMatrix;
    vec4 base = textureLod(surfaceBase, screenUV, 0.0);
    vec4 facing = textureLod(surfaceNormal, screenUV, 0.0);
    vec4 gloss = textureLod(surfaceSpecular, screenUV, 0.0);
    vec3 emission = textureLod(surfaceEmission, screenUV, 0.0).rgb;
    fragmentColor = shade(Surface(world.xyz / world.w, facing.xyz, base, emission, gloss.rgb, facing.w, gloss.a));
}

void shadowFragment() {
    if (MASKED) paintFragment();
}

uniform vec4 shadowLight;
uniform int shadowFace;

void pointShadowVertex() {
    shapeVertex();
    vec3 seen = onFace(fragmentPositionWorldSpace.xyz - shadowLight.xyz, shadowFace);
    // A quarter turn wide, from 0.01 ahead to infinity.
    gl_Position = vec4(seen.xy, seen.z - 0.02, seen.z);
}

void pointShadowFragment() {
    if (MASKED) paintFragment();
    gl_FragDepth = min(distance(fragmentPositionWorldSpace.xyz, shadowLight.xyz) / shadowLight.w, 1.0);
}
