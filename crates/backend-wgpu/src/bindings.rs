//! Bind groups, and the layouts that follow from what is bound.

use std::collections::BTreeSet;

use shaderport_frame::{
    Access, BackendError, Bound, Code, Frame, Inputs, ProgramId, Scalar, Slot, TextureId,
};
use wgpu::{BindingType, Features, ShaderStages};

use crate::convert;
use crate::device::Gpu;
use crate::resources::Resources;

/// What a pipeline must know of its inputs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    groups: Vec<Vec<wgpu::BindGroupLayoutEntry>>,
    push_constant_bytes: u32,
}

impl Layout {
    pub(crate) fn create(&self, gpu: &Gpu) -> wgpu::PipelineLayout {
        let groups: Vec<_> = self.groups.iter().map(|group| group_layout(gpu, group)).collect();
        gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: self.push_constant_bytes,
        })
    }
}

/// wgpu takes two layouts with equal entries as the same.
fn group_layout(gpu: &Gpu, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

enum Resource<'a> {
    Buffer(&'a wgpu::Buffer),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Resource<'_> {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::View(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}

pub(crate) struct Binder<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) frame: &'a Frame,
    pub(crate) resources: &'a Resources,
}

impl<'a> Binder<'a> {
    pub(crate) fn bind(
        &self,
        program: ProgramId,
        inputs: &Inputs,
        stages: ShaderStages,
    ) -> Result<(Layout, Vec<wgpu::BindGroup>), BackendError> {
        let mut groups: Vec<(Vec<_>, Vec<_>)> = Vec::new();
        for bound in &inputs.bindings {
            let (&Slot::Group { group, binding }, Some((ty, resource))) =
                (&bound.slot, self.resource(bound.resource))
            else {
                return Err(BackendError::Malformed("a binding is OpenGL's".to_owned()));
            };
            if group >= self.gpu.device.limits().max_bind_groups {
                return Err(BackendError::Unsupported(format!("bind group {group}")));
            }
            groups.resize_with(groups.len().max(group as usize + 1), Default::default);
            let (entries, resources) = &mut groups[group as usize];
            let visibility = self.visibility(bound.resource, stages);
            entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
            resources.push(resource);
        }
        let shaders = &self.frame.program(program).shaders;
        if shaders.iter().any(|shader| matches!(shader.code, Code::SpirV(_))) {
            groups.iter_mut().try_for_each(|(entries, bound)| self.fill_gaps(entries, bound))?;
        }
        let created = groups.iter().map(|(entries, bound)| self.group(entries, bound)).collect();
        self.gpu.status()?;
        let groups = groups.into_iter().map(|(entries, _)| entries).collect();
        Ok((Layout { groups, push_constant_bytes: inputs.push_constants.len() as u32 }, created))
    }

    /// wgpu numbers a group's bindings 0, 1, 2 and so on for Vulkan, and renumbers the shaders that
    /// it translates to match. One that is passed through is right only if there are no gaps.
    fn fill_gaps(
        &self,
        entries: &mut Vec<wgpu::BindGroupLayoutEntry>,
        bound: &mut Vec<Resource>,
    ) -> Result<(), BackendError> {
        let taken: BTreeSet<_> = entries.iter().map(|entry| entry.binding).collect();
        let last = taken.last().copied().unwrap_or(0);
        if last >= self.gpu.device.limits().max_bindings_per_bind_group {
            return Err(BackendError::Unsupported(format!("binding {last}")));
        }
        let filler = self.gpu.device.create_sampler(&Default::default());
        let ty = BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering);
        for binding in (0..last).filter(|binding| !taken.contains(binding)) {
            let visibility = ShaderStages::NONE;
            entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
            bound.push(Resource::Sampler(filler.clone()));
        }
        Ok(())
    }

    fn group(&self, layout: &[wgpu::BindGroupLayoutEntry], bound: &[Resource]) -> wgpu::BindGroup {
        let entries = layout.iter().zip(bound).map(|(entry, resource)| wgpu::BindGroupEntry {
            binding: entry.binding,
            resource: resource.binding(),
        });
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &group_layout(self.gpu, layout),
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    fn visibility(&self, bound: Bound, stages: ShaderStages) -> ShaderStages {
        let writes = matches!(
            bound,
            Bound::StorageBuffer(_, access) | Bound::Image(_, access) if access != Access::Read
        );
        let barred = writes && !self.gpu.has(Features::VERTEX_WRITABLE_STORAGE);
        if barred { stages - ShaderStages::VERTEX } else { stages }
    }

    /// `None` for what only OpenGL has.
    fn resource(&self, bound: Bound) -> Option<(BindingType, Resource<'a>)> {
        let buffer = |id, ty| {
            let ty = BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            (ty, Resource::Buffer(self.resources.buffer(id)))
        };
        Some(match bound {
            Bound::UniformBuffer(id) => buffer(id, wgpu::BufferBindingType::Uniform),
            Bound::StorageBuffer(id, access) => {
                buffer(id, wgpu::BufferBindingType::Storage { read_only: access == Access::Read })
            }
            Bound::Image(id, access) => self.image(id, access),
            Bound::Texture(id) => self.texture(id, self.sample_type(id)),
            Bound::DepthTexture(id) => self.texture(id, wgpu::TextureSampleType::Depth),
            Bound::Sampler(sampler) => {
                let ty = match sampler.compare {
                    Some(_) => wgpu::SamplerBindingType::Comparison,
                    None if sampler.filters() => wgpu::SamplerBindingType::Filtering,
                    None => wgpu::SamplerBindingType::NonFiltering,
                };
                let created = self.gpu.device.create_sampler(&convert::sampler(&sampler));
                (BindingType::Sampler(ty), Resource::Sampler(created))
            }
            Bound::Sampled(..) => return None,
        })
    }

    fn sample_type(&self, id: TextureId) -> wgpu::TextureSampleType {
        let format = self.frame.texture(id).format;
        match format.scalar() {
            Scalar::Sint => wgpu::TextureSampleType::Sint,
            Scalar::Uint => wgpu::TextureSampleType::Uint,
            Scalar::Float => {
                let full_floats = format.texel_bytes() == 4 * format.channels();
                let filterable = !format.is_depth()
                    && (!full_floats || self.gpu.has(Features::FLOAT32_FILTERABLE));
                wgpu::TextureSampleType::Float { filterable }
            }
        }
    }

    fn texture(
        &self,
        id: TextureId,
        sample_type: wgpu::TextureSampleType,
    ) -> (BindingType, Resource<'a>) {
        let (view_dimension, view) = self.view(id, None);
        (BindingType::Texture { sample_type, view_dimension, multisampled: false }, view)
    }

    fn image(&self, id: TextureId, access: Access) -> (BindingType, Resource<'a>) {
        let access = match access {
            Access::Read => wgpu::StorageTextureAccess::ReadOnly,
            Access::Write => wgpu::StorageTextureAccess::WriteOnly,
            Access::ReadWrite => wgpu::StorageTextureAccess::ReadWrite,
        };
        let format = convert::format(self.frame.texture(id).format);
        let (view_dimension, view) = self.view(id, Some(1));
        (BindingType::StorageTexture { access, format, view_dimension }, view)
    }

    fn view(
        &self,
        id: TextureId,
        mip_level_count: Option<u32>,
    ) -> (wgpu::TextureViewDimension, Resource<'a>) {
        let texture = self.frame.texture(id);
        let dimension = convert::view_dimension(texture.dimension);
        let view = self.resources.texture(id).create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(dimension),
            aspect: match texture.format.has_stencil() {
                true => wgpu::TextureAspect::DepthOnly,
                false => wgpu::TextureAspect::All,
            },
            mip_level_count,
            ..Default::default()
        });
        (dimension, Resource::View(view))
    }
}
