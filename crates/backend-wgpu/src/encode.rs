//! Turns a frame's steps into commands.

use shaderport_frame::{
    BackendError, Dispatch, Draw, Frame, Output, Picture, Render, Step, Surface,
};
use wgpu::ShaderStages;

use crate::bindings::Binder;
use crate::device::Gpu;
use crate::pipelines::Pipelines;
use crate::resources::{Resources, extent};

/// A frame whose resources and pipelines exist, ready to be encoded any number of times.
pub(crate) struct Prepared<'a> {
    gpu: &'a Gpu,
    frame: &'a Frame,
    resources: Resources,
    /// One for each draw, and for each dispatch, in the frame's order.
    draws: Vec<(wgpu::RenderPipeline, Vec<wgpu::BindGroup>)>,
    dispatches: Vec<(wgpu::ComputePipeline, Vec<wgpu::BindGroup>)>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(
        gpu: &'a Gpu,
        pipelines: &mut Pipelines,
        frame: &'a Frame,
    ) -> Result<Self, BackendError> {
        let resources = Resources::upload(gpu, frame)?;
        let binder = Binder { gpu, frame, resources: &resources };
        let (mut draws, mut dispatches) = (Vec::new(), Vec::new());
        for step in &frame.steps {
            match step {
                Step::Render(render) => {
                    for draw in &render.draws {
                        let stages = ShaderStages::VERTEX_FRAGMENT;
                        let (layout, groups) = binder.bind(draw.program, &draw.inputs, stages)?;
                        draws.push((pipelines.render(gpu, frame, render, draw, layout)?, groups));
                    }
                }
                Step::Dispatch(dispatch) => {
                    let (layout, groups) =
                        binder.bind(dispatch.program, &dispatch.inputs, ShaderStages::COMPUTE)?;
                    let program = frame.program(dispatch.program);
                    dispatches.push((pipelines.compute(gpu, program, &layout)?, groups));
                }
                _ => {}
            }
        }
        Ok(Self { gpu, frame, resources, draws, dispatches })
    }

    /// Encodes the frame's steps, of which the caller may leave out read-backs.
    pub(crate) fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        steps: impl IntoIterator<Item = &'a Step>,
    ) -> Reads {
        let mut reads = Reads::default();
        let (mut draws, mut dispatches) = (0, 0);
        for step in steps {
            match *step {
                Step::Render(ref render) => {
                    self.render(encoder, render, draws);
                    draws += render.draws.len();
                }
                Step::Dispatch(ref dispatch) => {
                    self.dispatch(encoder, dispatch, dispatches);
                    dispatches += 1;
                }
                Step::Copy { from, to } => self.copy(encoder, from, to),
                Step::ReadPicture { from, transfer } => {
                    let rows = self.copy_out(encoder, from, wgpu::BufferUsages::MAP_READ);
                    let size = self.frame.surface_size(from);
                    let format = self.frame.texture(from.texture).format;
                    let picture = Picture { size, format, transfer, data: Default::default() };
                    reads.pictures.push((picture, rows));
                }
                Step::ReadBuffer(id) => {
                    let source = self.resources.buffer(id);
                    let copy = self.gpu.readable_buffer(source.size());
                    encoder.copy_buffer_to_buffer(source, 0, &copy, 0, source.size());
                    reads.buffers.push((copy, self.frame.buffer(id).data.len()));
                }
            }
        }
        reads
    }

    fn render(&self, encoder: &mut wgpu::CommandEncoder, render: &Render, first_draw: usize) {
        let views: Vec<_> = render.surfaces().map(|at| self.resources.attachment(at)).collect();
        let colors = render.colors.iter().zip(&views).map(|(target, (view, depth_slice))| {
            let clear = target.clear.map(|color| color.map(f64::from));
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: *depth_slice,
                resolve_target: None,
                ops: operations(clear.map(|[r, g, b, a]| wgpu::Color { r, g, b, a })),
            })
        });
        let depth = render.depth.zip(views.last()).map(|(target, (view, _))| {
            let has_stencil = self.frame.texture(target.surface.texture).format.has_stencil();
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(target.clear)),
                stencil_ops: has_stencil.then(|| operations(target.clear.map(|_| 0))),
            }
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(&render.label),
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth,
            ..Default::default()
        });
        let [width, height] = self.frame.render_size(render);
        for (draw, (pipeline, groups)) in render.draws.iter().zip(&self.draws[first_draw..]) {
            pass.set_pipeline(pipeline);
            (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
            let [x, y, w, h] = draw.viewport.unwrap_or([0, 0, width, height]).map(|n| n as f32);
            pass.set_viewport(x, y, w, h, 0.0, 1.0);
            self.draw(&mut pass, draw);
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, draw: &Draw) {
        let geometry = &draw.geometry;
        if !draw.inputs.push_constants.is_empty() {
            pass.set_immediates(0, &draw.inputs.push_constants);
        }
        if let Some(stencil) = draw.state.stencil {
            pass.set_stencil_reference(stencil.reference.into());
        }
        for (slot, attribute) in (0..).zip(&geometry.attributes) {
            pass.set_vertex_buffer(slot, self.resources.buffer(attribute.buffer).slice(..));
        }
        match geometry.indices {
            Some(indices) => {
                let indices = self.resources.buffer(indices).slice(..);
                pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
                pass.draw_indexed(geometry.range.clone(), 0, 0..geometry.instances);
            }
            None => pass.draw(geometry.range.clone(), 0..geometry.instances),
        }
    }

    fn dispatch(&self, encoder: &mut wgpu::CommandEncoder, dispatch: &Dispatch, index: usize) {
        let (pipeline, groups) = &self.dispatches[index];
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        if !dispatch.inputs.push_constants.is_empty() {
            pass.set_immediates(0, &dispatch.inputs.push_constants);
        }
        let [x, y, z] = dispatch.groups;
        pass.dispatch_workgroups(x, y, z);
    }

    fn copy(&self, encoder: &mut wgpu::CommandEncoder, from: Surface, to: Surface) {
        let [width, height] = self.frame.surface_size(from);
        let (size, target) = (extent([width, height, 1]), self.resources.copy_info(to));
        if self.frame.texture(from.texture).format == self.frame.texture(to.texture).format {
            encoder.copy_texture_to_texture(self.resources.copy_info(from), target, size);
        } else {
            let rows = self.copy_out(encoder, from, wgpu::BufferUsages::COPY_SRC);
            encoder.copy_buffer_to_texture(rows.copy_info(), target, size);
        }
    }

    fn copy_out(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        from: Surface,
        usage: wgpu::BufferUsages,
    ) -> PaddedRows {
        let [width, height] = self.frame.surface_size(from);
        let used = width * self.frame.texture(from.texture).format.texel_bytes() as u32;
        let stride = used.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(height);
        let buffer = self.gpu.buffer(bytes, usage | wgpu::BufferUsages::COPY_DST);
        let rows = PaddedRows { buffer, stride, used };
        let source = self.resources.copy_info(from);
        encoder.copy_texture_to_buffer(source, rows.copy_info(), extent([width, height, 1]));
        rows
    }
}

fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
    let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
    wgpu::Operations { load, store: wgpu::StoreOp::Store }
}

/// A surface in a buffer, its rows as far apart as wgpu demands.
struct PaddedRows {
    buffer: wgpu::Buffer,
    stride: u32,
    used: u32,
}

impl PaddedRows {
    fn copy_info(&self) -> wgpu::TexelCopyBufferInfo<'_> {
        let bytes_per_row = Some(self.stride);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout }
    }
}

/// The read-backs of submitted commands.
#[derive(Default)]
pub(crate) struct Reads {
    pictures: Vec<(Picture, PaddedRows)>,
    buffers: Vec<(wgpu::Buffer, usize)>,
}

impl Reads {
    pub(crate) fn collect(self, gpu: &Gpu) -> Result<Output, BackendError> {
        let mut output = Output::default();
        for (picture, PaddedRows { buffer, stride, used }) in self.pictures {
            let view = gpu.read(&buffer)?;
            let rows = view.chunks(stride as usize).map(|row| &row[..used as usize]);
            let data = rows.collect::<Vec<_>>().concat().into();
            output.pictures.push(Picture { data, ..picture });
        }
        for (buffer, length) in self.buffers {
            output.buffers.push(gpu.read(&buffer)?[..length].into());
        }
        Ok(output)
    }
}
