//! Frames written by hand mean the same on wgpu, OpenGL and OpenGL ES.

use shaderport::frame::*;

use crate::support::devices;

const KINDS: [BackendKind; 3] = [BackendKind::WgpuWgsl, BackendKind::GlGlsl, BackendKind::GlEssl];
const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
const BLACK: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

fn try_run(kind: BackendKind, frame: &Frame) -> Result<Output, BackendError> {
    Ok(devices().draw(kind, &AdapterChoice::Auto, frame)?.1)
}

/// Each pixel of a picture as `r`, `g`, `b` or `.`, with a space between rows.
fn sketch(picture: &Picture) -> String {
    let letter = |x, y| match picture.texel(x, y) {
        [1.0, 0.0, 0.0, _] => 'r',
        [0.0, 1.0, 0.0, _] => 'g',
        [0.0, 0.0, 1.0, _] => 'b',
        [0.0, 0.0, 0.0, _] => '.',
        _ => '?',
    };
    let rows = (0..picture.size[1]).map(|y| (0..picture.size[0]).map(|x| letter(x, y)).collect());
    rows.collect::<Vec<String>>().join(" ")
}

/// A frame under construction, with a 4x2 picture.
struct Sheet {
    kind: BackendKind,
    frame: Frame,
    color: TextureId,
}

impl Sheet {
    fn new(kind: BackendKind) -> Self {
        let mut frame = Frame::default();
        let color = frame.add_texture(Texture::target("color", Format::Rgba8, [4, 2]));
        Self { kind, frame, color }
    }

    fn floats(&mut self, numbers: &[f32]) -> BufferId {
        self.frame.add_buffer("", Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes())))
    }

    fn text(&self, wgsl: &str, glsl: &str) -> Code {
        let precisions = "precision highp float; precision highp sampler2DArrayShadow;";
        Code::Text(match self.kind {
            BackendKind::WgpuWgsl => wgsl.into(),
            BackendKind::GlEssl => format!("#version 310 es\n{precisions}\n{glsl}").into(),
            _ => format!("#version 430\n{glsl}").into(),
        })
    }

    /// A rectangle in clip space at a depth from 0 to 1, counter-clockwise, of one colour.
    fn rectangle(&mut self, [x0, y0, x1, y1]: [f32; 4], depth: f32, color: [f32; 4]) -> Draw {
        let vertex = self.text(
            "struct V { @builtin(position) p: vec4f, @location(0) c: vec4f }
             @vertex fn main(@location(0) p: vec4f, @location(1) c: vec4f) -> V { return V(p, c); }",
            "layout(location = 0) in vec4 p; layout(location = 1) in vec4 color; out vec4 c;
             void main() { gl_Position = p; c = color; }",
        );
        let z = if self.kind.api() == Api::Wgpu { depth } else { 2.0 * depth - 1.0 };
        let corners = self.floats(&[x0, y0, z, x1, y0, z, x0, y1, z, x1, y1, z]);
        let color = self.floats(&color);
        let attribute = |location, buffer, components, per_instance| Attribute {
            slot: AttributeSlot::Location(location),
            buffer,
            scalar: Scalar::Float,
            components,
            per_instance,
        };
        let shaders = vec![Shader { stage: Stage::Vertex, code: vertex, entry: "main".into() }];
        let draw = Draw {
            program: self.frame.add_program(Program { label: "rectangle".into(), shaders }),
            state: State::default(),
            geometry: Geometry {
                topology: Topology::TriangleStrip,
                attributes: vec![attribute(0, corners, 3, false), attribute(1, color, 4, true)],
                indices: None,
                range: 0..4,
                instances: 1,
            },
            inputs: Inputs::default(),
            viewport: None,
        };
        self.shade(&draw, ("", "c"), ("", "c"));
        draw
    }

    fn cover(&mut self, depth: f32, color: [f32; 4]) -> Draw {
        self.rectangle([-1.0, -1.0, 1.0, 1.0], depth, color)
    }

    /// Gives a draw a fragment shader: declarations, and an expression of the pixel's place `p`.
    fn shade(&mut self, draw: &Draw, wgsl: (&str, &str), glsl: (&str, &str)) {
        let code = self.text(
            &format!(
                "{} @fragment fn main(@builtin(position) p: vec4f, @location(0) c: vec4f)
                 -> @location(0) vec4f {{ return {}; }}",
                wgsl.0, wgsl.1
            ),
            &format!(
                "{} in vec4 c; out vec4 o; void main() {{ vec4 p = gl_FragCoord; o = {}; }}",
                glsl.0, glsl.1
            ),
        );
        let shaders = &mut self.frame.programs[draw.program.0].shaders;
        shaders.truncate(1);
        shaders.push(Shader { stage: Stage::Fragment, code, entry: "main".into() });
    }

    /// Binds the texture `t` and its sampler `s`.
    fn sample(&self, draw: &mut Draw, texture: TextureId, sampler: Sampler) {
        let group =
            |binding, resource| Binding { slot: Slot::Group { group: 1, binding }, resource };
        let bound = if sampler.compare.is_some() { Bound::DepthTexture } else { Bound::Texture };
        draw.inputs.bindings = match self.kind.api() {
            Api::Wgpu => vec![group(0, bound(texture)), group(1, Bound::Sampler(sampler))],
            Api::OpenGl => {
                vec![Binding {
                    slot: Slot::Name("t".into()),
                    resource: Bound::Sampled(texture, sampler),
                }]
            }
        };
    }

    fn render(&mut self, color: Option<Surface>, depth: Option<Surface>, draws: Vec<Draw>) {
        self.frame.steps.push(Step::Render(Render {
            label: "test".into(),
            colors: Vec::from_iter(
                color.map(|surface| ColorTarget { surface, clear: Some(BLACK) }),
            ),
            depth: depth.map(|surface| DepthTarget { surface, clear: Some(1.0) }),
            draws,
        }));
    }

    fn read(mut self, from: Surface) -> Result<Picture, BackendError> {
        self.frame.steps.push(Step::ReadPicture { from, transfer: Transfer::Direct });
        Ok(try_run(self.kind, &self.frame)?.pictures.remove(0))
    }

    fn expect(mut self, depth: Option<TextureId>, draws: Vec<Draw>, expected: &str) {
        let (kind, color) = (self.kind, self.color.into());
        self.render(Some(color), depth.map(Surface::from), draws);
        assert_eq!(sketch(&self.read(color).unwrap()), expected, "{kind}");
    }
}

