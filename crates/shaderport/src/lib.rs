//! Ports Godot, Cg, OGRE and GLSL shaders to WGSL, GLSL and SPIR-V, and shows that they draw the same.
