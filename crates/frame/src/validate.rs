//! The checks that let a backend index a frame freely and hand its data to a driver.

use crate::{
    BackendError, Bound, BufferId, Draw, Format, Frame, ProgramId, Render, Stage, Step, Surface,
    Texture, TextureId,
};

type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Frame {
    /// Checks that every id exists, and that no step reaches outside its data.
    pub fn validate(&self) -> Result<(), BackendError> {
        let textures = self.textures.iter().try_for_each(check_texture);
        let mut bindings = self.inputs().flat_map(|inputs| &inputs.bindings);
        textures
            .and_then(|()| bindings.try_for_each(|binding| self.check_bound(binding.resource)))
            .and_then(|()| self.steps.iter().try_for_each(|step| self.check_step(step)))
            .map_err(BackendError::Malformed)
    }

    fn check_step(&self, step: &Step) -> Checked {
        match step {
            Step::Render(render) => self.check_render(render),
            Step::Dispatch(dispatch) => self.check_program(dispatch.program, Stage::Compute),
            Step::Copy { from, to } => {
                let formats = (self.check_surface(*from)?, self.check_surface(*to)?);
                let alike =
                    formats.0 == formats.1 || formats == (Format::Depth32Float, Format::R32Float);
                require(alike && self.surface_size(*from) == self.surface_size(*to), || {
                    "a copy changes the size or format".to_owned()
                })
            }
            Step::ReadPicture { from, .. } => {
                require(!self.check_surface(*from)?.is_depth(), || "depth is read back".to_owned())
            }
            Step::ReadBuffer(buffer) => self.checked_buffer(*buffer).map(drop),
        }
    }

    fn check_render(&self, render: &Render) -> Checked {
        let label = &render.label;
        let first = render.surfaces().next().ok_or_else(|| format!("{label} has no target"))?;
        for (index, surface) in render.surfaces().enumerate() {
            let is_depth = self.check_surface(surface)?.is_depth();
            let same_size = self.surface_size(surface) == self.surface_size(first);
            require(same_size && is_depth == (index == render.colors.len()), || {
                format!("a target of {label} has the wrong size or format")
            })?;
        }
        render.draws.iter().try_for_each(|draw| self.check_draw(draw))
    }

    fn check_draw(&self, draw: &Draw) -> Checked {
        self.check_program(draw.program, Stage::Vertex)?;
        let geometry = &draw.geometry;
        let vertices = match geometry.indices {
            None => geometry.range.end as usize,
            Some(indices) => {
                let range = geometry.range.start as usize..geometry.range.end as usize;
                let indices = self.checked_buffer(indices)?.as_chunks::<4>().0.get(range);
                let indices = indices.ok_or("a draw runs past its indices")?;
                let last = indices.iter().map(|&index| u32::from_le_bytes(index)).max();
                last.map_or(0, |last| last as usize + 1)
            }
        };
        geometry.attributes.iter().try_for_each(|attribute| {
            let count = if attribute.per_instance { geometry.instances as usize } else { vertices };
            let needed = count * attribute.components as usize * 4;
            let fits = needed <= self.checked_buffer(attribute.buffer)?.len();
            require(fits && (1..=4).contains(&attribute.components), || {
                format!("a draw runs past {}", self.buffer(attribute.buffer).label)
            })
        })
    }

    fn check_bound(&self, resource: Bound) -> Checked {
        match resource {
            Bound::UniformBuffer(id) | Bound::StorageBuffer(id, _) => {
                self.checked_buffer(id).map(drop)
            }
            Bound::Image(id, _)
            | Bound::Sampled(id, _)
            | Bound::Texture(id)
            | Bound::DepthTexture(id) => self.checked_texture(id).map(drop),
            Bound::Sampler(_) => Ok(()),
        }
    }

    fn check_program(&self, id: ProgramId, stage: Stage) -> Checked {
        let program = self.programs.get(id.0).ok_or("a step names no program")?;
        require(program.shader(stage).is_some(), || {
            format!("{} has no {stage:?} stage", program.label)
        })
    }

    fn check_surface(&self, surface: Surface) -> Checked<Format> {
        let texture = self.checked_texture(surface.texture)?;
        let layers = texture.level_size(surface.level)[2];
        require(surface.level < texture.level_count && surface.layer < layers, || {
            format!("{} lacks a level or layer", texture.label)
        })?;
        Ok(texture.format)
    }

    fn checked_texture(&self, id: TextureId) -> Checked<&Texture> {
        Ok(self.textures.get(id.0).ok_or("a step names no texture")?)
    }

    fn checked_buffer(&self, id: BufferId) -> Checked<&[u8]> {
        Ok(&self.buffers.get(id.0).ok_or("a step names no buffer")?.data)
    }
}

fn check_texture(texture: &Texture) -> Checked {
    let most_given = if texture.format.is_depth() { 0 } else { texture.level_count as usize };
    let whole = (0..).zip(&texture.levels).all(|(at, data)| data.len() == texture.level_bytes(at));
    let sized = !texture.size.contains(&0) && texture.level_count > 0;
    require(sized && whole && texture.levels.len() <= most_given, || {
        format!("the levels of {} do not fit its size", texture.label)
    })
}
