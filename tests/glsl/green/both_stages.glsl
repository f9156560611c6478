// One file may hold both stages.
#if defined(VERTEX)
attribute vec4 VertexCoord;
varying float level;
void main() {
    level = 1.0;
    gl_Position = VertexCoord;
}
#elif defined(FRAGMENT)
varying float level;
void main() {
    gl_FragColor = vec4(0.0, level, 0.0, 1.0);
}
#endif
