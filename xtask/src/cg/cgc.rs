//! cgc's GLSL for a fragment program, drawn by the driver with the inputs that ours is given.

use std::collections::HashSet;
use std::process::Command;

use anyhow::{Context, Result, bail};
use shaderport::draw::Drawable;
use shaderport::frame::{
    self, AttributeSlot, BackendKind, Binding, Bound, Code, Frame, Inputs, Slot, Stage, Step,
};
use shaderport_ir::manifest::Pass;
use shaderport_ir::{Dimension, Meaning};

use crate::corpus::Sample;
use crate::tools;

/// What cgc's GLSL needs and lacks. It keeps the names of structs, even those that GLSL reserves.
const PRELUDE: &str = "#extension GL_ARB_shader_texture_lod : enable\n\
    #define input input_\n#define output output_\n#define filter filter_\n";
/// What our own partner for a lone fragment program writes to the even and the odd `TEXCOORD`s.
const TEXCOORDS: [&str; 2] = ["vec4(uv, 0.0, 1.0)", "vec4(uv.yx, 0.25, 0.75)"];

pub(super) struct Compiled {
    glsl: String,
}

/// A line such as `//var float4x4 m : : _m1[0], 4 : 1 : 1`. Arrays and structs have one for each part.
#[derive(Clone, Copy)]
struct Variable<'a> {
    ty: &'a str,
    name: &'a str,
    semantic: &'a str,
    /// In the GLSL, without an index at its end. Empty if it is not there.
    resource: &'a str,
    /// Its place among the entry's parameters; -1 for a global.
    parameter: i32,
    is_used: bool,
}

impl Compiled {
    pub(super) fn of(sample: &Sample) -> Result<Self> {
        let mut cgc = Command::new("cgc");
        cgc.args([
            "-q",
            "-profile",
            "glslf",
            "-entry",
            sample.options.entry.as_deref().unwrap_or("main"),
        ]);
        for folder in &sample.options.include_dirs {
            cgc.arg("-I").arg(folder);
        }
        Ok(Self { glsl: tools::output(cgc.arg(&sample.path))? })
    }

    fn variables(&self) -> impl Iterator<Item = Variable<'_>> + Clone {
        // cgc lists some twice.
        let mut seen = HashSet::new();
        self.glsl.lines().filter(move |line| seen.insert(*line)).filter_map(|line| {
            let mut fields = line.strip_prefix("//var ")?.split(" : ");
            let (ty, name) = fields.next()?.split_once(' ')?;
            let (semantic, resource) = (fields.next()?, fields.next()?);
            let resource = resource.split([',', ' ']).next()?;
            let parameter = fields.next()?.parse().ok()?;
            Some(Variable {
                ty,
                name,
                semantic,
                resource,
                parameter,
                is_used: line.ends_with(": 1"),
            })
        })
    }

    fn uniforms(&self) -> impl Iterator<Item = Variable<'_>> {
        self.variables()
            .filter(|variable| !variable.semantic.starts_with('$') && !variable.resource.is_empty())
    }

    pub(super) fn uniform_names(&self) -> impl Iterator<Item = &str> {
        self.uniforms().map(|uniform| uniform.name)
    }

    /// Our OpenGL frame, with cgc's program in the place of ours.
    pub(super) fn frame(&self, ours: &Drawable) -> Result<Frame> {
        let mut frame = ours.frame(BackendKind::GlGlsl)?.frame;
        let pass = &ours.manifests()[0].passes[0];
        let Some(Step::Render(render)) =
            frame.steps.iter_mut().rfind(|step| matches!(step, Step::Render(_)))
        else {
            bail!("the frame draws nothing");
        };
        let draw = &mut render.draws[0];
        draw.inputs = self.inputs(pass, &draw.inputs, &mut frame.textures)?;
        for (attribute, described) in draw.geometry.attributes.iter_mut().zip(&pass.attributes) {
            let name = if described.meaning == Some(Meaning::Position) { "position" } else { "uv" };
            attribute.slot = AttributeSlot::Name { name: name.into(), column: 0 };
        }
        let [vertex, fragment] = self.stages();
        for shader in &mut frame.programs[draw.program.0].shaders {
            let text = if shader.stage == Stage::Vertex { &*vertex } else { &*fragment };
            shader.code = Code::Text(text.into());
        }
        Ok(frame)
    }

    fn inputs(
        &self,
        pass: &Pass,
        ours: &Inputs,
        textures: &mut [frame::Texture],
    ) -> Result<Inputs> {
        let mut inputs = Inputs::default();
        for variable in self.uniforms() {
            if variable.ty.contains("sampler") {
                let used = variable.is_used.then(|| binding(&variable, pass, ours, textures));
                inputs.bindings.extend(used.transpose()?);
                continue;
            }
            let values =
                self.default(variable.name).map_or_else(|| values(&variable, pass, ours), Ok)?;
            let name = split_index(variable.resource).0;
            match inputs.uniforms.iter_mut().find(|uniform| uniform.name == name) {
                Some(array) => array.values.extend(values),
                None => inputs.uniforms.push(frame::Uniform { name: name.into(), values }),
            }
        }
        Ok(inputs)
    }

    /// cgc's own reading of an initialiser. A matrix has a line for each row.
    fn default(&self, wanted: &str) -> Option<Vec<f64>> {
        let lines =
            self.glsl.lines().filter_map(|line| line.strip_prefix("//default ")?.split_once(" = "));
        let own = lines.filter(|(name, _)| *name == wanted || split_index(name).0 == wanted);
        let numbers: Vec<f64> =
            own.flat_map(|(_, numbers)| numbers.split(' ').flat_map(str::parse)).collect();
        (!numbers.is_empty()).then_some(numbers)
    }

    /// Each varying input with the `TEXCOORD` that it is, or takes for want of a semantic.
    fn texcoords<'a>(&'a self) -> Vec<(Variable<'a>, usize)> {
        let mut inputs =
            Vec::from_iter(self.variables().filter(|it| it.semantic.starts_with("$vin.")));
        inputs.sort_by_key(|input| input.parameter);
        let inputs = inputs.into_iter();
        let stated = |input: &Variable| {
            let name = input.semantic.trim_start_matches("$vin.").to_uppercase();
            let digits =
                ["TEXCOORD", "TEX", "ATTR"].iter().find_map(|stem| name.strip_prefix(stem));
            format!("0{}", digits?).parse().ok()
        };
        let taken: Vec<_> = inputs.clone().filter_map(|input| stated(&input)).collect();
        let mut free = (0..).filter(|set| !taken.contains(set));
        let with_set = |input: Variable<'a>| {
            let has_no_semantic = matches!(input.semantic.as_bytes().get(5), None | Some(b'_'));
            Some((input, if has_no_semantic { free.next() } else { stated(&input) }?))
        };
        inputs.filter_map(with_set).collect()
    }

    /// A vertex shader, and cgc's fragment shader made fit for the driver.
    fn stages(&self) -> [String; 2] {
        let lines = self.glsl.lines().filter(|line| !line.starts_with("//") && !line.is_empty());
        let (mut declarations, mut members) = (String::new(), String::new());
        let mut body: String =
            (0..8).map(|set| format!("gl_TexCoord[{set}] = {};\n", TEXCOORDS[set % 2])).collect();
        for (Variable { ty, resource, .. }, set) in self.texcoords() {
            let swizzle = &"xyzw"
                [..ty.chars().last().and_then(|last| last.to_digit(5)).unwrap_or(1) as usize];
            let declared = format!(" {resource};");
            if let Some(line) =
                lines.clone().find(|line| line.starts_with("varying") && line.ends_with(&declared))
            {
                declarations += &format!("{line}\n");
                body += &format!("{resource} = {}.{swizzle};\n", TEXCOORDS[set % 2]);
            } else if resource.contains('.') {
                // cgc reads a struct's member that has no semantic from a global, and never sets it.
                members += &format!("{resource} = gl_TexCoord[{}].{swizzle};\n", set % 2);
            }
        }
        let vertex = format!(
            "#version 110\nattribute vec4 position;\nattribute vec2 uv;\n{declarations}void main() {{\n\
             gl_Position = position;\ngl_FogFragCoord = uv.x;\n\
             gl_FrontColor = gl_FrontSecondaryColor = vec4(1.0 - uv.x, 0.5, uv.y, 1.0);\n{body}}}\n"
        );
        let mut code = lines.map(|line| format!("{line}\n"));
        let fragment = [code.next().unwrap_or_default(), PRELUDE.into(), code.collect()].concat();
        [vertex, fragment.replace("void main()\n{\n", &format!("void main()\n{{\n{members}"))]
    }
}

