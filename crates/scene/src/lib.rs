//! Builds a frame from a scene and translated effects.
