// wgpu bindings for `outer_waterfall`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("outer_waterfall.wgsl");

/// The buffer `Frame`: group 0, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Frame {
    /// `mat4 viewProjectionMatrix`. The host sets it: the transposed view projection matrix.
    pub view_projection_matrix: [[f32; 4]; 4],
    /// `vec3 viewPosition`. The host sets it: camera position.
    pub view_position: [f32; 3],
    /// `float elapsedTime`. The host sets it: time.
    pub elapsed_time: f32,
    /// `int directionalCount`. The host sets it: goknar light count directional.
    pub directional_count: i32,
    pub _padding0: [u32; 3],
    /// `vec3[4] directionalIntensity`. The host sets it: goknar lights kind directional, property intensity.
    pub directional_intensity: [[f32; 4]; 4],
    /// `vec3[4] directionalDirection`. The host sets it: goknar lights kind directional, property direction.
    pub directional_direction: [[f32; 4]; 4],
    /// `vec2[4] directionalShadow`. The host sets it: goknar lights kind directional, property shadow.
    pub directional_shadow: [[f32; 4]; 4],
    /// `mat4[4] directionalShadowMatrix`. The host sets it: goknar lights kind directional, property shadow matrix.
    pub directional_shadow_matrix: [[[f32; 4]; 4]; 4],
    /// `int pointCount`. The host sets it: goknar light count point.
    pub point_count: i32,
    pub _padding1: [u32; 3],
    /// `vec3[16] pointIntensity`. The host sets it: goknar lights kind point, property intensity.
    pub point_intensity: [[f32; 4]; 16],
    /// `vec4[16] pointPosition`. The host sets it: goknar lights kind point, property position.
    pub point_position: [[f32; 4]; 16],
    /// `vec2[16] pointShadow`. The host sets it: goknar lights kind point, property shadow.
    pub point_shadow: [[f32; 4]; 16],
    /// `int spotCount`. The host sets it: goknar light count spot.
    pub spot_count: i32,
    pub _padding2: [u32; 3],
    /// `vec3[8] spotIntensity`. The host sets it: goknar lights kind spot, property intensity.
    pub spot_intensity: [[f32; 4]; 8],
    /// `vec3[8] spotPosition`. The host sets it: goknar lights kind spot, property position.
    pub spot_position: [[f32; 4]; 8],
    /// `vec3[8] spotDirection`. The host sets it: goknar lights kind spot, property direction.
    pub spot_direction: [[f32; 4]; 8],
    /// `vec2[8] spotCone`. The host sets it: goknar lights kind spot, property cone.
    pub spot_cone: [[f32; 4]; 8],
    /// `vec2[8] spotShadow`. The host sets it: goknar lights kind spot, property shadow.
    pub spot_shadow: [[f32; 4]; 8],
    /// `mat4[8] spotShadowMatrix`. The host sets it: goknar lights kind spot, property shadow matrix.
    pub spot_shadow_matrix: [[[f32; 4]; 4]; 8],
}

const _: () = {
    assert!(std::mem::offset_of!(Frame, view_projection_matrix) == 0);
    assert!(std::mem::offset_of!(Frame, view_position) == 64);
    assert!(std::mem::offset_of!(Frame, elapsed_time) == 76);
    assert!(std::mem::offset_of!(Frame, directional_count) == 80);
    assert!(std::mem::offset_of!(Frame, directional_intensity) == 96);
    assert!(std::mem::offset_of!(Frame, directional_direction) == 160);
    assert!(std::mem::offset_of!(Frame, directional_shadow) == 224);
    assert!(std::mem::offset_of!(Frame, directional_shadow_matrix) == 288);
    assert!(std::mem::offset_of!(Frame, point_count) == 544);
    assert!(std::mem::offset_of!(Frame, point_intensity) == 560);
    assert!(std::mem::offset_of!(Frame, point_position) == 816);
    assert!(std::mem::offset_of!(Frame, point_shadow) == 1072);
    assert!(std::mem::offset_of!(Frame, spot_count) == 1328);
    assert!(std::mem::offset_of!(Frame, spot_intensity) == 1344);
    assert!(std::mem::offset_of!(Frame, spot_position) == 1472);
    assert!(std::mem::offset_of!(Frame, spot_direction) == 1600);
    assert!(std::mem::offset_of!(Frame, spot_cone) == 1728);
    assert!(std::mem::offset_of!(Frame, spot_shadow) == 1856);
    assert!(std::mem::offset_of!(Frame, spot_shadow_matrix) == 1984);
    assert!(size_of::<Frame>() == 2496);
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
    /// `vec4 baseColor`.
    pub base_color: [f32; 4],
    /// `vec3 emmisiveColor`.
    pub emmisive_color: [f32; 3],
    pub _padding0: [u32; 1],
    /// `vec3 specular`.
    pub specular: [f32; 3],
    /// `float phongExponent`.
    pub phong_exponent: f32,
    /// `float translucency`.
    pub translucency: f32,
    pub _padding1: [u32; 3],
}