/// `weights[2]` as `weights` and 2.
fn split_index(name: &str) -> (&str, usize) {
    let split = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
    split.map_or((name, 0), |(array, index)| (array, index.parse().unwrap_or(0)))
}

fn values(variable: &Variable, pass: &Pass, ours: &Inputs) -> Result<Vec<f64>> {
    let named = |name: &str| {
        pass.buffers.iter().flat_map(|buffer| &buffer.members).find(|member| member.name == name)
    };
    let (array, index) = split_index(variable.name);
    let found =
        named(variable.name).map(|member| (member, 0)).or_else(|| Some((named(array)?, index)));
    let values = found.and_then(|(member, index)| {
        let width = usize::from(member.rows * member.columns);
        let all = &ours.uniforms.iter().find(|uniform| uniform.name == member.glsl_name)?.values;
        all.get(index * width..(index + 1) * width)
    });
    values.map(<[f64]>::to_vec).with_context(|| format!("we have no uniform `{}`", variable.name))
}

fn binding(
    variable: &Variable,
    pass: &Pass,
    ours: &Inputs,
    textures: &mut [frame::Texture],
) -> Result<Binding> {
    let is_it = |texture: &&shaderport_ir::manifest::Texture| {
        texture.name == variable.name
            || texture.feed.aliases.iter().any(|alias| alias == variable.name)
    };
    let missing = || format!("we have no sampler `{}`", variable.name);
    let texture = pass.textures.iter().find(is_it).with_context(missing)?;
    let slots = [Slot::Name(texture.glsl_name.clone()), Slot::Unit(texture.gl_binding)];
    let resource = ours
        .bindings
        .iter()
        .find(|binding| slots.contains(&binding.slot))
        .with_context(missing)?
        .resource;
    // Our output reads these as 2D.
    match (resource, texture.ty.dimension) {
        (Bound::Sampled(id, _), Dimension::D1) => textures[id.0].dimension = frame::Dimension::D1,
        (Bound::Sampled(id, _), Dimension::Rectangle) => {
            textures[id.0].dimension = frame::Dimension::Rectangle
        }
        _ => {}
    }
    Ok(Binding { slot: Slot::Name(variable.resource.into()), resource })
}
