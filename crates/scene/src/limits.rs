//! The largest inputs that a scene may have.

/// A side of the picture, or of a texture, in pixels.
pub const MAX_SIDE: u32 = 8192;
/// The texels of a texture's first level, over all its layers.
pub const MAX_TEXELS: u64 = MAX_SIDE as u64 * MAX_SIDE as u64;
/// A picture or mesh file.
pub const MAX_ASSET_BYTES: u64 = 256 << 20;
/// The vertices of a mesh, and also its indices.
pub const MAX_VERTICES: usize = 8 << 20;
/// A uniform or storage buffer.
pub const MAX_BUFFER_BYTES: usize = 128 << 20;
pub const MAX_OBJECTS: usize = 4096;
pub const MAX_LIGHTS: usize = 256;
pub const MAX_INSTANCES: u32 = 1 << 20;
