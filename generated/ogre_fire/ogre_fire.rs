// wgpu bindings for `ogre_fire`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("ogre_fire.wgsl");

/// The buffer `Frame`: group 0, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    /// `float frameTime`. The host sets it: ogre argument 1.0, name costime 0 1.
    pub frame_time: f32,
    pub _padding0: [u32; 3],
}

const _: () = {
    assert!(std::mem::offset_of!(Frame, frame_time) == 0);
    assert!(size_of::<Frame>() == 16);
};

impl Default for Frame {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

/// The buffer `Material`: group 1, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Material {
    /// `float3 scrollSpeeds`.
    pub scroll_speeds: [f32; 3],
    pub _padding0: [u32; 1],
    /// `float3 scales`.
    pub scales: [f32; 3],
    pub _padding1: [u32; 1],
    /// `float2 distortion1`.
    pub distortion1: [f32; 2],
    /// `float2 distortion2`.
    pub distortion2: [f32; 2],
    /// `float2 distortion3`.
    pub distortion3: [f32; 2],
    /// `float2 distortion`.
    pub distortion: [f32; 2],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, scroll_speeds) == 0);
    assert!(std::mem::offset_of!(Material, scales) == 16);
    assert!(std::mem::offset_of!(Material, distortion1) == 32);
    assert!(std::mem::offset_of!(Material, distortion2) == 40);
    assert!(std::mem::offset_of!(Material, distortion3) == 48);
    assert!(std::mem::offset_of!(Material, distortion) == 56);
    assert!(size_of::<Material>() == 64);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            scroll_speeds: [1.0, 2.0, 3.0],
            scales: [1.0, 2.0, 3.0],
            distortion1: [0.1, 0.2],
            distortion2: [0.1, 0.3],
            distortion3: [0.1, 0.1],
            distortion: [0.8, 0.5],
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The buffer `Object`: group 2, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Object {
    /// `float4x4 worldViewProjMatrix`. The host sets it: the transposed model view projection matrix.
    pub world_view_proj_matrix: [[f32; 4]; 4],
}

const _: () = {
    assert!(std::mem::offset_of!(Object, world_view_proj_matrix) == 0);
    assert!(size_of::<Object>() == 64);
};

impl Default for Object {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// `position`.
    pub position: [f32; 4],
    /// `uv`.
    pub tex_coord_0: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4,
            2 => Float32x2,
        ],
    };
}

pub const NOISE_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
    address_mode_v: wgpu::AddressMode::Repeat,
    address_mode_w: wgpu::AddressMode::Repeat,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 32.0,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub const FIRE_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
    address_mode_v: wgpu::AddressMode::Repeat,
    address_mode_w: wgpu::AddressMode::Repeat,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 32.0,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub const ALPHA_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
    address_mode_v: wgpu::AddressMode::Repeat,
    address_mode_w: wgpu::AddressMode::Repeat,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 32.0,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub struct Group0<'a> {
    /// Holds the bytes of [`Frame`].
    pub frame: &'a wgpu::Buffer,
}

impl Group0<'_> {
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(16),
                },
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
                    resource: self.frame.as_entire_binding(),
                },
            ],
        })
    }
}

pub struct Group1<'a> {
    /// Holds the bytes of [`Material`].
    pub material: &'a wgpu::Buffer,
    /// The picture `noise.png`.
    pub noise_texture: &'a wgpu::TextureView,
    /// Made from [`NOISE_TEXTURE_SAMPLER`].
    pub noise_texture_sampler: &'a wgpu::Sampler,
    /// The picture `color.png`.
    pub fire_texture: &'a wgpu::TextureView,
    /// Made from [`FIRE_TEXTURE_SAMPLER`].
    pub fire_texture_sampler: &'a wgpu::Sampler,
    /// The picture `alpha.png`.
    pub alpha_texture: &'a wgpu::TextureView,
    /// Made from [`ALPHA_TEXTURE_SAMPLER`].
    pub alpha_texture_sampler: &'a wgpu::Sampler,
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
                    min_binding_size: wgpu::BufferSize::new(64),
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
            wgpu::BindGroupLayoutEntry {
                binding: 3,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: true },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 4,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 5,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: true },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 6,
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
                    resource: wgpu::BindingResource::TextureView(self.noise_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.noise_texture_sampler),
                },
                wgpu::BindGroupEntry {
                    binding: 3,
                    resource: wgpu::BindingResource::TextureView(self.fire_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 4,
                    resource: wgpu::BindingResource::Sampler(self.fire_texture_sampler),
                },
                wgpu::BindGroupEntry {
                    binding: 5,
                    resource: wgpu::BindingResource::TextureView(self.alpha_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 6,
                    resource: wgpu::BindingResource::Sampler(self.alpha_texture_sampler),
                },
            ],
        })
    }
}

pub struct Group2<'a> {
    /// Holds the bytes of [`Object`].
    pub object: &'a wgpu::Buffer,
}

impl Group2<'_> {
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(64),
                },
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
                    resource: self.object.as_entire_binding(),
                },
            ],
        })
    }
}

pub fn pipeline_layout(device: &wgpu::Device) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &[
            Some(&device.create_bind_group_layout(&Group0::LAYOUT)),
            Some(&device.create_bind_group_layout(&Group1::LAYOUT)),
            Some(&device.create_bind_group_layout(&Group2::LAYOUT)),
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

pub const BLEND: Option<wgpu::BlendState> = Some(wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::SrcAlpha,
        dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::SrcAlpha,
        dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
        operation: wgpu::BlendOperation::Add,
    },
});

/// Clear the depth to 1.
pub fn depth_stencil(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(false),
        depth_compare: Some(wgpu::CompareFunction::LessEqual),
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
        label: Some("ogre_fire"),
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
