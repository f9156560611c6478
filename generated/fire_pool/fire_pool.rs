// wgpu bindings for `fire_pool`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("fire_pool.wgsl");

/// The buffer `Frame`: group 0, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    /// `float TIME`. The host sets it: time.
    pub time: f32,
    pub _padding0: [u32; 3],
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
    assert!(std::mem::offset_of!(Frame, time) == 0);
    assert!(std::mem::offset_of!(Frame, projection) == 16);
    assert!(std::mem::offset_of!(Frame, ambient_light) == 80);
    assert!(std::mem::offset_of!(Frame, light_count) == 92);
    assert!(std::mem::offset_of!(Frame, light_position) == 96);
    assert!(std::mem::offset_of!(Frame, light_color) == 352);
    assert!(std::mem::offset_of!(Frame, light_falloff) == 608);
    assert!(std::mem::offset_of!(Frame, light_axis) == 864);
    assert!(size_of::<Frame>() == 1120);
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
    /// `vec4 hot_color`. A colour, decoded from sRGB to linear.
    pub hot_color: [f32; 4],
    /// `vec4 mid_color`. A colour, decoded from sRGB to linear.
    pub mid_color: [f32; 4],
    /// `vec4 cool_color`. A colour, decoded from sRGB to linear.
    pub cool_color: [f32; 4],
    /// `float master_time_scale`.
    pub master_time_scale: f32,
    /// `float noise_scale_primary`.
    pub noise_scale_primary: f32,
    /// `float noise_scale_secondary`.
    pub noise_scale_secondary: f32,
    /// `float flow_speed_primary`.
    pub flow_speed_primary: f32,
    /// `float flow_speed_secondary`.
    pub flow_speed_secondary: f32,
    /// `float distortion_scale`.
    pub distortion_scale: f32,
    /// `float distortion_speed`.
    pub distortion_speed: f32,
    /// `float distortion_strength`.
    pub distortion_strength: f32,
    /// `float emission_boost`.
    pub emission_boost: f32,
    /// `float cool_thresh`.
    pub cool_thresh: f32,
    /// `float mid_thresh`.
    pub mid_thresh: f32,
    /// `float bubble_strength`.
    pub bubble_strength: f32,
    /// `float bubble_scale`.
    pub bubble_scale: f32,
    /// `float bubble_speed`.
    pub bubble_speed: f32,
    pub _padding0: [u32; 2],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, hot_color) == 0);
    assert!(std::mem::offset_of!(Material, mid_color) == 16);
    assert!(std::mem::offset_of!(Material, cool_color) == 32);
    assert!(std::mem::offset_of!(Material, master_time_scale) == 48);
    assert!(std::mem::offset_of!(Material, noise_scale_primary) == 52);
    assert!(std::mem::offset_of!(Material, noise_scale_secondary) == 56);
    assert!(std::mem::offset_of!(Material, flow_speed_primary) == 60);
    assert!(std::mem::offset_of!(Material, flow_speed_secondary) == 64);
    assert!(std::mem::offset_of!(Material, distortion_scale) == 68);
    assert!(std::mem::offset_of!(Material, distortion_speed) == 72);
    assert!(std::mem::offset_of!(Material, distortion_strength) == 76);
    assert!(std::mem::offset_of!(Material, emission_boost) == 80);
    assert!(std::mem::offset_of!(Material, cool_thresh) == 84);
    assert!(std::mem::offset_of!(Material, mid_thresh) == 88);
    assert!(std::mem::offset_of!(Material, bubble_strength) == 92);
    assert!(std::mem::offset_of!(Material, bubble_scale) == 96);
    assert!(std::mem::offset_of!(Material, bubble_speed) == 100);
    assert!(size_of::<Material>() == 112);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            hot_color: [1.0, 0.21404114, 0.0, 1.0],
            mid_color: [0.4479884, 0.033104766, 0.0, 1.0],
            cool_color: [0.033104766, 0.0039359396, 0.0, 1.0],
            master_time_scale: 1.0,
            noise_scale_primary: 2.5,
            noise_scale_secondary: 5.0,
            flow_speed_primary: 0.06,
            flow_speed_secondary: 0.035,
            distortion_scale: 4.0,
            distortion_speed: 0.04,
            distortion_strength: 0.02,
            emission_boost: 4.0,
            cool_thresh: 0.35,
            mid_thresh: 0.6,
            bubble_strength: 0.1,
            bubble_scale: 4.0,
            bubble_speed: 0.3,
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

pub const NOISE_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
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
                    min_binding_size: wgpu::BufferSize::new(1120),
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
    /// The picture for `noise_texture`. Give it an sRGB format. Unset, it is [1.0, 1.0, 1.0, 1.0].
    pub noise_texture: &'a wgpu::TextureView,
    /// Made from [`NOISE_TEXTURE_SAMPLER`].
    pub noise_texture_sampler: &'a wgpu::Sampler,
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
                    min_binding_size: wgpu::BufferSize::new(112),
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 1,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: true },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 2,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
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

pub const BLEND: Option<wgpu::BlendState> = None;

/// Clear the depth to 1.
pub fn depth_stencil(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(true),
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
        label: Some("fire_pool"),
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