#[test]
fn pictures_are_upright_and_viewports_count_from_the_top() {
    for mut sheet in KINDS.map(Sheet::new) {
        let top_left = sheet.rectangle([-1.0, 0.0, 0.0, 1.0], 0.5, RED);
        let corner = Draw { viewport: Some([3, 1, 1, 1]), ..sheet.cover(0.5, GREEN) };
        sheet.expect(None, vec![top_left, corner], "rr.. ...g");
    }
}

#[test]
fn winding_is_as_seen_in_the_picture() {
    for mut sheet in KINDS.map(Sheet::new) {
        let mut draws = vec![sheet.cover(0.5, GREEN), sheet.cover(0.5, RED)];
        draws.iter_mut().for_each(|draw| draw.state.cull = Cull::Back);
        draws[1].state.front_face = Winding::Clockwise;
        sheet.expect(None, draws, "gggg gggg");
    }
}

#[test]
fn depth_and_stencil_tests_both_apply() {
    for mut sheet in KINDS.map(Sheet::new) {
        let depth = Texture::target("depth", Format::Depth32FloatStencil8, [4, 2]);
        let depth = sheet.frame.add_texture(depth);
        let stencil = |compare| Stencil {
            compare,
            reference: 3,
            read_mask: 255,
            write_mask: 255,
            fail: StencilOperation::Keep,
            depth_fail: StencilOperation::Keep,
            pass: StencilOperation::Replace,
        };
        let mut near = sheet.rectangle([-1.0, -1.0, 0.0, 1.0], 0.25, RED);
        near.state.depth_write = true;
        let mut mask = sheet.rectangle([-1.0, 0.0, 1.0, 1.0], 0.5, RED);
        (mask.state.stencil, mask.state.color_write) = (Some(stencil(Compare::Always)), [false; 4]);
        let mut far = sheet.cover(0.75, GREEN);
        (far.state.stencil, far.state.depth_compare) =
            (Some(stencil(Compare::Equal)), Compare::Less);
        sheet.expect(Some(depth), vec![near, mask, far], "rrgg rr..");
    }
}

