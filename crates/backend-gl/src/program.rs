//! Compiles and links programs, and keeps them from one frame to the next.

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_void};
use std::rc::Rc;
use std::time::{Duration, Instant};

use glow::HasContext;
use shaderport_frame::{BackendError, BackendKind, Code, Inputs, Program, Shader, Stage};

use crate::Done;
use crate::context::Gl;
use crate::uniforms::ActiveUniforms;

/// Enough for any one scene; a long run over many shaders starts afresh past it.
const MAX_KEPT: usize = 128;

pub(crate) struct Linked {
    pub(crate) program: glow::Program,
    pub(crate) uniforms: ActiveUniforms,
}

/// A program remembers its uniforms, so only draws that set the same ones may share it.
type Key = (Program, Vec<String>);

#[derive(Default)]
pub(crate) struct Programs {
    linked: HashMap<Key, Rc<Linked>>,
    time_spent: Duration,
}

impl Programs {
    pub(crate) fn get(
        &mut self,
        gl: &Gl,
        program: &Program,
        inputs: &Inputs,
    ) -> Result<Rc<Linked>, BackendError> {
        let set = inputs.uniforms.iter().map(|uniform| uniform.name.clone());
        let key = (program.clone(), set.collect());
        if let Some(linked) = self.linked.get(&key) {
            return Ok(Rc::clone(linked));
        }
        let start = Instant::now();
        let linked = Rc::new(link(gl, program)?);
        self.time_spent += start.elapsed();
        self.linked.insert(key, Rc::clone(&linked));
        Ok(linked)
    }

    /// In linking, since the last [`clear`](Self::clear).
    pub(crate) fn time_spent(&self) -> Duration {
        self.time_spent
    }

    pub(crate) fn trim(&mut self, gl: &Gl) {
        if self.linked.len() > MAX_KEPT {
            self.clear(gl);
        }
    }

    pub(crate) fn clear(&mut self, gl: &Gl) {
        for linked in std::mem::take(self).linked.into_values() {
            unsafe { gl.delete_program(linked.program) };
        }
    }
}

fn link(gl: &Gl, source: &Program) -> Result<Linked, BackendError> {
    let program = unsafe { gl.create_program() }.map_err(BackendError::Driver)?;
    if let Err(error) = build(gl, program, source) {
        unsafe { gl.delete_program(program) };
        return Err(error);
    }
    let uniforms = match gl.kind {
        // SPIR-V programs need not have names.
        BackendKind::GlSpirv => ActiveUniforms::default(),
        _ => ActiveUniforms::of(gl, program),
    };
    Ok(Linked { program, uniforms })
}

fn build(gl: &Gl, program: glow::Program, source: &Program) -> Done {
    let refused = |log: String| BackendError::Compile {
        program: source.label.clone(),
        log: log.trim_end().to_owned(),
    };
    let stand_in = stand_in_fragment(gl, source);
    for shader in source.shaders.iter().chain(&stand_in) {
        let stage = match shader.stage {
            Stage::Vertex => glow::VERTEX_SHADER,
            Stage::Fragment => glow::FRAGMENT_SHADER,
            Stage::Compute => glow::COMPUTE_SHADER,
        };
        unsafe {
            let created = gl
                .create_shader(stage)
                .map_err(|_| BackendError::Unsupported(format!("{:?} shaders", shader.stage)))?;
            // The program now owns it, and takes it along when deleted.
            gl.attach_shader(program, created);
            gl.delete_shader(created);
            compile(gl, created, shader)?;
            if !gl.get_shader_compile_status(created) {
                return Err(refused(gl.get_shader_info_log(created)));
            }
        }
    }
    unsafe {
        gl.link_program(program);
        match gl.get_program_link_status(program) {
            true => gl.status("linking"),
            false => Err(refused(gl.get_program_info_log(program))),
        }
    }
}

/// ES links no vertex shader alone, and wants both stages in one version.
fn stand_in_fragment(gl: &Gl, program: &Program) -> Option<Shader> {
    let Code::Text(text) = &program.shader(Stage::Vertex)?.code else { return None };
    let version = text.lines().find(|line| line.starts_with("#version"))?;
    (gl.is_es() && program.shader(Stage::Fragment).is_none()).then(|| Shader {
        stage: Stage::Fragment,
        code: Code::Text(format!("{version}\nvoid main() {{}}\n").into()),
        entry: "main".to_owned(),
    })
}

fn compile(gl: &Gl, created: glow::Shader, shader: &Shader) -> Done {
    type Binary = unsafe extern "system" fn(i32, *const u32, u32, *const c_void, i32);
    type Specialize = unsafe extern "system" fn(u32, *const c_char, u32, *const u32, *const u32);
    match &shader.code {
        Code::Text(text) => unsafe {
            gl.shader_source(created, text);
            gl.compile_shader(created);
        },
        Code::SpirV(bytes) => unsafe {
            let entry = CString::new(shader.entry.as_str())
                .map_err(|_| BackendError::Malformed("an entry point holds a NUL".to_owned()))?;
            let (name, format) = (created.0.get(), glow::SHADER_BINARY_FORMAT_SPIR_V);
            let binary = gl.function::<Binary>(c"glShaderBinary")?;
            binary(1, &name, format, bytes.as_ptr().cast(), bytes.len() as i32);
            let specialize = gl.function::<Specialize>(c"glSpecializeShaderARB")?;
            specialize(name, entry.as_ptr(), 0, std::ptr::null(), std::ptr::null());
        },
    }
    Ok(())
}
