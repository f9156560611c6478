//! A frame's textures and buffers on the device.

use shaderport_frame::{
    BackendError, Bound, Buffer, BufferId, Dimension, Frame, Step, Surface, Texture, TextureId,
};
use wgpu::{BufferUsages, TextureUsages};

use crate::convert;
use crate::device::Gpu;

pub(crate) struct Resources {
    textures: Vec<wgpu::Texture>,
    buffers: Vec<wgpu::Buffer>,
}

impl Resources {
    pub(crate) fn upload(gpu: &Gpu, frame: &Frame) -> Result<Self, BackendError> {
        let textures = frame.textures.iter().zip(texture_usages(frame));
        let resources = Self {
            textures: textures
                .map(|(texture, usage)| upload_texture(gpu, texture, usage))
                .collect(),
            buffers: frame.buffers.iter().map(|buffer| upload_buffer(gpu, buffer)).collect(),
        };
        gpu.status().map(|()| resources)
    }

    pub(crate) fn texture(&self, id: TextureId) -> &wgpu::Texture {
        &self.textures[id.0]
    }

    pub(crate) fn buffer(&self, id: BufferId) -> &wgpu::Buffer {
        &self.buffers[id.0]
    }

    /// The view to draw into, and for a 3D texture the slice of it.
    pub(crate) fn attachment(&self, surface: Surface) -> (wgpu::TextureView, Option<u32>) {
        let texture = self.texture(surface.texture);
        let slice = (texture.dimension() == wgpu::TextureDimension::D3).then_some(surface.layer);
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: slice.is_none().then_some(wgpu::TextureViewDimension::D2),
            base_mip_level: surface.level,
            mip_level_count: Some(1),
            base_array_layer: if slice.is_none() { surface.layer } else { 0 },
            array_layer_count: Some(1),
            ..Default::default()
        });
        (view, slice)
    }

    pub(crate) fn copy_info(&self, surface: Surface) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo {
            mip_level: surface.level,
            origin: wgpu::Origin3d { x: 0, y: 0, z: surface.layer },
            ..self.texture(surface.texture).as_image_copy()
        }
    }
}

pub(crate) fn extent([width, height, depth_or_array_layers]: [u32; 3]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers }
}

/// Not every format can be drawn or stored to, so those uses are asked for only where they occur.
fn texture_usages(frame: &Frame) -> Vec<TextureUsages> {
    let always = TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let mut usages = vec![always; frame.textures.len()];
    for step in &frame.steps {
        if let Step::Render(render) = step {
            for surface in render.surfaces() {
                usages[surface.texture.0] |= TextureUsages::RENDER_ATTACHMENT;
            }
        }
    }
    for binding in frame.inputs().flat_map(|inputs| &inputs.bindings) {
        if let Bound::Image(texture, _) = binding.resource {
            usages[texture.0] |= TextureUsages::STORAGE_BINDING;
        }
    }
    usages
}

fn upload_texture(gpu: &Gpu, texture: &Texture, usage: TextureUsages) -> wgpu::Texture {
    let created = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(&texture.label),
        size: extent(texture.size),
        mip_level_count: texture.level_count,
        sample_count: 1,
        dimension: match texture.dimension {
            Dimension::D1 => wgpu::TextureDimension::D1,
            Dimension::D3 => wgpu::TextureDimension::D3,
            _ => wgpu::TextureDimension::D2,
        },
        format: convert::format(texture.format),
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    for (mip_level, data) in (0..).zip(&texture.levels) {
        let size = extent(texture.level_size(mip_level));
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * texture.format.texel_bytes() as u32),
            rows_per_image: Some(size.height),
        };
        let target = wgpu::TexelCopyTextureInfo { mip_level, ..created.as_image_copy() };
        gpu.queue.write_texture(target, data, layout, size);
    }
    created
}

fn upload_buffer(gpu: &Gpu, buffer: &Buffer) -> wgpu::Buffer {
    let usage = BufferUsages::VERTEX
        | BufferUsages::INDEX
        | BufferUsages::UNIFORM
        | BufferUsages::STORAGE
        | BufferUsages::COPY_SRC
        | BufferUsages::COPY_DST;
    let mut data = buffer.data.to_vec();
    data.resize(data.len().max(1).next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT as usize), 0);
    let created = gpu.buffer(data.len() as u64, usage);
    gpu.queue.write_buffer(&created, 0, &data);
    created
}
