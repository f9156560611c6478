//! GLSL and Shadertoy, against the driver's reading of the original.
