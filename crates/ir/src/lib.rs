//! The effect that shaderport translates every shader into, and its manifest.