const _: () = {
    assert!(std::mem::offset_of!(Material, base_color) == 0);
    assert!(std::mem::offset_of!(Material, emmisive_color) == 16);
    assert!(std::mem::offset_of!(Material, specular) == 32);
    assert!(std::mem::offset_of!(Material, phong_exponent) == 44);
    assert!(std::mem::offset_of!(Material, translucency) == 48);
    assert!(size_of::<Material>() == 64);
};

impl Default for Material {
    fn default() -> Self {
        Self {
            phong_exponent: 1.0,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// The buffer `Object`: group 2, binding 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Object {
    /// `mat4 modelMatrix`. The host sets it: the transposed model matrix.
    pub model_matrix: [[f32; 4]; 4],
}

const _: () = {
    assert!(std::mem::offset_of!(Object, model_matrix) == 0);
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
    pub position: [f32; 3],
    /// `normal`.
    pub normal: [f32; 3],
    /// `uv`.
    pub tex_coord_0: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            1 => Float32x3,
            2 => Float32x3,
            3 => Float32x2,
        ],
    };
}

pub const SHADOW_MAPS_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::ClampToEdge,
    address_mode_v: wgpu::AddressMode::ClampToEdge,
    address_mode_w: wgpu::AddressMode::ClampToEdge,
    mag_filter: wgpu::FilterMode::Linear,
    min_filter: wgpu::FilterMode::Linear,
    mipmap_filter: wgpu::MipmapFilterMode::Nearest,
    lod_min_clamp: 0.0,
    lod_max_clamp: 0.25,
    compare: Some(wgpu::CompareFunction::LessEqual),
    anisotropy_clamp: 1,
    border_color: None,
};

pub const SPIRAL_FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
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

pub const FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
    label: None,
    address_mode_u: wgpu::AddressMode::Repeat,
    address_mode_v: wgpu::AddressMode::Repeat,
    address_mode_w: wgpu::AddressMode::Repeat,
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
    /// The render target `shadow_maps`.
    pub shadow_maps: &'a wgpu::TextureView,
    /// Made from [`SHADOW_MAPS_SAMPLER`].
    pub shadow_maps_sampler: &'a wgpu::Sampler,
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
                    min_binding_size: wgpu::BufferSize::new(2496),
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 1,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Depth,
                    view_dimension: wgpu::TextureViewDimension::D2Array,
                    multisampled: false,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 2,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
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
                    resource: wgpu::BindingResource::TextureView(self.shadow_maps),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.shadow_maps_sampler),
                },
            ],
        })
    }
}

