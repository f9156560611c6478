//! The steps of a frame.

use serde::{Deserialize, Serialize};

use crate::{BufferId, Draw, Inputs, ProgramId, TextureId, Transfer};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    Render(Render),
    Dispatch(Dispatch),
    /// Between surfaces of one size and format, or from `Depth32Float` to `R32Float`, which
    /// unlike depth can be filtered.
    Copy {
        from: Surface,
        to: Surface,
    },
    /// Adds a picture to the [`Output`](crate::Output). Depth is read through a copy.
    ReadPicture {
        from: Surface,
        transfer: Transfer,
    },
    /// Adds a buffer's bytes to the [`Output`](crate::Output).
    ReadBuffer(BufferId),
}

/// One level of one layer or cube face of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surface {
    pub texture: TextureId,
    pub level: u32,
    pub layer: u32,
}

impl From<TextureId> for Surface {
    fn from(texture: TextureId) -> Self {
        Self { texture, level: 0, layer: 0 }
    }
}

/// Draws into targets of one size. A draw may not sample a texture that is one of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Render {
    pub label: String,
    /// By output location.
    pub colors: Vec<ColorTarget>,
    pub depth: Option<DepthTarget>,
    pub draws: Vec<Draw>,
}

impl Render {
    pub fn surfaces(&self) -> impl Iterator<Item = Surface> {
        let depth = self.depth.map(|depth| depth.surface);
        self.colors.iter().map(|color| color.surface).chain(depth)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ColorTarget {
    pub surface: Surface,
    /// `None` keeps what is there.
    pub clear: Option<[f32; 4]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DepthTarget {
    pub surface: Surface,
    /// A depth in 0..1, which also clears any stencil to 0. `None` keeps what is there.
    pub clear: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dispatch {
    pub program: ProgramId,
    pub inputs: Inputs,
    pub groups: [u32; 3],
}
