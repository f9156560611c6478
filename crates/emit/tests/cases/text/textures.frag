#version 450
// Each way to read a texture.
uniform sampler2D picture;
uniform sampler1D ramp;
uniform sampler2DRect screen;
uniform sampler2DArray layers;
uniform sampler2DShadow shadow;
uniform samplerCube sky;
uniform usampler2D tiles;
in vec4 at;
out vec4 color;

vec4 blurred(sampler2D source, vec2 uv) {
    return texture(source, uv, 2.0) + textureOffset(source, uv, ivec2(1, -1));
}

void main() {
    color = blurred(picture, at.xy) + textureProj(picture, at * 2.0) + textureLod(sky, at.xyz, 1.0);
    color += textureGrad(picture, at.xy, dFdx(at.xy), dFdy(at.xy)) + textureGather(picture, at.xy, 1);
    color += texelFetchOffset(picture, textureSize(picture, 0) / 2, 0, ivec2(1));
    color += texture(ramp, at.x) + texture(screen, at.xy) + texelFetch(screen, ivec2(at.zw));
    color += texture(layers, vec3(at.xy, textureSize(layers, 0).z - 1)) + texture(layers, at.xyz);
    if (at.w > 0.0) color *= textureProj(shadow, at);
    color += vec4(texture(tiles, at.xy));
}