pub struct Group1<'a> {
    /// Holds the bytes of [`Material`].
    pub material: &'a wgpu::Buffer,
    /// The picture `trail.png`.
    pub spiral_flow_texture: &'a wgpu::TextureView,
    /// Made from [`SPIRAL_FLOW_TEXTURE_SAMPLER`].
    pub spiral_flow_texture_sampler: &'a wgpu::Sampler,
    /// The picture `flow.png`.
    pub flow_texture: &'a wgpu::TextureView,
    /// Made from [`FLOW_TEXTURE_SAMPLER`].
    pub flow_texture_sampler: &'a wgpu::Sampler,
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
                    resource: wgpu::BindingResource::TextureView(self.spiral_flow_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 2,
                    resource: wgpu::BindingResource::Sampler(self.spiral_flow_texture_sampler),
                },
                wgpu::BindGroupEntry {
                    binding: 3,
                    resource: wgpu::BindingResource::TextureView(self.flow_texture),
                },
                wgpu::BindGroupEntry {
                    binding: 4,
                    resource: wgpu::BindingResource::Sampler(self.flow_texture_sampler),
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
    cull_mode: Some(wgpu::Face::Back),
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
        label: Some("outer_waterfall"),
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

/// The pass `geometry`.
pub mod geometry {
    pub const SOURCE: &str = include_str!("outer_waterfall.geometry.wgsl");

    /// The buffer `Frame`: group 0, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Frame {
        /// `mat4 viewProjectionMatrix`. The host sets it: the transposed view projection matrix.
        pub view_projection_matrix: [[f32; 4]; 4],
        /// `float elapsedTime`. The host sets it: time.
        pub elapsed_time: f32,
        pub _padding0: [u32; 3],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Frame, view_projection_matrix) == 0);
        assert!(std::mem::offset_of!(Frame, elapsed_time) == 64);
        assert!(size_of::<Frame>() == 80);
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
        /// `vec4 baseColor`.
        pub base_color: [f32; 4],
        /// `vec3 emmisiveColor`.
        pub emmisive_color: [f32; 3],
        pub _padding0: [u32; 1],
        /// `vec3 specular`.
        pub specular: [f32; 3],
        /// `float phongExponent`.
        pub phong_exponent: f32,
        /// `float translucency`.
        pub translucency: f32,
        pub _padding1: [u32; 3],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Material, base_color) == 0);
        assert!(std::mem::offset_of!(Material, emmisive_color) == 16);
        assert!(std::mem::offset_of!(Material, specular) == 32);
        assert!(std::mem::offset_of!(Material, phong_exponent) == 44);
        assert!(std::mem::offset_of!(Material, translucency) == 48);
        assert!(size_of::<Material>() == 64);
    };

    impl Default for Material {
        fn default() -> Self {
            Self {
                phong_exponent: 1.0,
                ..bytemuck::Zeroable::zeroed()
            }
        }
    }

    /// The buffer `Object`: group 2, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Object {
        /// `mat4 modelMatrix`. The host sets it: the transposed model matrix.
        pub model_matrix: [[f32; 4]; 4],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Object, model_matrix) == 0);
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
        pub position: [f32; 3],
        /// `normal`.
        pub normal: [f32; 3],
        /// `uv`.
        pub tex_coord_0: [f32; 2],
    }

    impl Vertex {
        pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                1 => Float32x3,
                2 => Float32x3,
                3 => Float32x2,
            ],
        };
    }

    pub const SPIRAL_FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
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

    pub const FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        address_mode_w: wgpu::AddressMode::Repeat,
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
                        resource: self.frame.as_entire_binding(),
                    },
                ],
            })
        }
    }

    pub struct Group1<'a> {
        /// Holds the bytes of [`Material`].
        pub material: &'a wgpu::Buffer,
        /// The picture `trail.png`.
        pub spiral_flow_texture: &'a wgpu::TextureView,
        /// Made from [`SPIRAL_FLOW_TEXTURE_SAMPLER`].
        pub spiral_flow_texture_sampler: &'a wgpu::Sampler,
        /// The picture `flow.png`.
        pub flow_texture: &'a wgpu::TextureView,
        /// Made from [`FLOW_TEXTURE_SAMPLER`].
        pub flow_texture_sampler: &'a wgpu::Sampler,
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
                        resource: wgpu::BindingResource::TextureView(self.spiral_flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 2,
                        resource: wgpu::BindingResource::Sampler(self.spiral_flow_texture_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 3,
                        resource: wgpu::BindingResource::TextureView(self.flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 4,
                        resource: wgpu::BindingResource::Sampler(self.flow_texture_sampler),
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
        colors: [wgpu::TextureFormat; 4],
        depth: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("outer_waterfall.geometry"),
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
}

/// The pass `lighting`.
pub mod lighting {
    pub const SOURCE: &str = include_str!("outer_waterfall.lighting.wgsl");

    /// The buffer `Frame`: group 0, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Frame {
        /// `vec3 viewPosition`. The host sets it: camera position.
        pub view_position: [f32; 3],
        /// `int directionalCount`. The host sets it: goknar light count directional.
        pub directional_count: i32,
        /// `vec3[4] directionalIntensity`. The host sets it: goknar lights kind directional, property intensity.
        pub directional_intensity: [[f32; 4]; 4],
        /// `vec3[4] directionalDirection`. The host sets it: goknar lights kind directional, property direction.
        pub directional_direction: [[f32; 4]; 4],
        /// `vec2[4] directionalShadow`. The host sets it: goknar lights kind directional, property shadow.
        pub directional_shadow: [[f32; 4]; 4],
        /// `mat4[4] directionalShadowMatrix`. The host sets it: goknar lights kind directional, property shadow matrix.
        pub directional_shadow_matrix: [[[f32; 4]; 4]; 4],
        /// `int pointCount`. The host sets it: goknar light count point.
        pub point_count: i32,
        pub _padding0: [u32; 3],
        /// `vec3[16] pointIntensity`. The host sets it: goknar lights kind point, property intensity.
        pub point_intensity: [[f32; 4]; 16],
        /// `vec4[16] pointPosition`. The host sets it: goknar lights kind point, property position.
        pub point_position: [[f32; 4]; 16],
        /// `vec2[16] pointShadow`. The host sets it: goknar lights kind point, property shadow.
        pub point_shadow: [[f32; 4]; 16],
        /// `int spotCount`. The host sets it: goknar light count spot.
        pub spot_count: i32,
        pub _padding1: [u32; 3],
        /// `vec3[8] spotIntensity`. The host sets it: goknar lights kind spot, property intensity.
        pub spot_intensity: [[f32; 4]; 8],
        /// `vec3[8] spotPosition`. The host sets it: goknar lights kind spot, property position.
        pub spot_position: [[f32; 4]; 8],
        /// `vec3[8] spotDirection`. The host sets it: goknar lights kind spot, property direction.
        pub spot_direction: [[f32; 4]; 8],
        /// `vec2[8] spotCone`. The host sets it: goknar lights kind spot, property cone.
        pub spot_cone: [[f32; 4]; 8],
        /// `vec2[8] spotShadow`. The host sets it: goknar lights kind spot, property shadow.
        pub spot_shadow: [[f32; 4]; 8],
        /// `mat4[8] spotShadowMatrix`. The host sets it: goknar lights kind spot, property shadow matrix.
        pub spot_shadow_matrix: [[[f32; 4]; 4]; 8],
        /// `mat4 inverseViewProjectionMatrix`. The host sets it: the transposed inverse view projection matrix.
        pub inverse_view_projection_matrix: [[f32; 4]; 4],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Frame, view_position) == 0);
        assert!(std::mem::offset_of!(Frame, directional_count) == 12);
        assert!(std::mem::offset_of!(Frame, directional_intensity) == 16);
        assert!(std::mem::offset_of!(Frame, directional_direction) == 80);
        assert!(std::mem::offset_of!(Frame, directional_shadow) == 144);
        assert!(std::mem::offset_of!(Frame, directional_shadow_matrix) == 208);
        assert!(std::mem::offset_of!(Frame, point_count) == 464);
        assert!(std::mem::offset_of!(Frame, point_intensity) == 480);
        assert!(std::mem::offset_of!(Frame, point_position) == 736);
        assert!(std::mem::offset_of!(Frame, point_shadow) == 992);
        assert!(std::mem::offset_of!(Frame, spot_count) == 1248);
        assert!(std::mem::offset_of!(Frame, spot_intensity) == 1264);
        assert!(std::mem::offset_of!(Frame, spot_position) == 1392);
        assert!(std::mem::offset_of!(Frame, spot_direction) == 1520);
        assert!(std::mem::offset_of!(Frame, spot_cone) == 1648);
        assert!(std::mem::offset_of!(Frame, spot_shadow) == 1776);
        assert!(std::mem::offset_of!(Frame, spot_shadow_matrix) == 1904);
        assert!(std::mem::offset_of!(Frame, inverse_view_projection_matrix) == 2416);
        assert!(size_of::<Frame>() == 2480);
    };

    impl Default for Frame {
        fn default() -> Self {
            bytemuck::Zeroable::zeroed()
        }
    }

    pub const SURFACE_DEPTH_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Nearest,
        min_filter: wgpu::FilterMode::Nearest,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: None,
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub const SURFACE_BASE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Nearest,
        min_filter: wgpu::FilterMode::Nearest,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: None,
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub const SURFACE_NORMAL_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Nearest,
        min_filter: wgpu::FilterMode::Nearest,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: None,
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub const SURFACE_SPECULAR_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Nearest,
        min_filter: wgpu::FilterMode::Nearest,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: None,
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub const SURFACE_EMISSION_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Nearest,
        min_filter: wgpu::FilterMode::Nearest,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: None,
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub const SHADOW_MAPS_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::ClampToEdge,
        address_mode_v: wgpu::AddressMode::ClampToEdge,
        address_mode_w: wgpu::AddressMode::ClampToEdge,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Nearest,
        lod_min_clamp: 0.0,
        lod_max_clamp: 0.25,
        compare: Some(wgpu::CompareFunction::LessEqual),
        anisotropy_clamp: 1,
        border_color: None,
    };

    pub struct Group0<'a> {
        /// Holds the bytes of [`Frame`].
        pub frame: &'a wgpu::Buffer,
        /// The render target `surface_depth`.
        pub surface_depth: &'a wgpu::TextureView,
        /// Made from [`SURFACE_DEPTH_SAMPLER`].
        pub surface_depth_sampler: &'a wgpu::Sampler,
        /// The render target `surface_base`.
        pub surface_base: &'a wgpu::TextureView,
        /// Made from [`SURFACE_BASE_SAMPLER`].
        pub surface_base_sampler: &'a wgpu::Sampler,
        /// The render target `surface_normal`.
        pub surface_normal: &'a wgpu::TextureView,
        /// Made from [`SURFACE_NORMAL_SAMPLER`].
        pub surface_normal_sampler: &'a wgpu::Sampler,
        /// The render target `surface_specular`.
        pub surface_specular: &'a wgpu::TextureView,
        /// Made from [`SURFACE_SPECULAR_SAMPLER`].
        pub surface_specular_sampler: &'a wgpu::Sampler,
        /// The render target `surface_emission`.
        pub surface_emission: &'a wgpu::TextureView,
        /// Made from [`SURFACE_EMISSION_SAMPLER`].
        pub surface_emission_sampler: &'a wgpu::Sampler,
        /// The render target `shadow_maps`.
        pub shadow_maps: &'a wgpu::TextureView,
        /// Made from [`SHADOW_MAPS_SAMPLER`].
        pub shadow_maps_sampler: &'a wgpu::Sampler,
    }

    impl Group0<'_> {
        pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[
                wgpu::BindGroupLayoutEntry {
                    binding: 0,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Buffer {
                        ty: wgpu::BufferBindingType::Uniform,
                        has_dynamic_offset: false,
                        min_binding_size: wgpu::BufferSize::new(2480),
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 1,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: false },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 2,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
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
                wgpu::BindGroupLayoutEntry {
                    binding: 7,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 8,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 9,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 10,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 11,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Depth,
                        view_dimension: wgpu::TextureViewDimension::D2Array,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 12,
                    visibility: wgpu::ShaderStages::FRAGMENT,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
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
                        resource: wgpu::BindingResource::TextureView(self.surface_depth),
                    },
                    wgpu::BindGroupEntry {
                        binding: 2,
                        resource: wgpu::BindingResource::Sampler(self.surface_depth_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 3,
                        resource: wgpu::BindingResource::TextureView(self.surface_base),
                    },
                    wgpu::BindGroupEntry {
                        binding: 4,
                        resource: wgpu::BindingResource::Sampler(self.surface_base_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 5,
                        resource: wgpu::BindingResource::TextureView(self.surface_normal),
                    },
                    wgpu::BindGroupEntry {
                        binding: 6,
                        resource: wgpu::BindingResource::Sampler(self.surface_normal_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 7,
                        resource: wgpu::BindingResource::TextureView(self.surface_specular),
                    },
                    wgpu::BindGroupEntry {
                        binding: 8,
                        resource: wgpu::BindingResource::Sampler(self.surface_specular_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 9,
                        resource: wgpu::BindingResource::TextureView(self.surface_emission),
                    },
                    wgpu::BindGroupEntry {
                        binding: 10,
                        resource: wgpu::BindingResource::Sampler(self.surface_emission_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 11,
                        resource: wgpu::BindingResource::TextureView(self.shadow_maps),
                    },
                    wgpu::BindGroupEntry {
                        binding: 12,
                        resource: wgpu::BindingResource::Sampler(self.shadow_maps_sampler),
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
            label: Some("outer_waterfall.lighting"),
            layout: Some(&pipeline_layout(device)),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some("vs_main"),
                compilation_options: Default::default(),
                buffers: &[],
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
}

/// The pass `shadow`.
pub mod shadow {
    pub const SOURCE: &str = include_str!("outer_waterfall.shadow.wgsl");

    /// The buffer `Frame`: group 0, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Frame {
        /// `mat4 viewProjectionMatrix`. The host sets it: the transposed view projection matrix.
        pub view_projection_matrix: [[f32; 4]; 4],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Frame, view_projection_matrix) == 0);
        assert!(size_of::<Frame>() == 64);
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
        /// `vec4 baseColor`.
        pub base_color: [f32; 4],
        /// `vec3 emmisiveColor`.
        pub emmisive_color: [f32; 3],
        pub _padding0: [u32; 1],
        /// `vec3 specular`.
        pub specular: [f32; 3],
        /// `float phongExponent`.
        pub phong_exponent: f32,
        /// `float translucency`.
        pub translucency: f32,
        pub _padding1: [u32; 3],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Material, base_color) == 0);
        assert!(std::mem::offset_of!(Material, emmisive_color) == 16);
        assert!(std::mem::offset_of!(Material, specular) == 32);
        assert!(std::mem::offset_of!(Material, phong_exponent) == 44);
        assert!(std::mem::offset_of!(Material, translucency) == 48);
        assert!(size_of::<Material>() == 64);
    };

    impl Default for Material {
        fn default() -> Self {
            Self {
                phong_exponent: 1.0,
                ..bytemuck::Zeroable::zeroed()
            }
        }
    }

    /// The buffer `Object`: group 2, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Object {
        /// `mat4 modelMatrix`. The host sets it: the transposed model matrix.
        pub model_matrix: [[f32; 4]; 4],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Object, model_matrix) == 0);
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
        pub position: [f32; 3],
    }

    impl Vertex {
        pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                1 => Float32x3,
            ],
        };
    }

    pub const SPIRAL_FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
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

    pub const FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        address_mode_w: wgpu::AddressMode::Repeat,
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
                        resource: self.frame.as_entire_binding(),
                    },
                ],
            })
        }
    }

    pub struct Group1<'a> {
        /// Holds the bytes of [`Material`].
        pub material: &'a wgpu::Buffer,
        /// The picture `trail.png`.
        pub spiral_flow_texture: &'a wgpu::TextureView,
        /// Made from [`SPIRAL_FLOW_TEXTURE_SAMPLER`].
        pub spiral_flow_texture_sampler: &'a wgpu::Sampler,
        /// The picture `flow.png`.
        pub flow_texture: &'a wgpu::TextureView,
        /// Made from [`FLOW_TEXTURE_SAMPLER`].
        pub flow_texture_sampler: &'a wgpu::Sampler,
    }

    impl Group1<'_> {
        pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[
                wgpu::BindGroupLayoutEntry {
                    binding: 0,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Buffer {
                        ty: wgpu::BufferBindingType::Uniform,
                        has_dynamic_offset: false,
                        min_binding_size: wgpu::BufferSize::new(64),
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 1,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 2,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 3,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 4,
                    visibility: wgpu::ShaderStages::NONE,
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
                        resource: wgpu::BindingResource::TextureView(self.spiral_flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 2,
                        resource: wgpu::BindingResource::Sampler(self.spiral_flow_texture_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 3,
                        resource: wgpu::BindingResource::TextureView(self.flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 4,
                        resource: wgpu::BindingResource::Sampler(self.flow_texture_sampler),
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
        colors: [wgpu::TextureFormat; 0],
        depth: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("outer_waterfall.shadow"),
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
}

/// The pass `point_shadow`.
pub mod point_shadow {
    pub const SOURCE: &str = include_str!("outer_waterfall.point_shadow.wgsl");

    /// The buffer `Frame`: group 0, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Frame {
        /// `vec4 shadowLight`. The host sets it: goknar shadow light.
        pub shadow_light: [f32; 4],
        /// `int shadowFace`. The host sets it: goknar shadow face.
        pub shadow_face: i32,
        pub _padding0: [u32; 3],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Frame, shadow_light) == 0);
        assert!(std::mem::offset_of!(Frame, shadow_face) == 16);
        assert!(size_of::<Frame>() == 32);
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
        /// `vec4 baseColor`.
        pub base_color: [f32; 4],
        /// `vec3 emmisiveColor`.
        pub emmisive_color: [f32; 3],
        pub _padding0: [u32; 1],
        /// `vec3 specular`.
        pub specular: [f32; 3],
        /// `float phongExponent`.
        pub phong_exponent: f32,
        /// `float translucency`.
        pub translucency: f32,
        pub _padding1: [u32; 3],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Material, base_color) == 0);
        assert!(std::mem::offset_of!(Material, emmisive_color) == 16);
        assert!(std::mem::offset_of!(Material, specular) == 32);
        assert!(std::mem::offset_of!(Material, phong_exponent) == 44);
        assert!(std::mem::offset_of!(Material, translucency) == 48);
        assert!(size_of::<Material>() == 64);
    };

    impl Default for Material {
        fn default() -> Self {
            Self {
                phong_exponent: 1.0,
                ..bytemuck::Zeroable::zeroed()
            }
        }
    }

    /// The buffer `Object`: group 2, binding 0.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
    pub struct Object {
        /// `mat4 modelMatrix`. The host sets it: the transposed model matrix.
        pub model_matrix: [[f32; 4]; 4],
    }

    const _: () = {
        assert!(std::mem::offset_of!(Object, model_matrix) == 0);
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
        pub position: [f32; 3],
    }

    impl Vertex {
        pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
            array_stride: size_of::<Self>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![
                1 => Float32x3,
            ],
        };
    }

    pub const SPIRAL_FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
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

    pub const FLOW_TEXTURE_SAMPLER: wgpu::SamplerDescriptor<'static> = wgpu::SamplerDescriptor {
        label: None,
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        address_mode_w: wgpu::AddressMode::Repeat,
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
                        min_binding_size: wgpu::BufferSize::new(32),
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
        /// The picture `trail.png`.
        pub spiral_flow_texture: &'a wgpu::TextureView,
        /// Made from [`SPIRAL_FLOW_TEXTURE_SAMPLER`].
        pub spiral_flow_texture_sampler: &'a wgpu::Sampler,
        /// The picture `flow.png`.
        pub flow_texture: &'a wgpu::TextureView,
        /// Made from [`FLOW_TEXTURE_SAMPLER`].
        pub flow_texture_sampler: &'a wgpu::Sampler,
    }

    impl Group1<'_> {
        pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[
                wgpu::BindGroupLayoutEntry {
                    binding: 0,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Buffer {
                        ty: wgpu::BufferBindingType::Uniform,
                        has_dynamic_offset: false,
                        min_binding_size: wgpu::BufferSize::new(64),
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 1,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 2,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 3,
                    visibility: wgpu::ShaderStages::NONE,
                    ty: wgpu::BindingType::Texture {
                        sample_type: wgpu::TextureSampleType::Float { filterable: true },
                        view_dimension: wgpu::TextureViewDimension::D2,
                        multisampled: false,
                    },
                    count: None,
                },
                wgpu::BindGroupLayoutEntry {
                    binding: 4,
                    visibility: wgpu::ShaderStages::NONE,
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
                        resource: wgpu::BindingResource::TextureView(self.spiral_flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 2,
                        resource: wgpu::BindingResource::Sampler(self.spiral_flow_texture_sampler),
                    },
                    wgpu::BindGroupEntry {
                        binding: 3,
                        resource: wgpu::BindingResource::TextureView(self.flow_texture),
                    },
                    wgpu::BindGroupEntry {
                        binding: 4,
                        resource: wgpu::BindingResource::Sampler(self.flow_texture_sampler),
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
        colors: [wgpu::TextureFormat; 0],
        depth: Option<wgpu::TextureFormat>,
    ) -> wgpu::RenderPipeline {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("outer_waterfall.point_shadow"),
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
}
