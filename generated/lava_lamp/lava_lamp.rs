// wgpu bindings for `lava_lamp`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("lava_lamp.wgsl");

/// The buffer `Frame`: group 0, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    /// `float TIME`. The host sets it: time.
    pub time: f32,
    pub _padding0: [u32; 3],
    /// `mat4 PROJECTION_MATRIX`. The host sets it: the projection matrix.
    pub projection_matrix: [[f32; 4]; 4],
    /// `vec4 canvas_modulate`. The host sets it: godot canvas modulate.
    pub canvas_modulate: [f32; 4],
    /// `int light_count`. The host sets it: godot canvas light count.
    pub light_count: i32,
    pub _padding1: [u32; 3],
    /// `vec4[16] light_position`. The host sets it: godot canvas light positions.
    pub light_position: [[f32; 4]; 16],
    /// `vec4[16] light_color`. The host sets it: godot canvas light colors.
    pub light_color: [[f32; 4]; 16],
    /// `vec4[16] light_axes`. The host sets it: godot canvas light axes.
    pub light_axes: [[f32; 4]; 16],
}

const _: () = {
    assert!(std::mem::offset_of!(Frame, time) == 0);
    assert!(std::mem::offset_of!(Frame, projection_matrix) == 16);
    assert!(std::mem::offset_of!(Frame, canvas_modulate) == 80);
    assert!(std::mem::offset_of!(Frame, light_count) == 96);
    assert!(std::mem::offset_of!(Frame, light_position) == 112);
    assert!(std::mem::offset_of!(Frame, light_color) == 368);
    assert!(std::mem::offset_of!(Frame, light_axes) == 624);
    assert!(size_of::<Frame>() == 880);
};

impl Default for Frame {
    fn default() -> Self {
        Self {
            canvas_modulate: [1.0, 1.0, 1.0, 1.0],
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The buffer `Material`: group 1, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Material {
    /// `float top`.
    pub top: f32,
    /// `float bottom`.
    pub bottom: f32,
    /// `float blob_threshold`.
    pub blob_threshold: f32,
    pub _padding0: [u32; 1],
    /// `vec4 background_edge`.
    pub background_edge: [f32; 4],
    /// `vec4 background_center`.
    pub background_center: [f32; 4],
    /// `vec4 blob_top`.
    pub blob_top: [f32; 4],
    /// `vec4 blob_bottom`.
    pub blob_bottom: [f32; 4],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, top) == 0);
    assert!(std::mem::offset_of!(Material, bottom) == 4);
    assert!(std::mem::offset_of!(Material, blob_threshold) == 8);
    assert!(std::mem::offset_of!(Material, background_edge) == 16);
    assert!(std::mem::offset_of!(Material, background_center) == 32);
    assert!(std::mem::offset_of!(Material, blob_top) == 48);
    assert!(std::mem::offset_of!(Material, blob_bottom) == 64);
    assert!(size_of::<Material>() == 80);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            bottom: 1.0,
            blob_threshold: 1.0,
            background_edge: [1.0, 0.0, 0.6, 1.0],
            background_center: [0.4, 0.0, 1.0, 0.4],
            blob_top: [1.0, 0.4, 0.4, 1.0],
            blob_bottom: [1.0, 1.0, 0.3, 1.0],
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The buffer `Object`: group 2, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Object {
    /// `mat4 WORLD_MATRIX`. The host sets it: the model view matrix.
    pub world_matrix: [[f32; 4]; 4],
    /// `vec4 MODULATE`. The host sets it: godot modulate.
    pub modulate: [f32; 4],
}

const _: () = {
    assert!(std::mem::offset_of!(Object, world_matrix) == 0);
    assert!(std::mem::offset_of!(Object, modulate) == 64);
    assert!(size_of::<Object>() == 80);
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
    pub position: [f32; 2],
    /// `in_uv`.
    pub tex_coord_0: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2,
            2 => Float32x2,
        ],
    };
}

pub const LIGHT_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::ClampToEdge,
    address_mode_v: wgpu::AddressMode::ClampToEdge,
    address_mode_w: wgpu::AddressMode::ClampToEdge,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 0.25,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub const TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::ClampToEdge,
    address_mode_v: wgpu::AddressMode::ClampToEdge,
    address_mode_w: wgpu::AddressMode::ClampToEdge,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 0.25,
    compare: None,
    anisotropy_clamp: 1,
    border_color: None,
};

pub struct Group0<'a> {
    /// Holds the bytes of [`Frame`].
    pub frame: &'a wgpu::Buffer,
    /// The engine's picture: godot canvas light texture. Unset, it is [1.0, 1.0, 1.0, 1.0].
    pub light_texture: &'a wgpu::TextureView,
    /// Made from [`LIGHT_TEXTURE_SAMPLER`].
    pub light_texture_sampler: &'a wgpu::Sampler,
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
                    min_binding_size: wgpu::BufferSize::new(880),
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
                    resource: self.frame.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(self.light_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.light_texture_sampler),
                },
            ],
        })
    }
}

pub struct Group1<'a> {
    /// Holds the bytes of [`Material`].
    pub material: &'a wgpu::Buffer,
}

impl Group1<'_> {
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: wgpu::BufferSize::new(80),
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
                    resource: self.material.as_entire_binding(),
                },
            ],
        })
    }
}

pub struct Group2<'a> {
    /// Holds the bytes of [`Object`].
    pub object: &'a wgpu::Buffer,
    /// The engine's picture: godot item texture. Unset, it is [1.0, 1.0, 1.0, 1.0].
    pub texture: &'a wgpu::TextureView,
    /// Made from [`TEXTURE_SAMPLER`].
    pub texture_sampler: &'a wgpu::Sampler,
}

impl Group2<'_> {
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
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::TextureView(self.texture),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.texture_sampler),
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
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::OneMinusSrcAlpha,
        operation: wgpu::BlendOperation::Add,
    },
});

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
        label: Some("lava_lamp"),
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
