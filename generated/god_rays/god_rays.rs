// wgpu bindings for `god_rays`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("god_rays.wgsl");

/// The buffer `Frame`: group 0, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    /// `mat4 projection`. The host sets it: the projection matrix.
    pub projection: [[f32; 4]; 4],
    /// `vec3 ambient_light`. The host sets it: godot ambient light.
    pub ambient_light: [f32; 3],
    /// `int light_count`. The host sets it: godot light count.
    pub light_count: i32,
    /// `vec4[16] light_position`. The host sets it: godot light positions.
    pub light_position: [[f32; 4]; 16],
    /// `vec4[16] light_color`. The host sets it: godot light colors.
    pub light_color: [[f32; 4]; 16],
    /// `vec4[16] light_falloff`. The host sets it: godot light falloffs.
    pub light_falloff: [[f32; 4]; 16],
    /// `vec4[16] light_axis`. The host sets it: godot light axes.
    pub light_axis: [[f32; 4]; 16],
}

const _: () = {
    assert!(std::mem::offset_of!(Frame, projection) == 0);
    assert!(std::mem::offset_of!(Frame, ambient_light) == 64);
    assert!(std::mem::offset_of!(Frame, light_count) == 76);
    assert!(std::mem::offset_of!(Frame, light_position) == 80);
    assert!(std::mem::offset_of!(Frame, light_color) == 336);
    assert!(std::mem::offset_of!(Frame, light_falloff) == 592);
    assert!(std::mem::offset_of!(Frame, light_axis) == 848);
    assert!(size_of::<Frame>() == 1104);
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
    /// `float alpha`. From 0 to 1.
    pub alpha: f32,
    /// `float rim_power`. From 0 to 5.
    pub rim_power: f32,
    pub _padding0: [u32; 2],
    /// `vec4 emission`. A colour, decoded from sRGB to linear.
    pub emission: [f32; 4],
    /// `float emission_energy`. From 0 to 1.
    pub emission_energy: f32,
    pub _padding1: [u32; 3],
    /// `vec3 uv1_scale`.
    pub uv1_scale: [f32; 3],
    pub _padding2: [u32; 1],
    /// `vec3 uv1_offset`.
    pub uv1_offset: [f32; 3],
    pub _padding3: [u32; 1],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, alpha) == 0);
    assert!(std::mem::offset_of!(Material, rim_power) == 4);
    assert!(std::mem::offset_of!(Material, emission) == 16);
    assert!(std::mem::offset_of!(Material, emission_energy) == 32);
    assert!(std::mem::offset_of!(Material, uv1_scale) == 48);
    assert!(std::mem::offset_of!(Material, uv1_offset) == 64);
    assert!(size_of::<Material>() == 80);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            alpha: 0.5,
            rim_power: 1.0,
            emission: [0.0, 0.0, 0.0, 1.0],
            emission_energy: 0.5,
            uv1_scale: [5.0, 0.0, 0.0],
            uv1_offset: [0.0, 1.0, 0.0],
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The buffer `Object`: group 2, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Object {
    /// `mat4 MODELVIEW_MATRIX`. The host sets it: the model view matrix.
    pub modelview_matrix: [[f32; 4]; 4],
    /// `mat3 normal_matrix`. The host sets it: the transposed inverse model view matrix.
    pub normal_matrix: [[f32; 4]; 3],
}

const _: () = {
    assert!(std::mem::offset_of!(Object, modelview_matrix) == 0);
    assert!(std::mem::offset_of!(Object, normal_matrix) == 64);
    assert!(size_of::<Object>() == 112);
};

impl Default for Object {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// `in_position`.
    pub position: [f32; 3],
    /// `in_normal`.
    pub normal: [f32; 3],
    /// `in_uv`.
    pub tex_coord_0: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3,
            1 => Float32x3,
            2 => Float32x2,
        ],
    };
}

pub const TEXTURE_EMISSION_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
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

pub const GRADIENT_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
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
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(1104),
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
    /// The picture for `texture_emission`. Give it an sRGB format. Unset, it is [0.0, 0.0, 0.0, 1.0].
    pub texture_emission: &'a wgpu::TextureView,
    /// Made from [`TEXTURE_EMISSION_SAMPLER`].
    pub texture_emission_sampler: &'a wgpu::Sampler,
    /// The picture for `gradient`. Give it an sRGB format. Unset, it is [0.0, 0.0, 0.0, 1.0].
    pub gradient: &'a wgpu::TextureView,
    /// Made from [`GRADIENT_SAMPLER`].
    pub gradient_sampler: &'a wgpu::Sampler,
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
                    min_binding_size: wgpu::BufferSize::new(80),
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
                    resource: wgpu::BindingResource::TextureView(self.texture_emission),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.texture_emission_sampler),
                },
                wgpu::BindGroupEntry {
                    binding: 3,
                    resource: wgpu::BindingResource::TextureView(self.gradient),
                },
                wgpu::BindGroupEntry {
                    binding: 4,
                    resource: wgpu::BindingResource::Sampler(self.gradient_sampler),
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
                    min_binding_size: wgpu::BufferSize::new(112),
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
    front_face: wgpu::FrontFace::Cw,
    cull_mode: Some(wgpu::Face::Back),
    unclipped_depth: false,
    polygon_mode: wgpu::PolygonMode::Fill,
    conservative: false,
};

pub const BLEND: Option<wgpu::BlendState> = Some(wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::SrcAlpha,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::SrcAlpha,
        dst_factor: wgpu::BlendFactor::One,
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
        label: Some("god_rays"),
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
