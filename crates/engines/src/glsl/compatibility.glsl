#version 460

attribute vec4 gl_Vertex;
attribute vec3 gl_Normal;
attribute vec4 gl_Color;
attribute vec4 gl_SecondaryColor;
attribute float gl_FogCoord;
attribute vec4 gl_MultiTexCoord0;
attribute vec4 gl_MultiTexCoord1;
attribute vec4 gl_MultiTexCoord2;
attribute vec4 gl_MultiTexCoord3;
attribute vec4 gl_MultiTexCoord4;
attribute vec4 gl_MultiTexCoord5;
attribute vec4 gl_MultiTexCoord6;
attribute vec4 gl_MultiTexCoord7;

varying vec4 gl_FrontColor;
varying vec4 gl_FrontSecondaryColor;
varying float gl_FogFragCoord;
varying vec4 gl_TexCoord[];

vec4 gl_BackColor;
vec4 gl_BackSecondaryColor;
vec4 gl_ClipVertex;

uniform mat4 gl_ModelViewMatrix;
uniform mat4 gl_ModelViewMatrixInverse;
uniform mat4 gl_ModelViewMatrixTranspose;
uniform mat4 gl_ModelViewMatrixInverseTranspose;
uniform mat4 gl_ProjectionMatrix;
uniform mat4 gl_ProjectionMatrixInverse;
uniform mat4 gl_ProjectionMatrixTranspose;
uniform mat4 gl_ProjectionMatrixInverseTranspose;
uniform mat4 gl_ModelViewProjectionMatrix;
uniform mat4 gl_ModelViewProjectionMatrixInverse;
uniform mat4 gl_ModelViewProjectionMatrixTranspose;
uniform mat4 gl_ModelViewProjectionMatrixInverseTranspose;
uniform mat3 gl_NormalMatrix;
uniform float gl_NormalScale = 1.0;

#define EIGHT(first, rest) first, rest, rest, rest, rest, rest, rest, rest
#define IDENTITIES mat4[8](EIGHT(mat4(1.0), mat4(1.0)))
#define GREY(value) vec4(value, value, value, 1.0)

uniform mat4 gl_TextureMatrix[8] = IDENTITIES;
uniform mat4 gl_TextureMatrixInverse[8] = IDENTITIES;
uniform mat4 gl_TextureMatrixTranspose[8] = IDENTITIES;
uniform mat4 gl_TextureMatrixInverseTranspose[8] = IDENTITIES;
uniform vec4 gl_TextureEnvColor[8];
uniform vec4 gl_ClipPlane[8];

struct gl_DepthRangeParameters {
    float near;
    float far;
    float diff;
};
uniform gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);

struct gl_MaterialParameters {
    vec4 emission;
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
    float shininess;
};
#define MATERIAL gl_MaterialParameters(GREY(0.0), GREY(0.2), GREY(0.8), GREY(0.0), 0.0)
uniform gl_MaterialParameters gl_FrontMaterial = MATERIAL;
uniform gl_MaterialParameters gl_BackMaterial = MATERIAL;

struct gl_LightSourceParameters {
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
    vec4 position;
    vec4 halfVector;
    vec3 spotDirection;
    float spotExponent;
    float spotCutoff;
    float spotCosCutoff;
    float constantAttenuation;
    float linearAttenuation;
    float quadraticAttenuation;
};
#define LIGHT(power) gl_LightSourceParameters(GREY(0.0), GREY(power), GREY(power), \
    vec4(0.0, 0.0, 1.0, 0.0), vec4(0.0, 0.0, 1.0, 1.0), vec3(0.0, 0.0, -1.0), \
    0.0, 180.0, -1.0, 1.0, 0.0, 0.0)
uniform gl_LightSourceParameters gl_LightSource[8] =
    gl_LightSourceParameters[8](EIGHT(LIGHT(1.0), LIGHT(0.0)));

struct gl_LightModelParameters {
    vec4 ambient;
};
uniform gl_LightModelParameters gl_LightModel = gl_LightModelParameters(GREY(0.2));

struct gl_LightModelProducts {
    vec4 sceneColor;
};
uniform gl_LightModelProducts gl_FrontLightModelProduct = gl_LightModelProducts(GREY(0.04));
uniform gl_LightModelProducts gl_BackLightModelProduct = gl_LightModelProducts(GREY(0.04));

struct gl_LightProducts {
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
};
#define PRODUCT(diffuse) gl_LightProducts(GREY(0.0), GREY(diffuse), GREY(0.0))
#define PRODUCTS gl_LightProducts[8](EIGHT(PRODUCT(0.8), PRODUCT(0.0)))
uniform gl_LightProducts gl_FrontLightProduct[8] = PRODUCTS;
uniform gl_LightProducts gl_BackLightProduct[8] = PRODUCTS;

struct gl_FogParameters {
    vec4 color;
    float density;
    float start;
    float end;
    float scale;
};
uniform gl_FogParameters gl_Fog = gl_FogParameters(vec4(0.0), 1.0, 0.0, 1.0, 1.0);

vec4 ftransform() {
    return gl_ModelViewProjectionMatrix * gl_Vertex;
}

void with_clamped_colors() {
    vertex();
    // OpenGL clamps vertex colours before it interpolates them.
    if (WRITES_COLOR) gl_FrontColor = clamp(gl_FrontColor, 0.0, 1.0);
    if (WRITES_SECONDARY_COLOR) gl_FrontSecondaryColor = clamp(gl_FrontSecondaryColor, 0.0, 1.0);
}
