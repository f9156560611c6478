#version 120
varying vec3 lit;

void main() {
    gl_Position = ftransform();
    gl_TexCoord[1] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    gl_FrontColor = gl_Color * vec4(-1.0, 3.0, 0.5, 1.0);
    lit = gl_LightSource[0].diffuse.rgb * dot(gl_NormalMatrix * gl_Normal, gl_LightSource[0].position.xyz);
}
