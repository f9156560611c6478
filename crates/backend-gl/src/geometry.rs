//! Vertex arrays and the draw call.

use glow::HasContext;
use shaderport_frame::{Attribute, AttributeSlot, BackendError, BackendKind, Geometry, Scalar};

use crate::resources::Resources;
use crate::{Done, convert, fixed_function};

/// Describes the geometry to the bound vertex array.
pub(crate) fn describe(resources: &Resources, program: glow::Program, geometry: &Geometry) -> Done {
    let indices = geometry.indices.map(|id| resources.buffer(id));
    unsafe { resources.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, indices) };
    geometry.attributes.iter().try_for_each(|attribute| feed(resources, program, attribute))
}

fn feed(resources: &Resources, program: glow::Program, attribute: &Attribute) -> Done {
    let gl = resources.gl;
    unsafe { gl.bind_buffer(glow::ARRAY_BUFFER, Some(resources.buffer(attribute.buffer))) };
    let location = match &attribute.slot {
        AttributeSlot::Location(location) => *location,
        AttributeSlot::Name { name, .. } if name.starts_with("gl_") => {
            return match gl.kind {
                BackendKind::GlOriginal => {
                    fixed_function::set_array(gl, name, attribute.components)
                }
                kind => Err(BackendError::Malformed(format!("{kind} has no {name}"))),
            };
        }
        AttributeSlot::Name { name, column } => {
            match unsafe { gl.get_attrib_location(program, name) } {
                Some(first) => first + column,
                None => return Ok(()),
            }
        }
    };
    let (size, scalar) = (attribute.components as i32, convert::scalar(attribute.scalar));
    unsafe {
        gl.enable_vertex_attrib_array(location);
        gl.vertex_attrib_divisor(location, attribute.per_instance.into());
        match attribute.scalar {
            Scalar::Float => gl.vertex_attrib_pointer_f32(location, size, scalar, false, 0, 0),
            _ => gl.vertex_attrib_pointer_i32(location, size, scalar, 0, 0),
        }
    }
    Ok(())
}

pub(crate) fn draw(resources: &Resources, geometry: &Geometry) {
    let (gl, mode) = (resources.gl, convert::topology(geometry.topology));
    let (first, count) = (geometry.range.start as i32, geometry.range.len() as i32);
    let instances = geometry.instances as i32;
    unsafe {
        match geometry.indices {
            Some(_) => {
                gl.draw_elements_instanced(mode, count, glow::UNSIGNED_INT, 4 * first, instances);
            }
            None => gl.draw_arrays_instanced(mode, first, count, instances),
        }
    }
}
