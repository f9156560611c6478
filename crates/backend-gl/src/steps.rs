//! Runs a frame's steps.

use std::rc::Rc;

use glow::HasContext;
use shaderport_frame::{
    BackendError, Bound, BufferId, Bytes, Dispatch, Format, Frame, Inputs, Output, Picture, Render,
    Rows, Scalar, State, Step, Surface,
};

use crate::context::Gl;
use crate::program::{Linked, Programs};
use crate::resources::{Resources, turned_if};
use crate::{Done, bindings, convert, geometry, state};

/// A frame whose objects exist, ready to be run any number of times.
pub(crate) struct Prepared<'a> {
    gl: &'a Gl,
    frame: &'a Frame,
    resources: Resources<'a>,
    /// One for each draw and dispatch, in the frame's order.
    calls: Vec<(Rc<Linked>, glow::VertexArray)>,
    /// One for each render step.
    framebuffers: Vec<glow::Framebuffer>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(
        gl: &'a Gl,
        programs: &mut Programs,
        frame: &'a Frame,
    ) -> Result<Self, BackendError> {
        let resources = Resources::upload(gl, frame)?;
        let mut this = Self { gl, frame, resources, calls: Vec::new(), framebuffers: Vec::new() };
        for step in &frame.steps {
            match step {
                Step::Render(render) => {
                    this.add_framebuffer(render)?;
                    for draw in &render.draws {
                        let linked = programs.get(gl, frame.program(draw.program), &draw.inputs)?;
                        let program = linked.program;
                        this.add_call(linked)?;
                        geometry::describe(&this.resources, program, &draw.geometry)?;
                        gl.status("describing the vertices")?;
                    }
                }
                Step::Dispatch(Dispatch { program, inputs, .. }) => {
                    this.add_call(programs.get(gl, frame.program(*program), inputs)?)?;
                }
                _ => {}
            }
        }
        Ok(this)
    }

    fn add_call(&mut self, linked: Rc<Linked>) -> Done {
        let array = unsafe { self.gl.create_vertex_array() }.map_err(BackendError::Driver)?;
        unsafe { self.gl.bind_vertex_array(Some(array)) };
        self.calls.push((linked, array));
        Ok(())
    }

    fn add_framebuffer(&mut self, render: &Render) -> Done {
        let gl = self.gl;
        let framebuffer = unsafe { gl.create_framebuffer() }.map_err(BackendError::Driver)?;
        self.framebuffers.push(framebuffer);
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer)) };
        for (index, surface) in (0..).zip(render.surfaces()) {
            self.resources.attach(glow::FRAMEBUFFER, self.attachment(surface, index), surface)?;
        }
        let colors: Vec<_> = (glow::COLOR_ATTACHMENT0..).take(render.colors.len()).collect();
        unsafe { gl.draw_buffers(if colors.is_empty() { &[glow::NONE] } else { &colors }) };
        match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
            glow::FRAMEBUFFER_COMPLETE => gl.status("attaching targets"),
            _ => Err(BackendError::Unsupported(format!("the targets of {}", render.label))),
        }
    }

    fn format(&self, surface: Surface) -> Format {
        self.frame.texture(surface.texture).format
    }

    fn attachment(&self, surface: Surface, index: u32) -> u32 {
        match self.format(surface) {
            Format::Depth32Float => glow::DEPTH_ATTACHMENT,
            Format::Depth32FloatStencil8 => glow::DEPTH_STENCIL_ATTACHMENT,
            _ => glow::COLOR_ATTACHMENT0 + index,
        }
    }

    /// Runs the frame's steps, of which the caller may leave out read-backs.
    pub(crate) fn run(
        &self,
        steps: impl IntoIterator<Item = &'a Step>,
    ) -> Result<Output, BackendError> {
        let mut output = Output::default();
        let (mut calls, mut renders) = (0, 0);
        for step in steps {
            match *step {
                Step::Render(ref render) => {
                    self.render(render, self.framebuffers[renders], calls)?;
                    (calls, renders) = (calls + render.draws.len(), renders + 1);
                }
                Step::Dispatch(ref dispatch) => {
                    self.dispatch(dispatch, &self.calls[calls].0)?;
                    calls += 1;
                }
                Step::Copy { from, to } => self.copy(from, to)?,
                Step::ReadPicture { from, transfer } => {
                    let (size, format) = (self.frame.surface_size(from), self.format(from));
                    let rows = self.frame.texture(from.texture).rows;
                    let data = turned_if(rows == Rows::AsTarget, &self.read(from)?, size[1]).into();
                    output.pictures.push(Picture { size, format, transfer, data });
                }
                Step::ReadBuffer(id) => output.buffers.push(self.read_buffer(id)?),
            }
        }
        Ok(output)
    }

    fn render(&self, render: &Render, framebuffer: glow::Framebuffer, first_call: usize) -> Done {
        let gl = self.gl;
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer)) };
        self.clear(render);
        let from_the_top = self.resources.order.begin(gl, render)?;
        let [width, height] = self.frame.render_size(render);
        for (draw, (linked, array)) in render.draws.iter().zip(&self.calls[first_call..]) {
            let [x, y, w, h] = draw.viewport.unwrap_or([0, 0, width, height]).map(|n| n as i32);
            unsafe {
                gl.viewport(x, if from_the_top { y } else { height as i32 - y - h }, w, h);
                gl.bind_vertex_array(Some(*array));
            }
            state::apply(gl, &draw.state, render.colors.len());
            bindings::bind(&self.resources, linked, &draw.inputs)?;
            geometry::draw(&self.resources, &draw.geometry);
            self.publish_writes(&draw.inputs);
        }
        gl.status(&format!("drawing {}", render.label))
    }

    fn clear(&self, render: &Render) {
        let gl = self.gl;
        state::apply(gl, &State { depth_write: true, ..State::default() }, render.colors.len());
        for (index, target) in (0..).zip(&render.colors) {
            let Some(color) = target.clear else { continue };
            unsafe {
                match self.format(target.surface).scalar() {
                    Scalar::Float => gl.clear_buffer_f32_slice(glow::COLOR, index, &color),
                    Scalar::Sint => {
                        gl.clear_buffer_i32_slice(glow::COLOR, index, &color.map(|c| c as i32));
                    }
                    Scalar::Uint => {
                        gl.clear_buffer_u32_slice(glow::COLOR, index, &color.map(|c| c as u32));
                    }
                }
            }
        }
        if let Some(depth) = render.depth.and_then(|target| target.clear) {
            unsafe { gl.clear_buffer_depth_stencil(glow::DEPTH_STENCIL, 0, depth, 0) };
        }
    }

    fn dispatch(&self, dispatch: &Dispatch, linked: &Linked) -> Done {
        bindings::bind(&self.resources, linked, &dispatch.inputs)?;
        let [x, y, z] = dispatch.groups;
        unsafe { self.gl.dispatch_compute(x, y, z) };
        self.publish_writes(&dispatch.inputs);
        self.gl.status("dispatching")
    }

    /// OpenGL does not order a shader's stores before later reads unless told to.
    fn publish_writes(&self, inputs: &Inputs) {
        let stores = |bound| matches!(bound, Bound::StorageBuffer(..) | Bound::Image(..));
        if inputs.bindings.iter().any(|binding| stores(binding.resource)) {
            unsafe { self.gl.memory_barrier(glow::ALL_BARRIER_BITS) };
        }
    }

    fn copy(&self, from: Surface, to: Surface) -> Done {
        if self.format(from) != self.format(to) {
            return self.resources.write(to, &self.read(from)?);
        }
        let [w, h] = self.frame.surface_size(from).map(|side| side as i32);
        let order = &self.resources.order;
        let (y0, y1) =
            if order.shows(from.texture) == order.shows(to.texture) { (0, h) } else { (h, 0) };
        let planes = match self.format(from).is_depth() {
            true => glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT,
            false => glow::COLOR_BUFFER_BIT,
        };
        self.with_attached(glow::READ_FRAMEBUFFER, from, || {
            self.with_attached(glow::DRAW_FRAMEBUFFER, to, || {
                unsafe {
                    self.gl.blit_framebuffer(0, 0, w, h, 0, y0, w, y1, planes, glow::NEAREST)
                };
                self.gl.status("copying a texture")
            })
        })
    }

    /// A surface's rows in OpenGL's order.
    fn read(&self, from: Surface) -> Result<Vec<u8>, BackendError> {
        let [w, h] = self.frame.surface_size(from).map(|side| side as i32);
        let convert::TexelFormat { channels, scalar, .. } = convert::format(self.format(from));
        let mut data = vec![0; w as usize * h as usize * self.format(from).texel_bytes()];
        self.with_attached(glow::READ_FRAMEBUFFER, from, || {
            let into = glow::PixelPackData::Slice(Some(&mut data));
            unsafe { self.gl.read_pixels(0, 0, w, h, channels, scalar, into) };
            self.gl.status("reading a picture back")
        })?;
        Ok(turned_if(self.resources.order.shows(from.texture), &data, h as u32).into_owned())
    }

    fn with_attached(&self, binding: u32, surface: Surface, work: impl FnOnce() -> Done) -> Done {
        let framebuffer = unsafe { self.gl.create_framebuffer() }.map_err(BackendError::Driver)?;
        unsafe { self.gl.bind_framebuffer(binding, Some(framebuffer)) };
        let attached = self.resources.attach(binding, self.attachment(surface, 0), surface);
        let done = attached.and_then(|()| work());
        unsafe { self.gl.delete_framebuffer(framebuffer) };
        done
    }

    fn read_buffer(&self, id: BufferId) -> Result<Bytes, BackendError> {
        let (gl, target) = (self.gl, glow::COPY_READ_BUFFER);
        let length = self.frame.buffer(id).data.len();
        unsafe {
            gl.bind_buffer(target, Some(self.resources.buffer(id)));
            let start = gl.map_buffer_range(target, 0, length as i32, glow::MAP_READ_BIT);
            if start.is_null() {
                return gl.status("reading a buffer back").map(|()| Bytes::default());
            }
            let bytes = std::slice::from_raw_parts(start, length).into();
            gl.unmap_buffer(target);
            Ok(bytes)
        }
    }
}

impl Drop for Prepared<'_> {
    fn drop(&mut self) {
        unsafe {
            self.calls.iter().for_each(|(_, array)| self.gl.delete_vertex_array(*array));
            self.framebuffers.iter().for_each(|&buffer| self.gl.delete_framebuffer(buffer));
        }
    }
}
