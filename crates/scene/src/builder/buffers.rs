//! Packs uniforms as the manifest lays them out, or lists them by name.

use shaderport_frame::{self as frame, BackendKind, Binding, Bound, Inputs};
use shaderport_ir::manifest::{Buffer, Uniform};
use shaderport_ir::{Access, BufferKind};

use super::values::{bits, element_width};
use super::{Builder, Host, ItemPass, Names, state};
use crate::SceneError;
use crate::limits::MAX_BUFFER_BYTES;
use crate::view::View;

impl Builder<'_> {
    pub(super) fn bind_buffer(
        &mut self,
        at: ItemPass,
        buffer: &Buffer,
        host: &dyn Host,
        inputs: &mut Inputs,
    ) -> Result<(), SceneError> {
        let loose = match self.kind {
            BackendKind::GlGlsl | BackendKind::GlEssl => buffer.glsl_name.is_none(),
            BackendKind::GlOriginal => buffer.kind == BufferKind::Loose,
            _ => false,
        };
        if loose {
            return self.set_by_name(at, buffer, host, inputs);
        }
        let resource = match buffer.kind {
            BufferKind::PushConstant if self.kind == BackendKind::WgpuSpirv => {
                inputs.push_constants = self.pack(at, buffer, host)?.into();
                return Ok(());
            }
            BufferKind::Storage(access) => self.storage_of(at, buffer, access, host)?,
            _ => {
                let mut data = self.pack(at, buffer, host)?;
                data.resize(data.len().max(1).next_multiple_of(16), 0);
                Bound::UniformBuffer(self.constant_buffer(&buffer.name, data))
            }
        };
        let emitted = buffer.glsl_name.as_deref().unwrap_or(&buffer.name);
        let names = Names { source: &buffer.name, emitted };
        let slot = self.slot(names, buffer.slot, buffer.gl_binding);
        inputs.bindings.push(Binding { slot, resource });
        Ok(())
    }

    fn set_by_name(
        &self,
        at: ItemPass,
        buffer: &Buffer,
        host: &dyn Host,
        inputs: &mut Inputs,
    ) -> Result<(), SceneError> {
        for member in &buffer.members {
            let values = self.values(at, member, host)?;
            // The driver reads the original's initialisers itself, and so checks our reading.
            if !(self.kind == BackendKind::GlOriginal && values.is_default) {
                let names = Names { source: &member.name, emitted: &member.glsl_name };
                let name = self.glsl_name(names).to_owned();
                inputs.uniforms.push(frame::Uniform { name, values: values.numbers });
            }
        }
        Ok(())
    }

    fn storage_of(
        &mut self,
        at: ItemPass,
        buffer: &Buffer,
        access: Access,
        host: &dyn Host,
    ) -> Result<Bound, SceneError> {
        let id = match self.storage_buffer(&buffer.name) {
            Some(id) => id,
            None => {
                let data = self.pack(at, buffer, host)?;
                self.frame.add_buffer(&buffer.name, data)
            }
        };
        self.storage.insert(buffer.name.clone(), id);
        Ok(Bound::StorageBuffer(id, state::access(access)))
    }

    /// An array with no length has as many elements as it is given, or else one for each pixel.
    fn pack(&self, at: ItemPass, buffer: &Buffer, host: &dyn Host) -> Result<Vec<u8>, SceneError> {
        let values = buffer.members.iter().map(|member| self.values(at, member, host));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let given = buffer.members.iter().zip(&values).find_map(|(member, values)| {
            member.array.as_ref().filter(|array| array.length.is_none())?;
            Some(values.numbers.len() / element_width(member)).filter(|&given| given > 0)
        });
        let pixels = self.scene.size.iter().product::<u32>() as usize;
        let more = buffer.element_stride.map_or(0, |stride| {
            let stride = stride as usize;
            stride * given.unwrap_or(pixels.min(MAX_BUFFER_BYTES / 2 / stride)).saturating_sub(1)
        });
        let size = buffer.size as usize + more;
        if size > MAX_BUFFER_BYTES {
            let (name, limit) = (&buffer.name, MAX_BUFFER_BYTES >> 20);
            return Err(SceneError::Invalid(format!("`{name}` is over the limit of {limit} MiB")));
        }
        let mut data = vec![0; size];
        for (member, values) in buffer.members.iter().zip(&values) {
            for (index, &number) in values.numbers.iter().enumerate() {
                let offset = offset_of(member, index);
                let place = data.get_mut(offset..offset + 4).ok_or_else(|| {
                    SceneError::Invalid(format!("`{}` lies outside its buffer", member.name))
                })?;
                place.copy_from_slice(&bits(number, member.scalar));
            }
        }
        Ok(data)
    }
}

/// Where the `index`th number of a uniform lies in its buffer.
fn offset_of(uniform: &Uniform, index: usize) -> usize {
    let (rows, width) = (usize::from(uniform.rows), element_width(uniform));
    let (element, column, row) = (index / width, index % width / rows, index % rows);
    let (outer, inner) = if uniform.row_major { (row, column) } else { (column, row) };
    let within = match uniform.matrix_stride {
        Some(stride) => outer * stride as usize + inner * 4,
        None => row * 4,
    };
    let stride = uniform.array.as_ref().map_or(0, |array| array.stride as usize);
    uniform.offset as usize + element * stride + within
}

/// The driver derives every fixed-function matrix from these two.
pub(super) fn add_fixed_function_matrices(view: &View, inputs: &mut Inputs) {
    let matrices =
        [("gl_ModelViewMatrix", view.view * view.model), ("gl_ProjectionMatrix", view.projection)];
    for (name, matrix) in matrices {
        if inputs.uniforms.iter().all(|uniform| uniform.name != name) {
            let values = matrix.to_cols_array().map(f64::from).into();
            inputs.uniforms.push(frame::Uniform { name: name.to_owned(), values });
        }
    }
}
