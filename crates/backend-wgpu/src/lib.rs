//! Draws a [`Frame`] with wgpu, from WGSL or from SPIR-V that is passed through unread.

mod bindings;
mod convert;
mod device;
mod encode;
mod pipelines;
mod resources;
mod timing;

use std::time::Instant;

use shaderport_frame::{
    Adapter, AdapterChoice, Backend, BackendError, BackendKind, Frame, Output, Timing,
};

use crate::device::Gpu;
use crate::encode::Prepared;
use crate::pipelines::Pipelines;

/// Every adapter that wgpu can use, the best first.
pub fn adapters() -> Vec<Adapter> {
    device::candidates().into_iter().map(|(adapter, _)| adapter).collect()
}

/// Starts `wgpu-wgsl` or `wgpu-spirv`.
pub fn open(kind: BackendKind, choice: &AdapterChoice) -> Result<Box<dyn Backend>, BackendError> {
    let mut candidates = device::candidates();
    if kind == BackendKind::WgpuSpirv {
        candidates.retain(|(_, handle)| device::takes_spirv(handle));
    }
    let (adapter, handle) = choice.choose(candidates)?;
    let gpu = Gpu::open(&handle)?;
    Ok(Box::new(WgpuBackend { adapter, gpu, pipelines: Pipelines::checked() }))
}

struct WgpuBackend {
    adapter: Adapter,
    gpu: Gpu,
    pipelines: Pipelines,
}

impl Backend for WgpuBackend {
    fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    fn draw(&mut self, frame: &Frame) -> Result<Output, BackendError> {
        frame.validate()?;
        let prepared = Prepared::new(&self.gpu, &mut self.pipelines, frame)?;
        let mut encoder = self.gpu.encoder();
        let reads = prepared.encode(&mut encoder, &frame.steps);
        self.gpu.run(encoder)?;
        reads.collect(&self.gpu)
    }

    fn time(&mut self, frame: &Frame, runs: u32) -> Result<Timing, BackendError> {
        frame.validate()?;
        let mut pipelines = Pipelines::unchecked();
        let prepared = Prepared::new(&self.gpu, &mut pipelines, frame)?;
        let timer = timing::Timer::new(&self.gpu, &self.adapter);
        let start = Instant::now();
        timer.run(&prepared, frame)?;
        let first = start.elapsed();
        let runs = (0..runs).map(|_| timer.run(&prepared, frame)).collect::<Result<_, _>>()?;
        Ok(Timing::new(pipelines.time_spent(), first, runs, timer.clock()))
    }
}
