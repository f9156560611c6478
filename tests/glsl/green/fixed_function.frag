#version 120
// The fixed-function variables hold the mesh and OpenGL's initial state, and colours are clamped.
varying vec3 lit;

void main() {
    bool ok = distance(gl_Color, vec4(0.0, 1.0, 0.5, 1.0)) < 1e-2 && distance(lit, vec3(1.0)) < 1e-2;
    ok = ok && abs(gl_TexCoord[1].s - gl_FragCoord.x / 8.0) < 1e-2 && gl_FrontMaterial.diffuse.r == 0.8;
    gl_FragData[0] = ok ? vec4(0.0, 1.0, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
