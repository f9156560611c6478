//! Draws a [`Frame`] with raw OpenGL or OpenGL ES, with no window.
//!
//! Every call into the driver is `unsafe`, and all rest on the same two facts: the context was made
//! current on entry to the backend, and [`Frame::validate`] has checked each size and index.
#![allow(unsafe_code, reason = "OpenGL is a C interface")]

mod bindings;
mod context;
mod convert;
mod fixed_function;
mod geometry;
#[cfg_attr(not(target_vendor = "apple"), path = "platform/egl.rs")]
#[cfg_attr(target_vendor = "apple", path = "platform/none.rs")]
mod platform;
mod program;
mod resources;
mod state;
mod steps;
mod uniforms;
mod window;

use std::time::{Duration, Instant};

use glow::HasContext;
use shaderport_frame::{
    Adapter, AdapterChoice, Backend, BackendError, BackendKind, Clock, Frame, Output, Timing,
};

use crate::context::Gl;
use crate::program::Programs;
use crate::steps::Prepared;

/// Every adapter that gives a desktop OpenGL context, the best first.
pub fn adapters() -> Vec<Adapter> {
    Gl::candidates(BackendKind::GlGlsl).map(|(adapter, _)| adapter).collect()
}

/// Starts `gl-glsl`, `gl-essl`, `gl-spirv` or `gl-original`, for use on this thread.
pub fn open(kind: BackendKind, choice: &AdapterChoice) -> Result<Box<dyn Backend>, BackendError> {
    let (adapter, gl) = choice.choose(Gl::candidates(kind))?;
    if kind == BackendKind::GlSpirv && !gl.supported_extensions().contains("GL_ARB_gl_spirv") {
        return Err(BackendError::Unavailable(format!("{adapter} lacks GL_ARB_gl_spirv")));
    }
    Ok(Box::new(GlBackend { adapter, gl, programs: Programs::default() }))
}

struct GlBackend {
    adapter: Adapter,
    gl: Gl,
    programs: Programs,
}

impl Backend for GlBackend {
    fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    fn draw(&mut self, frame: &Frame) -> Result<Output, BackendError> {
        frame.validate()?;
        self.gl.begin()?;
        self.programs.trim(&self.gl);
        Prepared::new(&self.gl, &mut self.programs, frame)?.run(&frame.steps)
    }

    fn time(&mut self, frame: &Frame, runs: u32) -> Result<Timing, BackendError> {
        frame.validate()?;
        let gl = &self.gl;
        gl.begin()?;
        self.programs.clear(gl);
        let prepared = Prepared::new(gl, &mut self.programs, frame)?;
        let work = || prepared.run(frame.work()).map(drop);
        let has_queries =
            !gl.is_es() || gl.supported_extensions().contains("GL_EXT_disjoint_timer_query");
        let clock = if has_queries && !self.adapter.software { Clock::Gpu } else { Clock::Wall };
        let first = wall_time(gl, work)?;
        let runs = (0..runs).map(|_| match clock {
            Clock::Gpu => gpu_time(gl, work),
            Clock::Wall => wall_time(gl, work),
        });
        Ok(Timing::new(self.programs.time_spent(), first, runs.collect::<Result<_, _>>()?, clock))
    }
}

type Done = Result<(), BackendError>;

fn wall_time(gl: &Gl, work: impl Fn() -> Done) -> Result<Duration, BackendError> {
    unsafe { gl.finish() };
    let start = Instant::now();
    work()?;
    unsafe { gl.finish() };
    Ok(start.elapsed())
}

fn gpu_time(gl: &Gl, work: impl Fn() -> Done) -> Result<Duration, BackendError> {
    unsafe {
        let query = gl.create_query().map_err(BackendError::Driver)?;
        gl.begin_query(glow::TIME_ELAPSED, query);
        let done = work();
        gl.end_query(glow::TIME_ELAPSED);
        // 32 bits of nanoseconds hold four seconds, and ES has no wider query in its core.
        let nanoseconds = gl.get_query_parameter_u32(query, glow::QUERY_RESULT);
        gl.delete_query(query);
        done.map(|()| Duration::from_nanos(nanoseconds.into()))
    }
}
