//! Gives a program its blocks, textures, images and uniforms.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use glow::HasContext;
use shaderport_frame::{BackendError, BackendKind, Bound, Inputs, Slot};

use crate::context::Gl;
use crate::program::Linked;
use crate::resources::Resources;
use crate::{Done, convert, fixed_function};

pub(crate) fn bind(resources: &Resources, linked: &Linked, inputs: &Inputs) -> Done {
    let gl = resources.gl;
    unsafe { gl.use_program(Some(linked.program)) };
    let mut units = Units::declared_in(inputs);
    for binding in &inputs.bindings {
        let unit = match &binding.slot {
            Slot::Unit(unit) => Some(*unit),
            Slot::Name(name) => unit_of(gl, linked.program, name, binding.resource, &mut units),
            Slot::Group { .. } => return Err(wgpu_binding()),
        };
        unit.map_or(Ok(()), |unit| bind_unit(resources, unit, binding.resource))?;
    }
    if gl.kind == BackendKind::GlOriginal {
        fixed_function::set_matrices(gl, &inputs.uniforms)?;
    }
    inputs.uniforms.iter().try_for_each(|uniform| linked.uniforms.set(gl, linked.program, uniform))
}

fn wgpu_binding() -> BackendError {
    BackendError::Malformed("a binding is wgpu's".to_owned())
}

/// The units in use. Each kind of resource counts its own.
struct Units(HashSet<(Discriminant<Bound>, u32)>);

impl Units {
    fn declared_in(inputs: &Inputs) -> Self {
        let declared = inputs.bindings.iter().filter_map(|binding| match binding.slot {
            Slot::Unit(unit) => Some((discriminant(&binding.resource), unit)),
            _ => None,
        });
        Self(declared.collect())
    }

    fn take_free(&mut self, resource: Bound) -> u32 {
        let mut unit = 0;
        while !self.0.insert((discriminant(&resource), unit)) {
            unit += 1;
        }
        unit
    }
}

/// Points a name at a free unit. ES fixes the units of storage blocks and images when it links.
fn unit_of(
    gl: &Gl,
    program: glow::Program,
    name: &str,
    resource: Bound,
    units: &mut Units,
) -> Option<u32> {
    unsafe {
        match resource {
            Bound::UniformBuffer(_) => {
                let index = gl.get_uniform_block_index(program, name)?;
                let unit = units.take_free(resource);
                gl.uniform_block_binding(program, index, unit);
                Some(unit)
            }
            Bound::StorageBuffer(..) => {
                let index = gl.get_shader_storage_block_index(program, name)?;
                if gl.is_es() {
                    return declared_binding(gl, program, index);
                }
                let unit = units.take_free(resource);
                gl.shader_storage_block_binding(program, index, unit);
                Some(unit)
            }
            Bound::Image(..) if gl.is_es() => {
                let mut unit = [0];
                gl.get_uniform_i32(program, &gl.get_uniform_location(program, name)?, &mut unit);
                Some(unit[0] as u32)
            }
            _ => {
                let location = gl.get_uniform_location(program, name)?;
                let unit = units.take_free(resource);
                gl.uniform_1_i32(Some(&location), unit as i32);
                Some(unit)
            }
        }
    }
}

/// glow's wrapper of this query always answers with nothing.
fn declared_binding(gl: &Gl, program: glow::Program, storage_block: u32) -> Option<u32> {
    type Query = unsafe extern "system" fn(u32, u32, u32, i32, &u32, i32, &mut i32, &mut i32);
    let (blocks, asked) = (glow::SHADER_STORAGE_BLOCK, glow::BUFFER_BINDING);
    let (mut answers, mut binding) = (0, 0);
    unsafe {
        let query = gl.function::<Query>(c"glGetProgramResourceiv").ok()?;
        query(program.0.get(), blocks, storage_block, 1, &asked, 1, &mut answers, &mut binding);
    }
    (answers == 1).then_some(binding as u32)
}

fn bind_unit(resources: &Resources, unit: u32, resource: Bound) -> Done {
    let gl = resources.gl;
    unsafe {
        match resource {
            Bound::UniformBuffer(id) => {
                gl.bind_buffer_base(glow::UNIFORM_BUFFER, unit, Some(resources.buffer(id)));
            }
            Bound::StorageBuffer(id, _) => {
                gl.bind_buffer_base(glow::SHADER_STORAGE_BUFFER, unit, Some(resources.buffer(id)));
            }
            Bound::Image(id, access) => {
                let format = convert::format(resources.frame.texture(id).format).internal;
                let (texture, access) = (Some(resources.texture(id)), convert::access(access));
                gl.bind_image_texture(unit, texture, 0, true, 0, access, format);
            }
            Bound::Sampled(id, sampler) => {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(resources.target(id), Some(resources.texture(id)));
                gl.bind_sampler(unit, Some(resources.sampler(&sampler)));
            }
            Bound::Texture(_) | Bound::DepthTexture(_) | Bound::Sampler(_) => {
                return Err(wgpu_binding());
            }
        }
    }
    Ok(())
}
