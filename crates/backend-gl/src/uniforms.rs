//! Sets loose uniforms by name, as the types that the driver reports.

use std::collections::HashMap;

use glow::HasContext;
use shaderport_frame::{BackendError, Uniform};

use crate::Done;
use crate::context::Gl;

/// The type and array length of each uniform that the linker kept.
#[derive(Default)]
pub(crate) struct ActiveUniforms(HashMap<String, (u32, usize)>);

impl ActiveUniforms {
    pub(crate) fn of(gl: &Gl, program: glow::Program) -> Self {
        let count = unsafe { gl.get_active_uniforms(program) };
        let active =
            (0..count).filter_map(|index| unsafe { gl.get_active_uniform(program, index) });
        let entries = active.map(|glow::ActiveUniform { name, utype, size }| {
            (name.strip_suffix("[0]").unwrap_or(&name).to_owned(), (utype, size as usize))
        });
        Self(entries.collect())
    }

    /// Sets a uniform of the program in use, unless the linker dropped it.
    pub(crate) fn set(&self, gl: &Gl, program: glow::Program, uniform: &Uniform) -> Done {
        let Some((gl_type, length)) = self.find(&uniform.name) else { return Ok(()) };
        let Some(location) = (unsafe { gl.get_uniform_location(program, &uniform.name) }) else {
            return Ok(());
        };
        let (width, setter) = setter(gl_type).ok_or_else(|| {
            BackendError::Unsupported(format!("setting the type of `{}`", uniform.name))
        })?;
        let values = &uniform.values[..(uniform.values.len() / width).min(length) * width];
        let (values, at) = (values.iter().copied(), Some(&location));
        unsafe {
            match setter {
                Setter::Float(set) => set(gl, at, &Vec::from_iter(values.map(|v| v as f32))),
                Setter::Sint(set) => set(gl, at, &Vec::from_iter(values.map(|v| v as i32))),
                Setter::Uint(set) => set(gl, at, &Vec::from_iter(values.map(|v| v as u32))),
                Setter::Matrix(set) => {
                    set(gl, at, false, &Vec::from_iter(values.map(|v| v as f32)));
                }
            }
        }
        Ok(())
    }

    /// A whole uniform, or one element of an array.
    fn find(&self, name: &str) -> Option<(u32, usize)> {
        self.0.get(name).copied().or_else(|| {
            let (array, _) = name.strip_suffix(']')?.rsplit_once('[')?;
            Some((self.0.get(array)?.0, 1))
        })
    }
}

type Location<'a> = Option<&'a glow::UniformLocation>;

enum Setter {
    Float(unsafe fn(&glow::Context, Location, &[f32])),
    Sint(unsafe fn(&glow::Context, Location, &[i32])),
    Uint(unsafe fn(&glow::Context, Location, &[u32])),
    Matrix(unsafe fn(&glow::Context, Location, bool, &[f32])),
}

/// How many numbers a value of the type has, and the function that takes them.
fn setter(gl_type: u32) -> Option<(usize, Setter)> {
    use Setter::*;
    use glow::Context as C;
    Some(match gl_type {
        glow::FLOAT | glow::BOOL => (1, Float(C::uniform_1_f32_slice)),
        glow::FLOAT_VEC2 | glow::BOOL_VEC2 => (2, Float(C::uniform_2_f32_slice)),
        glow::FLOAT_VEC3 | glow::BOOL_VEC3 => (3, Float(C::uniform_3_f32_slice)),
        glow::FLOAT_VEC4 | glow::BOOL_VEC4 => (4, Float(C::uniform_4_f32_slice)),
        glow::INT => (1, Sint(C::uniform_1_i32_slice)),
        glow::INT_VEC2 => (2, Sint(C::uniform_2_i32_slice)),
        glow::INT_VEC3 => (3, Sint(C::uniform_3_i32_slice)),
        glow::INT_VEC4 => (4, Sint(C::uniform_4_i32_slice)),
        glow::UNSIGNED_INT => (1, Uint(C::uniform_1_u32_slice)),
        glow::UNSIGNED_INT_VEC2 => (2, Uint(C::uniform_2_u32_slice)),
        glow::UNSIGNED_INT_VEC3 => (3, Uint(C::uniform_3_u32_slice)),
        glow::UNSIGNED_INT_VEC4 => (4, Uint(C::uniform_4_u32_slice)),
        glow::FLOAT_MAT2 => (4, Matrix(C::uniform_matrix_2_f32_slice)),
        glow::FLOAT_MAT2x3 => (6, Matrix(C::uniform_matrix_2x3_f32_slice)),
        glow::FLOAT_MAT2x4 => (8, Matrix(C::uniform_matrix_2x4_f32_slice)),
        glow::FLOAT_MAT3x2 => (6, Matrix(C::uniform_matrix_3x2_f32_slice)),
        glow::FLOAT_MAT3 => (9, Matrix(C::uniform_matrix_3_f32_slice)),
        glow::FLOAT_MAT3x4 => (12, Matrix(C::uniform_matrix_3x4_f32_slice)),
        glow::FLOAT_MAT4x2 => (8, Matrix(C::uniform_matrix_4x2_f32_slice)),
        glow::FLOAT_MAT4x3 => (12, Matrix(C::uniform_matrix_4x3_f32_slice)),
        glow::FLOAT_MAT4 => (16, Matrix(C::uniform_matrix_4_f32_slice)),
        _ => return None,
    })
}
