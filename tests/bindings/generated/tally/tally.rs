// wgpu bindings for `tally`. They need the crates wgpu and bytemuck,
// the latter with its features `derive` and `min_const_generics`.

pub const SOURCE: &str = include_str!("tally.wgsl");

/// The buffer `Totals`: group 2, binding 3.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Totals {
    /// `uint count`.
    pub count: u32,
    pub _padding0: [u32; 3],
    /// `vec3[] sums`. More elements may follow in the buffer.
    pub sums: [[f32; 4]; 1],
}

const _: () = {
    assert!(std::mem::offset_of!(Totals, count) == 0);
    assert!(std::mem::offset_of!(Totals, sums) == 16);
    assert!(size_of::<Totals>() == 32);
};

impl Default for Totals {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

pub struct Group2<'a> {
    /// The picture for `marks`.
    pub marks: &'a wgpu::TextureView,
    /// Holds the bytes of [`Totals`].
    pub totals: &'a wgpu::Buffer,
}

impl Group2<'_> {
    pub const LAYOUT: wgpu::BindGroupLayoutDescriptor<'static> = wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[
            wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::StorageTexture {
                    access: wgpu::StorageTextureAccess::WriteOnly,
                    format: wgpu::TextureFormat::Rgba8Unorm,
                    view_dimension: wgpu::TextureViewDimension::D2,
                },
                count: None,
            },
            wgpu::BindGroupLayoutEntry {
                binding: 3,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Storage { read_only: false },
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
                    resource: wgpu::BindingResource::TextureView(self.marks),
                },
                wgpu::BindGroupEntry {
                    binding: 3,
                    resource: self.totals.as_entire_binding(),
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
            None,
            Some(&device.create_bind_group_layout(&Group2::LAYOUT)),
        ],
        immediate_size: 0,
    })
}

pub const WORKGROUP_SIZE: [u32; 3] = [8, 4, 1];

pub fn pipeline(device: &wgpu::Device) -> wgpu::ComputePipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
    });
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("tally"),
        layout: Some(&pipeline_layout(device)),
        module: &module,
        entry_point: Some("cs_main"),
        compilation_options: Default::default(),
        cache: None,
    })
}
