//! Pipeline state, and a function that makes the pipeline.

use shaderport_ir::manifest::EntryPoint;
use shaderport_ir::{
    BlendComponent, BlendFactor, BlendOperation, Compare, Polygons, Stage, Winding,
};

use super::groups::Groups;
use super::{Module, put};

/// The most that wgpu offers on any adapter.
const MAX_GROUPS: u32 = 8;

const MODULE: &str = "    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
    });";

impl Module<'_> {
    /// A lone fragment stage gets its layout and state, but makes no pipeline.
    pub(super) fn pipeline(&mut self, groups: &Groups) {
        if let Some(group) = groups.keys().find(|&&group| group >= MAX_GROUPS) {
            put!(self.text, "\n// There is no pipeline, as wgpu has no bind group {group}.");
            return;
        }
        self.layout(groups);
        let entry = |stage| self.pass.entry_points.iter().find(|entry| entry.stage == stage);
        if let Some(compute) = entry(Stage::Compute) {
            return self.compute_pipeline(compute);
        }
        self.primitive();
        self.blend();
        self.depth_stencil();
        if let Some(vertex) = entry(Stage::Vertex) {
            self.render_pipeline(vertex, entry(Stage::Fragment));
        }
    }

    fn layout(&mut self, groups: &Groups) {
        let mut layouts = String::new();
        for number in groups.keys().last().into_iter().flat_map(|&last| 0..=last) {
            let create = |name| format!("Some(&device.create_bind_group_layout(&{name}::LAYOUT))");
            put!(layouts, "            {},", groups.get(&number).map_or("None".into(), create));
        }
        put!(
            self.text,
            "
pub fn pipeline_layout(device: &wgpu::Device) -> wgpu::PipelineLayout {{
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{
        label: None,
        bind_group_layouts: &[
{layouts}        ],
        immediate_size: 0,
    }})
}}"
        );
    }

    fn primitive(&mut self) {
        let state = &self.pass.state;
        let front = if state.front_face == Winding::Clockwise { "Cw" } else { "Ccw" };
        let cull = state.cull.map_or("None".into(), |face| format!("Some(wgpu::Face::{face:?})"));
        let mode = match state.polygons {
            Polygons::Fill => "Fill",
            Polygons::Lines => "Line",
            Polygons::Points => "Point",
        };
        put!(
            self.text,
            "
pub const PRIMITIVE: wgpu::PrimitiveState = wgpu::PrimitiveState {{
    topology: wgpu::PrimitiveTopology::TriangleList,
    strip_index_format: None,
    front_face: wgpu::FrontFace::{front},
    cull_mode: {cull},
    unclipped_depth: false,
    polygon_mode: wgpu::PolygonMode::{mode},
    conservative: false,
}};"
        );
    }

    fn blend(&mut self) {
        let blend = self.pass.state.blend.map_or("None".into(), |blend| {
            let (color, alpha) = (blend_component(blend.color), blend_component(blend.alpha));
            format!("Some(wgpu::BlendState {{\n    color: {color},\n    alpha: {alpha},\n}})")
        });
        put!(self.text, "\npub const BLEND: Option<wgpu::BlendState> = {blend};");
    }

    fn depth_stencil(&mut self) {
        let state = &self.pass.state;
        let (compare, write) =
            state.depth.map_or((Compare::Always, false), |it| (it.compare, it.write));
        let (mut face, mut stencil) = (String::new(), "Default::default()");
        if let Some(test) = state.stencil {
            put!(self.text, "\npub const STENCIL_REFERENCE: u32 = {};", test.reference);
            let operation = |write| if write { "Replace" } else { "Keep" };
            put!(
                face,
                "    let face = wgpu::StencilFaceState {{
        compare: wgpu::CompareFunction::{:?},
        fail_op: wgpu::StencilOperation::Keep,
        depth_fail_op: wgpu::StencilOperation::{},
        pass_op: wgpu::StencilOperation::{},
    }};",
                test.compare,
                operation(test.write_on_depth_fail),
                operation(test.write_on_pass)
            );
            stencil =
                "wgpu::StencilState { front: face, back: face, read_mask: 255, write_mask: 255 }";
        }
        put!(
            self.text,
            "
/// Clear the depth to 1.
pub fn depth_stencil(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {{
{face}    wgpu::DepthStencilState {{
        format,
        depth_write_enabled: Some({write}),
        depth_compare: Some(wgpu::CompareFunction::{compare:?}),
        stencil: {stencil},
        bias: Default::default(),
    }}
}}"
        );
    }

    fn render_pipeline(&mut self, vertex: &EntryPoint, fragment: Option<&EntryPoint>) {
        let targets = self.pass.outputs.iter().map(|output| output.location + 1).max().unwrap_or(0);
        let buffers = if self.pass.attributes.is_empty() { "" } else { "Some(Vertex::LAYOUT)" };
        let mask = if self.pass.state.color_masked { "empty()" } else { "ALL" };
        let (colors, fragment) = fragment.map_or((String::new(), "None".into()), |fragment| {
            let state = format!(
                "Some(wgpu::FragmentState {{
            module: &module,
            entry_point: Some({:?}),
            compilation_options: Default::default(),
            targets: &colors.map(|format| {{
                let write_mask = wgpu::ColorWrites::{mask};
                Some(wgpu::ColorTargetState {{ format, blend: BLEND, write_mask }})
            }}),
        }})",
                fragment.name
            );
            (format!("    colors: [wgpu::TextureFormat; {targets}],\n"), state)
        });
        put!(
            self.text,
            "
pub fn pipeline(
    device: &wgpu::Device,
{colors}    depth: Option<wgpu::TextureFormat>,
) -> wgpu::RenderPipeline {{
{MODULE}
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {{
        label: Some({:?}),
        layout: Some(&pipeline_layout(device)),
        vertex: wgpu::VertexState {{
            module: &module,
            entry_point: Some({:?}),
            compilation_options: Default::default(),
            buffers: &[{buffers}],
        }},
        primitive: PRIMITIVE,
        depth_stencil: depth.map(depth_stencil),
        multisample: Default::default(),
        fragment: {fragment},
        multiview_mask: None,
        cache: None,
    }})
}}",
            self.pass.stem,
            vertex.name
        );
    }

    fn compute_pipeline(&mut self, entry: &EntryPoint) {
        put!(
            self.text,
            "
pub const WORKGROUP_SIZE: [u32; 3] = {:?};

pub fn pipeline(device: &wgpu::Device) -> wgpu::ComputePipeline {{
{MODULE}
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {{
        label: Some({:?}),
        layout: Some(&pipeline_layout(device)),
        module: &module,
        entry_point: Some({:?}),
        compilation_options: Default::default(),
        cache: None,
    }})
}}",
            entry.workgroup_size.unwrap_or([1; 3]),
            self.pass.stem,
            entry.name
        );
    }
}

fn blend_component(part: BlendComponent) -> String {
    // Every API ignores the factors of these two, and wgpu wants them to be one.
    let weighs = !matches!(part.operation, BlendOperation::Min | BlendOperation::Max);
    let [source, destination] = [part.source, part.destination].map(|factor| match factor {
        _ if !weighs => "One",
        BlendFactor::Zero => "Zero",
        BlendFactor::One => "One",
        BlendFactor::Source => "Src",
        BlendFactor::OneMinusSource => "OneMinusSrc",
        BlendFactor::SourceAlpha => "SrcAlpha",
        BlendFactor::OneMinusSourceAlpha => "OneMinusSrcAlpha",
        BlendFactor::Destination => "Dst",
        BlendFactor::OneMinusDestination => "OneMinusDst",
        BlendFactor::DestinationAlpha => "DstAlpha",
        BlendFactor::OneMinusDestinationAlpha => "OneMinusDstAlpha",
    });
    format!(
        "wgpu::BlendComponent {{
        src_factor: wgpu::BlendFactor::{source},
        dst_factor: wgpu::BlendFactor::{destination},
        operation: wgpu::BlendOperation::{:?},
    }}",
        part.operation
    )
}
