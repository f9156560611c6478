//! The device, with its errors turned into values.

use std::sync::{Arc, Mutex, PoisonError};

use shaderport_frame::{Adapter, BackendError};
use wgpu::Features;

/// Each is asked for where the adapter has it; a frame that needs a missing one gets an error.
const WANTED: Features = Features::PASSTHROUGH_SHADERS
    .union(Features::ADDRESS_MODE_CLAMP_TO_BORDER)
    .union(Features::CLIP_DISTANCES)
    .union(Features::DEPTH32FLOAT_STENCIL8)
    .union(Features::DUAL_SOURCE_BLENDING)
    .union(Features::FLOAT32_BLENDABLE)
    .union(Features::FLOAT32_FILTERABLE)
    .union(Features::IMMEDIATES)
    .union(Features::PRIMITIVE_INDEX)
    .union(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES)
    .union(Features::TIMESTAMP_QUERY)
    .union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS)
    .union(Features::VERTEX_WRITABLE_STORAGE);

pub(crate) fn candidates() -> Vec<(Adapter, wgpu::Adapter)> {
    let backends = wgpu::Backends::PRIMARY;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        // The same in debug and release builds.
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut handles = pollster::block_on(instance.enumerate_adapters(backends));
    handles.sort_by_key(|handle| match handle.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::Cpu => 2,
        _ => 1,
    });
    handles.into_iter().map(|handle| (describe(handle.get_info()), handle)).collect()
}

fn describe(info: wgpu::AdapterInfo) -> Adapter {
    Adapter {
        name: info.name,
        api: format!("{:?}", info.backend),
        driver: if info.driver_info.is_empty() { info.driver } else { info.driver_info },
        software: info.device_type == wgpu::DeviceType::Cpu,
    }
}

pub(crate) fn takes_spirv(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().backend == wgpu::Backend::Vulkan
        && adapter.features().contains(Features::PASSTHROUGH_SHADERS)
}

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first error since the last look; later ones follow from it.
    error: Arc<Mutex<Option<String>>>,
}

impl Gpu {
    pub(crate) fn open(adapter: &wgpu::Adapter) -> Result<Self, BackendError> {
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & WANTED,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| BackendError::Unavailable(error.to_string()))?;
        let error = Arc::new(Mutex::new(None));
        let kept = Arc::clone(&error);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.get_or_insert_with(|| error.to_string());
        }));
        Ok(Self { device, queue, error })
    }

    pub(crate) fn has(&self, features: Features) -> bool {
        self.device.features().contains(features)
    }

    pub(crate) fn take_error(&self) -> Option<String> {
        self.error.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(crate) fn status(&self) -> Result<(), BackendError> {
        self.take_error().map_or(Ok(()), |error| Err(BackendError::Driver(error)))
    }

    pub(crate) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits the commands and waits for them.
    pub(crate) fn run(&self, encoder: wgpu::CommandEncoder) -> Result<(), BackendError> {
        self.queue.submit([encoder.finish()]);
        self.wait()
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// A buffer to copy into and then [`read`](Self::read).
    pub(crate) fn readable_buffer(&self, size: u64) -> wgpu::Buffer {
        self.buffer(size, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ)
    }

    pub(crate) fn read(&self, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView, BackendError> {
        // A failure to map shows in `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.wait()?;
        buffer.get_mapped_range(..).map_err(|error| BackendError::Driver(error.to_string()))
    }

    fn wait(&self) -> Result<(), BackendError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.status()?;
        waited.map(drop).map_err(|error| BackendError::Driver(error.to_string()))
    }
}