#[test]
fn a_texture_that_stands_for_a_target_lines_up_with_the_window() {
    for mut sheet in KINDS.map(Sheet::new) {
        let texels = [[255, 0, 0, 255].repeat(4), [0, 0, 255, 255].repeat(4)].concat();
        let target = Texture::target("screen", Format::Rgba8, [4, 2]);
        let screen = sheet.frame.add_texture(Texture { levels: vec![texels.into()], ..target });
        let mut draw = sheet.cover(0.5, BLACK);
        sheet.shade(
            &draw,
            ("@group(1) @binding(0) var t: texture_2d<f32>;", "textureLoad(t, vec2i(p.xy), 0)"),
            ("uniform sampler2D t;", "texelFetch(t, ivec2(p.xy), 0)"),
        );
        sheet.sample(&mut draw, screen, Sampler::new(Filter::Nearest, Wrap::Clamp));
        sheet.expect(None, vec![draw], "rrrr bbbb");
    }
}

#[test]
fn a_depth_only_pass_into_a_layer_casts_a_shadow() {
    for mut sheet in KINDS.map(Sheet::new) {
        let flat = Texture::target("map", Format::Depth32Float, [4, 2]);
        let map = Texture { dimension: Dimension::D2Array, size: [4, 2, 2], ..flat };
        let map = sheet.frame.add_texture(map);
        let mut caster = sheet.rectangle([-1.0, 0.0, 0.5, 1.0], 0.25, BLACK);
        caster.state.depth_write = true;
        sheet.frame.programs[caster.program.0].shaders.truncate(1);
        sheet.render(None, Some(Surface { layer: 1, ..map.into() }), vec![caster]);
        let mut lit = sheet.cover(0.5, GREEN);
        sheet.shade(
            &lit,
            (
                "@group(1) @binding(0) var t: texture_depth_2d_array;
                 @group(1) @binding(1) var s: sampler_comparison;",
                "c * textureSampleCompare(t, s, p.xy / vec2f(4, 2), 1, 0.5)",
            ),
            ("uniform sampler2DArrayShadow t;", "c * texture(t, vec4(p.xy / vec2(4, 2), 1, 0.5))"),
        );
        let compare = Some(Compare::LessEqual);
        sheet.sample(
            &mut lit,
            map,
            Sampler { compare, ..Sampler::new(Filter::Nearest, Wrap::Clamp) },
        );
        sheet.expect(None, vec![lit], "...g gggg");
    }
}

#[test]
fn a_mip_level_can_be_drawn_into_and_copied() {
    for mut sheet in KINDS.map(Sheet::new) {
        let chain = Texture { level_count: 2, ..Texture::target("chain", Format::Rgba8, [8, 4]) };
        let level = Surface { level: 1, ..sheet.frame.add_texture(chain).into() };
        let draw = sheet.rectangle([0.0, 0.0, 1.0, 1.0], 0.5, GREEN);
        sheet.render(Some(level), None, vec![draw]);
        let (kind, to) = (sheet.kind, sheet.color.into());
        sheet.frame.steps.push(Step::Copy { from: level, to });
        assert_eq!(sketch(&sheet.read(to).unwrap()), "..gg ....", "{kind}");
    }
}

#[test]
fn depth_is_copied_to_floats() {
    for mut sheet in KINDS.map(Sheet::new) {
        let [from, to] = [Format::Depth32Float, Format::R32Float]
            .map(|format| sheet.frame.add_texture(Texture::target("", format, [4, 2])).into());
        let mut draw = sheet.rectangle([-1.0, 0.0, 1.0, 1.0], 0.25, RED);
        draw.state.depth_write = true;
        sheet.render(Some(sheet.color.into()), Some(from), vec![draw]);
        sheet.frame.steps.push(Step::Copy { from, to });
        let (kind, picture) = (sheet.kind, sheet.read(to).unwrap());
        assert_eq!([0, 1].map(|y| picture.texel(0, y)[0]), [0.25, 1.0], "{kind}");
    }
}

#[test]
fn blending_keeps_the_range_of_a_float_target_and_encodes_an_srgb_one() {
    let cases = [(Format::Rgba16Float, 1.5, 3.0), (Format::Rgba8Srgb, 0.25, 188.0 / 255.0)];
    for (format, each, sum) in cases {
        for mut sheet in KINDS.map(Sheet::new) {
            let target = sheet.frame.add_texture(Texture::target("", format, [4, 2])).into();
            let mut draw = sheet.cover(0.5, [each; 4]);
            let (source, destination) = (BlendFactor::One, BlendFactor::One);
            let add = BlendPart { source, destination, operation: BlendOperation::Add };
            draw.state.blend = Some(Blend { color: add, alpha: add });
            sheet.render(Some(target), None, vec![draw.clone(), draw]);
            let (kind, red) = (sheet.kind, sheet.read(target).unwrap().texel(0, 0)[0]);
            assert!((red - sum).abs() < 1.5 / 255.0, "{kind}, {format:?}: {red}");
        }
    }
}

