// wgpu bindings for `ripple_tiles`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("ripple_tiles.wgsl");

/// The buffer `Material`: group 1, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Material {
    /// `float zoom`.
    pub zoom: f32,
    /// `float angle`.
    pub angle: f32,
    /// `float time`.
    pub time: f32,
    /// `float depth`.
    pub depth: f32,
    /// `vec3 tile_color`.
    pub tile_color: [f32; 3],
    pub _padding0: [u32; 1],
    /// `vec3 grout_color`.
    pub grout_color: [f32; 3],
    pub _padding1: [u32; 1],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, zoom) == 0);
    assert!(std::mem::offset_of!(Material, angle) == 4);
    assert!(std::mem::offset_of!(Material, time) == 8);
    assert!(std::mem::offset_of!(Material, depth) == 12);
    assert!(std::mem::offset_of!(Material, tile_color) == 16);
    assert!(std::mem::offset_of!(Material, grout_color) == 32);
    assert!(size_of::<Material>() == 48);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            zoom: 3.0,
            angle: 0.4,
            depth: 0.06,
            tile_color: [0.1, 0.55, 0.7],
            grout_color: [0.85, 0.92, 0.9],
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// `position`.
    pub position: [f32; 3],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3,
        ],
    };
}

pub const GLAZE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
    address_mode_v: wgpu::AddressMode::Repeat,
    address_mode_w: wgpu::AddressMode::Repeat,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Linear,
    lod_min_clamp: 0.0,
    lod_max_clamp: 32.0,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub struct Group1<'a> {
    /// Holds the bytes of [`Material`].
    pub material: &'a wgpu::Buffer,
    /// The picture for `glaze`.
    pub glaze: &'a wgpu::TextureView,
    /// Made from [`GLAZE_SAMPLER`].
    pub glaze_sampler: &'a wgpu::Sampler,
}

impl Group1<'_> {
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(48),
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 1,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: true },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 2,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                count: None,
            },
        ],
    };

    pub fn create(&self, device: &wgpu::Device) -> wgpu::BindGroup {
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &device.create_bind_group_layout(&Self::LAYOUT),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: self.material.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(self.glaze),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.glaze_sampler),
                },
            ],
        })
    }
}

pub fn pipeline_layout(device: &wgpu::Device) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[
            None,
            Some(&device.create_bind_group_layout(&Group1::LAYOUT)),
        ],
        immediate_size: 0,
    })
}

pub const PRIMITIVE: wgpu::PrimitiveState = wgpu::PrimitiveState {
    topology: wgpu::PrimitiveTopology::TriangleList,
    strip_index_format: None,
    front_face: wgpu::FrontFace::Ccw,
    cull_mode: None,
    unclipped_depth: false,
    polygon_mode: wgpu::PolygonMode::Fill,
    conservative: false,
};

pub const BLEND: Option<wgpu::BlendState> = None;

/// Clear the depth to 1.
pub fn depth_stencil(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(false),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub fn pipeline(
    device: &wgpu::Device,
    colors: [wgpu::TextureFormat; 1],
    depth: Option<wgpu::TextureFormat>,
) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("ripple_tiles"),
        layout: Some(&pipeline_layout(device)),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vs_main"),
            compilation_options: Default::default(),
            buffers: &[Some(Vertex::LAYOUT)],
        },
        primitive: PRIMITIVE,
        depth_stencil: depth.map(depth_stencil),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("fs_main"),
            compilation_options: Default::default(),
            targets: &colors.map(|format| {
                let write_mask = wgpu::ColorWrites::ALL;
                Some(wgpu::ColorTargetState { format, blend: BLEND, write_mask })
            }),
        }),
        multiview_mask: None,
        cache: None,
    })
}
