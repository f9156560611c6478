//! Draws a frame with raw OpenGL.
