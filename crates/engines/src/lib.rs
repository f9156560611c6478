//! What Godot, OGRE, Goknar, Shadertoy and OpenGL wrap round a shader.
