//! Times one run of a frame.

use std::time::{Duration, Instant};

use shaderport_frame::{Adapter, BackendError, Clock, Frame};
use wgpu::{BufferUsages, Features};

use crate::device::Gpu;
use crate::encode::Prepared;

/// Two timestamps.
const RESULT_BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub(crate) struct Timer<'a> {
    gpu: &'a Gpu,
    queries: Option<wgpu::QuerySet>,
}

impl<'a> Timer<'a> {
    pub(crate) fn new(gpu: &'a Gpu, adapter: &Adapter) -> Self {
        let needed = Features::TIMESTAMP_QUERY | Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let descriptor =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let usable = !adapter.software && gpu.has(needed);
        Self { gpu, queries: usable.then(|| gpu.device.create_query_set(&descriptor)) }
    }

    pub(crate) fn clock(&self) -> Clock {
        if self.queries.is_some() { Clock::Gpu } else { Clock::Wall }
    }

    pub(crate) fn run<'f>(
        &self,
        prepared: &Prepared<'f>,
        frame: &'f Frame,
    ) -> Result<Duration, BackendError> {
        let mut encoder = self.gpu.encoder();
        let Some(queries) = &self.queries else {
            prepared.encode(&mut encoder, frame.work());
            let start = Instant::now();
            return self.gpu.run(encoder).map(|()| start.elapsed());
        };
        encoder.write_timestamp(queries, 0);
        prepared.encode(&mut encoder, frame.work());
        encoder.write_timestamp(queries, 1);
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        let resolved = self.gpu.buffer(RESULT_BYTES, usage);
        let readable = self.gpu.readable_buffer(RESULT_BYTES);
        encoder.resolve_query_set(queries, 0..2, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, RESULT_BYTES);
        self.gpu.run(encoder)?;
        let view = self.gpu.read(&readable)?;
        let [start, end] = [0, 1].map(|at| u64::from_le_bytes(view.as_chunks::<8>().0[at]));
        let period = f64::from(self.gpu.queue.get_timestamp_period());
        Ok(Duration::from_nanos((end.saturating_sub(start) as f64 * period) as u64))
    }
}
