//! Shader modules and pipelines, kept from one frame to the next.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use shaderport_frame::{
    AttributeSlot, BackendError, Code, Draw, Frame, Program, Render, Shader, Stage,
};

use crate::bindings::Layout;
use crate::convert;
use crate::device::Gpu;

/// Enough for any one scene; a long run over many shaders starts afresh past it.
const MAX_KEPT: usize = 128;

#[derive(PartialEq, Eq, Hash)]
struct RenderKey {
    program: Program,
    layout: Layout,
    attributes: Vec<(wgpu::VertexAttribute, wgpu::VertexStepMode)>,
    primitive: wgpu::PrimitiveState,
    colors: Vec<Option<wgpu::ColorTargetState>>,
    depth: Option<wgpu::DepthStencilState>,
}

impl RenderKey {
    fn new(frame: &Frame, render: &Render, draw: &Draw, layout: Layout) -> Option<Self> {
        let attributes = draw.geometry.attributes.iter().map(|attribute| {
            let AttributeSlot::Location(shader_location) = attribute.slot else { return None };
            let format = convert::vertex_format(attribute);
            let step = match attribute.per_instance {
                true => wgpu::VertexStepMode::Instance,
                false => wgpu::VertexStepMode::Vertex,
            };
            Some((wgpu::VertexAttribute { format, offset: 0, shader_location }, step))
        });
        let colors = (0..).zip(&render.colors).map(|(location, color)| {
            let format = frame.texture(color.surface.texture).format;
            Some(convert::color_target(location, format, &draw.state))
        });
        let depth = render.depth.map(|depth| frame.texture(depth.surface.texture).format);
        Some(Self {
            program: frame.program(draw.program).clone(),
            layout,
            attributes: attributes.collect::<Option<_>>()?,
            primitive: convert::primitive(&draw.geometry, &draw.state),
            colors: colors.collect(),
            depth: depth.map(|format| convert::depth_stencil(format, &draw.state)),
        })
    }
}

pub(crate) struct Pipelines {
    checks: wgpu::ShaderRuntimeChecks,
    modules: HashMap<(Code, Vec<String>), wgpu::ShaderModule>,
    render: HashMap<RenderKey, wgpu::RenderPipeline>,
    time_spent: Duration,
}

impl Pipelines {
    /// With the run-time checks that wgpu adds to WGSL by default.
    pub(crate) fn checked() -> Self {
        Self {
            checks: wgpu::ShaderRuntimeChecks::checked(),
            modules: HashMap::new(),
            render: HashMap::new(),
            time_spent: Duration::ZERO,
        }
    }

    /// Without them, so that a timing is of the shader as written.
    pub(crate) fn unchecked() -> Self {
        Self { checks: wgpu::ShaderRuntimeChecks::unchecked(), ..Self::checked() }
    }

    pub(crate) fn time_spent(&self) -> Duration {
        self.time_spent
    }

    pub(crate) fn render(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        render: &Render,
        draw: &Draw,
        layout: Layout,
    ) -> Result<wgpu::RenderPipeline, BackendError> {
        let key = RenderKey::new(frame, render, draw, layout)
            .ok_or_else(|| BackendError::Malformed("an attribute has no location".to_owned()))?;
        if let Some(pipeline) = self.render.get(&key) {
            return Ok(pipeline.clone());
        }
        let pipeline = self.compile(gpu, &key.program, |this| this.create_render(gpu, &key))?;
        self.render.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    pub(crate) fn compute(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        layout: &Layout,
    ) -> Result<wgpu::ComputePipeline, BackendError> {
        self.compile(gpu, program, |this| {
            let (module, entry) = this.stage(gpu, program, Stage::Compute)?;
            Some(gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&program.label),
                layout: Some(&layout.create(gpu)),
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            }))
        })
    }

    fn compile<T>(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        create: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<T, BackendError> {
        if self.modules.len().max(self.render.len()) > MAX_KEPT {
            self.modules.clear();
            self.render.clear();
        }
        let start = Instant::now();
        let pipeline = create(self);
        self.time_spent += start.elapsed();
        if let Some(error) = gpu.take_error() {
            // Only a module itself knows what is wrong with its text.
            let modules = self.modules.drain().map(|(_, module)| module);
            let reports = modules.map(|module| pollster::block_on(module.get_compilation_info()));
            let mut messages = reports.flat_map(|report| report.messages);
            let first = messages.find(|it| it.message_type == wgpu::CompilationMessageType::Error);
            let log = first.map_or(error, |first| first.message);
            return Err(BackendError::Compile { program: program.label.clone(), log });
        }
        pipeline.ok_or_else(|| BackendError::Malformed(format!("{} lacks a stage", program.label)))
    }

    fn create_render(&mut self, gpu: &Gpu, key: &RenderKey) -> Option<wgpu::RenderPipeline> {
        let (module, entry) = self.stage(gpu, &key.program, Stage::Vertex)?;
        let fragment = self.stage(gpu, &key.program, Stage::Fragment);
        let buffers = key.attributes.iter().map(|(attribute, step_mode)| {
            Some(wgpu::VertexBufferLayout {
                array_stride: attribute.format.size(),
                step_mode: *step_mode,
                attributes: std::slice::from_ref(attribute),
            })
        });
        Some(gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&key.program.label),
            layout: Some(&key.layout.create(gpu)),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: key.primitive,
            depth_stencil: key.depth.clone(),
            multisample: Default::default(),
            fragment: fragment.as_ref().map(|(module, entry)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &key.colors,
            }),
            multiview_mask: None,
            cache: None,
        }))
    }

    /// A stage's module and entry point. Stages with the same code share one module.
    fn stage<'p>(
        &mut self,
        gpu: &Gpu,
        program: &'p Program,
        stage: Stage,
    ) -> Option<(wgpu::ShaderModule, &'p str)> {
        let Shader { code, entry, .. } = program.shader(stage)?;
        let sharing = program.shaders.iter().filter(|shader| shader.code == *code);
        let mut entries: Vec<_> = sharing.map(|shader| shader.entry.clone()).collect();
        entries.dedup();
        let module =
            self.modules.entry((code.clone(), entries)).or_insert_with_key(|(_, entries)| {
                create_module(gpu, &program.label, code, entries, self.checks)
            });
        Some((module.clone(), entry))
    }
}

#[allow(unsafe_code, reason = "the point is to give the driver the shader as it is")]
fn create_module(
    gpu: &Gpu,
    label: &str,
    code: &Code,
    entries: &[String],
    checks: wgpu::ShaderRuntimeChecks,
) -> wgpu::ShaderModule {
    let label = Some(label);
    match code {
        Code::Text(text) => {
            let source = wgpu::ShaderSource::Wgsl(Cow::Borrowed(text));
            let descriptor = wgpu::ShaderModuleDescriptor { label, source };
            // SAFETY: a shader that is drawn without checks is trusted as far as OpenGL's are.
            unsafe { gpu.device.create_shader_module_trusted(descriptor, checks) }
        }
        Code::SpirV(bytes) => {
            let words = bytes.as_chunks::<4>().0.iter().map(|&word| u32::from_le_bytes(word));
            // Only Metal reads the workgroup size from here.
            let entries = entries.iter().map(|name| wgpu::PassthroughShaderEntryPoint {
                name: name.into(),
                workgroup_size: (0, 0, 0),
            });
            let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
                label,
                entry_points: entries.collect(),
                spirv: Some(words.collect()),
                ..Default::default()
            };
            // SAFETY: the frame's maker vouches for the module, which naga validated.
            unsafe { gpu.device.create_shader_module_passthrough(descriptor) }
        }
    }
}