#[test]
fn a_compute_shader_s_stores_are_read_back() {
    for mut sheet in KINDS.map(Sheet::new) {
        let code = sheet.text(
            "@group(0) @binding(2) var<storage, read_write> n: array<f32>;
             @compute @workgroup_size(1) fn main(@builtin(workgroup_id) i: vec3u) { n[i.x] *= 2; }",
            "layout(local_size_x = 1) in; layout(std430, binding = 2) buffer N { float n[]; };
             void main() { n[gl_WorkGroupID.x] *= 2.0; }",
        );
        let shaders = vec![Shader { stage: Stage::Compute, code, entry: "main".into() }];
        let program = sheet.frame.add_program(Program { label: "double".into(), shaders });
        let (numbers, expected) = (sheet.floats(&[1.0, 2.0, 3.0]), sheet.floats(&[4.0, 8.0, 3.0]));
        let slot = match sheet.kind.api() {
            Api::Wgpu => Slot::Group { group: 0, binding: 2 },
            Api::OpenGl => Slot::Name("N".into()),
        };
        let bindings =
            vec![Binding { slot, resource: Bound::StorageBuffer(numbers, Access::ReadWrite) }];
        let inputs = Inputs { bindings, ..Inputs::default() };
        let step = Step::Dispatch(Dispatch { program, inputs, groups: [2, 1, 1] });
        sheet.frame.steps = vec![step.clone(), step, Step::ReadBuffer(numbers)];
        let output = try_run(sheet.kind, &sheet.frame).unwrap();
        assert_eq!(*output.buffers[0], *sheet.frame.buffer(expected).data, "{}", sheet.kind);
    }
}

#[test]
fn a_loose_uniform_is_not_left_over_from_the_draw_before() {
    let mut sheet = Sheet::new(BackendKind::GlGlsl);
    let mut set = sheet.cover(0.5, BLACK);
    sheet.shade(&set, ("", ""), ("uniform ivec3 rgb = ivec3(0, 1, 0);", "vec4(rgb, 1)"));
    let unset = Draw { viewport: Some([0, 0, 4, 1]), ..set.clone() };
    set.inputs.uniforms.push(Uniform { name: "rgb".into(), values: vec![0.0, 0.0, 1.0] });
    sheet.expect(None, vec![set, unset], "gggg bbbb");
}

#[test]
fn the_original_gets_fixed_function_attributes_and_matrices() {
    let mut sheet = Sheet::new(BackendKind::GlOriginal);
    let mut draw = sheet.cover(0.5, BLACK);
    let stages = [
        "void main() { gl_Position = ftransform(); gl_FrontColor = gl_MultiTexCoord1; }",
        "void main() { gl_FragColor = gl_Color; }",
    ];
    for (shader, text) in sheet.frame.programs[0].shaders.iter_mut().zip(stages) {
        shader.code = Code::Text(text.into());
    }
    let attributes = &mut draw.geometry.attributes;
    (attributes[1].buffer, attributes[1].per_instance) = (sheet.floats(&GREEN.repeat(4)), false);
    for (attribute, name) in attributes.iter_mut().zip(["gl_Vertex", "gl_MultiTexCoord1"]) {
        attribute.slot = AttributeSlot::Name { name: name.into(), column: 0 };
    }
    let values = vec![1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 1., 1., 0., 1.];
    draw.inputs.uniforms.push(Uniform { name: "gl_ModelViewMatrix".into(), values });
    sheet.expect(None, vec![draw], "..gg ....");
}

#[test]
fn faults_come_back_as_errors() {
    for mut sheet in KINDS.map(Sheet::new) {
        let draw = sheet.cover(0.5, RED);
        sheet.shade(&draw, ("", "undeclared"), ("", "undeclared"));
        sheet.render(Some(sheet.color.into()), None, vec![draw]);
        let refused = try_run(sheet.kind, &sheet.frame).unwrap_err();
        assert!(
            matches!(&refused, BackendError::Compile { log, .. } if log.contains("undeclared")),
            "{refused}"
        );
        sheet.frame.buffers[0].data = Bytes::from([0; 8]);
        assert!(matches!(try_run(sheet.kind, &sheet.frame), Err(BackendError::Malformed(_))));
    }
}
