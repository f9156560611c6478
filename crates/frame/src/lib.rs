//! A frame as plain, serialisable data, and the trait of the backends that draw it.
//!
//! A [`Frame`] holds resources and an ordered list of [`Step`]s. Its shaders are native to the API
//! that draws them, and no backend alters them:
//!
//! | | clip space | window origin | first row of a render target | flat varyings |
//! |---|---|---|---|---|
//! | [`Api::Wgpu`] | y up, depth 0..1 | top left | top | first vertex |
//! | [`Api::OpenGl`] | y up, depth -1..1 | bottom left | bottom | last vertex |
//!
//! All else in a frame means the same on both: winding is as seen in the picture, a viewport is
//! measured from the top left, and a [`Picture`] comes back top row first.

mod backend;
mod draw;
mod picture;
mod resource;
mod state;
mod step;
mod validate;

pub use backend::{
    Adapter, AdapterChoice, Api, Backend, BackendError, BackendKind, Clock, Output, Timing,
};
pub use draw::{
    Access, Attribute, AttributeSlot, Binding, Bound, Draw, Geometry, Inputs, Slot, Topology,
    Uniform,
};
pub use picture::{Picture, Transfer};
pub use resource::{
    Buffer, BufferId, Bytes, Code, Dimension, Format, Program, ProgramId, Rows, Scalar, Shader,
    Stage, Texture, TextureId,
};
pub use state::{
    Blend, BlendFactor, BlendOperation, BlendPart, Border, Compare, Cull, DepthBias, Filter,
    Sampler, State, Stencil, StencilOperation, Winding, Wrap,
};
pub use step::{ColorTarget, DepthTarget, Dispatch, Render, Step, Surface};

use serde::{Deserialize, Serialize};

/// Everything that a backend needs to draw one or more pictures.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub textures: Vec<Texture>,
    pub buffers: Vec<Buffer>,
    pub programs: Vec<Program>,
    pub steps: Vec<Step>,
}

impl Frame {
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.textures.push(texture);
        TextureId(self.textures.len() - 1)
    }

    pub fn add_buffer(&mut self, label: impl Into<String>, data: impl Into<Bytes>) -> BufferId {
        self.buffers.push(Buffer { label: label.into(), data: data.into() });
        BufferId(self.buffers.len() - 1)
    }

    pub fn add_program(&mut self, program: Program) -> ProgramId {
        self.programs.push(program);
        ProgramId(self.programs.len() - 1)
    }

    pub fn texture(&self, id: TextureId) -> &Texture {
        &self.textures[id.0]
    }

    pub fn buffer(&self, id: BufferId) -> &Buffer {
        &self.buffers[id.0]
    }

    pub fn program(&self, id: ProgramId) -> &Program {
        &self.programs[id.0]
    }

    /// The width and height of one level of a texture.
    pub fn surface_size(&self, surface: Surface) -> [u32; 2] {
        let [width, height, _] = self.texture(surface.texture).level_size(surface.level);
        [width, height]
    }

    /// The size of a step's targets.
    pub fn render_size(&self, render: &Render) -> [u32; 2] {
        render.surfaces().next().map_or([0, 0], |surface| self.surface_size(surface))
    }

    /// The steps that are not read-backs.
    pub fn work(&self) -> impl Iterator<Item = &Step> {
        let reads = |step: &Step| matches!(step, Step::ReadPicture { .. } | Step::ReadBuffer(_));
        self.steps.iter().filter(move |step| !reads(step))
    }

    /// The inputs of every draw and dispatch, in order.
    pub fn inputs(&self) -> impl Iterator<Item = &Inputs> {
        self.steps.iter().flat_map(|step| {
            let (draws, dispatch) = match step {
                Step::Render(render) => (&render.draws[..], None),
                Step::Dispatch(dispatch) => (&[][..], Some(&dispatch.inputs)),
                _ => (&[][..], None),
            };
            draws.iter().map(|draw| &draw.inputs).chain(dispatch)
        })
    }
}
