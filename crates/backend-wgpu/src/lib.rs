//! Draws a frame with wgpu.
