//! Writes the other stage for a lone vertex or fragment shader, so that it can be drawn. It is GLSL of
//! the shader's own version, and so serves the driver as well as us.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_ir::layout::leaves;
use shaderport_ir::{
    Interpolation, Meaning, Program, Sampling, Scalar, Stage, Storage, StructId, Type, Variable,
    Varying,
};
use shaderport_source::Failed;
use shaderport_syntax::ast;

use super::attributes::guess;
use super::inputs::Input;
use crate::job::Job;

/// `lone` is what the stage checks as.
pub(super) fn input(
    job: &mut Job,
    lone: &Program,
    (stage, unit): (Stage, &ast::Unit),
    version: Option<(u16, ast::Profile)>,
) -> Result<Input, Failed> {
    let text = text(lone, stage, unit, version.unwrap_or((110, ast::Profile::Core)));
    let file = job.sources.add("(the stage made to draw this one)", text);
    let other = if stage == Stage::Vertex { Stage::Fragment } else { Stage::Vertex };
    Input::parse(job, file, other, None)
}

fn text(
    lone: &Program,
    stage: Stage,
    unit: &ast::Unit,
    (number, profile): (u16, ast::Profile),
) -> String {
    let is_es = profile == ast::Profile::Es;
    let suffix = match profile {
        ast::Profile::Es if number >= 300 => " es",
        ast::Profile::Compatibility if number >= 150 => " compatibility",
        _ => "",
    };
    let mut writer = Writer {
        program: lone,
        text: format!("#version {number}{suffix}\n"),
        is_modern: number >= if is_es { 300 } else { 130 },
        structs: FxHashSet::default(),
    };
    // They may be what allows a varying's qualifiers.
    for extension in &unit.extensions {
        if [
            "separate_shader",
            "io_blocks",
            "420pack",
            "explicit_attrib",
            "noperspective",
            "gpu_shader",
        ]
        .iter()
        .any(|word| extension.name.contains(word))
        {
            _ = writeln!(writer.text, "#extension {} : enable", extension.name);
        }
    }
    if is_es {
        writer.text += "precision highp float;\n";
    }
    match stage {
        Stage::Vertex => writer.fragment(unit),
        _ => writer.vertex(unit),
    }
    writer.text
}

struct Writer<'a> {
    program: &'a Program,
    text: String,
    /// It says `in` and `out`.
    is_modern: bool,
    structs: FxHashSet<StructId>,
}

impl<'a> Writer<'a> {
    /// Passes the mesh on as it is, and gives each varying what its name suggests.
    fn vertex(&mut self, fragment: &ast::Unit) {
        let varyings = self.declare_varyings(fragment, "out");
        let attribute = if self.is_modern { "in" } else { "attribute" };
        for (ty, name) in
            [("vec4", "position"), ("vec3", "normal"), ("vec2", "uv"), ("vec4", "color")]
        {
            _ = writeln!(self.text, "{attribute} {ty} mesh_{name};");
        }
        self.text += "void main() {\n    gl_Position = mesh_position;\n";
        // Each further set of coordinates is shifted a little, as a filter's taps would be.
        let mut shifts =
            (0_u8..32).cycle().map(|set| [0.013, 0.007].map(|step| step * f32::from(set)));
        for (name, variable) in varyings {
            for (place, ty) in self.parts(&name, variable.ty) {
                let source = match guess(&variable.name) {
                    Some(Meaning::Color(_)) => "mesh_color".into(),
                    Some(Meaning::Normal) => "vec4(mesh_normal, 0.0)".into(),
                    Some(Meaning::Position) => "mesh_position".into(),
                    _ => {
                        let [u, v] = shifts.next().unwrap_or_default();
                        format!("vec4(mesh_uv + vec2({u:.3}, {v:.3}), 0.5, 1.0)")
                    }
                };
                _ = writeln!(self.text, "    {place} = {}({source});", self.type_name(ty));
            }
        }
        self.text += "}\n";
    }

    /// Shows the mean of the varyings.
    fn fragment(&mut self, vertex: &ast::Unit) {
        let varyings = self.declare_varyings(vertex, "in");
        let parts = varyings.iter().flat_map(|(name, variable)| self.parts(name, variable.ty));
        let terms: Vec<String> = parts
            .map(|(place, ty)| match ty.width() {
                Some(2) => format!("vec3({place}, 0.0)"),
                _ => format!("vec3({place})"),
            })
            .collect();
        let output = if self.is_modern { "shown_color" } else { "gl_FragColor" };
        if self.is_modern {
            self.text += "out vec4 shown_color;\n";
        }
        self.text += "void main() {\n    vec3 sum = vec3(0.0);\n";
        terms.iter().for_each(|term| _ = writeln!(self.text, "    sum += {term};"));
        let mean = match terms.len() {
            0 => "vec3(1.0)".to_owned(),
            count => format!("0.5 + 0.5 * sum / {count}.0"),
        };
        _ = writeln!(self.text, "    {output} = vec4({mean}, 1.0);\n}}");
    }

    /// Declares the other end of each varying, and returns each with its name in this stage.
    fn declare_varyings(
        &mut self,
        unit: &ast::Unit,
        direction: &str,
    ) -> Vec<(String, &'a Variable)> {
        let is_varying = |variable: &&Variable| matches!(variable.storage, Storage::Varying(_));
        let varyings: Vec<_> =
            self.program.globals().map(|(_, it)| it).filter(is_varying).collect();
        varyings.iter().for_each(|variable| self.declare_structs(variable.ty));
        let mut loose: FxHashMap<&str, &Variable> =
            varyings.iter().map(|&it| (&*it.name, it)).collect();
        let mut named = Vec::new();
        for item in &unit.items {
            let ast::ItemKind::Block(block) = &item.kind else { continue };
            let declarators = block.members.iter().flat_map(|it| &it.declaration.declarators);
            let (block, mut members, mut location) = (&block.name.name, String::new(), None);
            for name in declarators.map(|declarator| &declarator.name.name) {
                let Some(variable) = loose.remove(&*format!("{block}_{name}")) else { continue };
                location.get_or_insert_with(|| location_of(variable));
                _ = writeln!(
                    members,
                    "    {}{};",
                    qualifiers(variable),
                    self.declaration(variable.ty, name)
                );
                named.push((format!("passed_{block}.{name}"), variable));
            }
            if let Some(location) = location {
                _ = writeln!(
                    self.text,
                    "{location}{direction} {block} {{\n{members}}} passed_{block};"
                );
            }
        }
        let direction = if self.is_modern { direction } else { "varying" };
        for variable in varyings.into_iter().filter(|it| loose.contains_key(&*it.name)) {
            let name = &*variable.name;
            if variable.span.is_users() {
                let (location, declaration) =
                    (location_of(variable), self.declaration(variable.ty, name));
                _ = writeln!(
                    self.text,
                    "{location}{}{direction} {declaration};",
                    qualifiers(variable)
                );
            }
            let is_read = self.program.entry_point(Stage::Vertex).is_some();
            named.push((
                if is_read { name.replace("gl_Front", "gl_") } else { name.into() },
                variable,
            ));
        }
        named
    }

    fn declare_structs(&mut self, ty: Type) {
        let program = self.program;
        if let Type::Struct(id) = program.types.innermost(ty)
            && self.structs.insert(id)
        {
            program[id].members.iter().for_each(|member| self.declare_structs(member.ty));
            let members =
                program[id].members.iter().map(|it| self.declaration(it.ty, &it.name) + "; ");
            let members: String = members.collect();
            _ = writeln!(self.text, "struct {} {{ {members}}};", program[id].name);
        }
    }

    /// Each scalar, vector and column in a varying, as an expression with its type.
    fn parts(&self, name: &str, whole: Type) -> Vec<(String, Type)> {
        let types = &self.program.types;
        // The linker refuses one this large, with the user's line.
        if shaderport_ir::layout::locations(types, whole) > 64 {
            return Vec::new();
        }
        let step = |(place, ty): (String, Type), &position: &u32| match ty {
            Type::Struct(id) => {
                let member = &types[id].members[position as usize];
                (format!("{place}.{}", member.name), member.ty)
            }
            _ => (format!("{place}[{position}]"), types.element(ty).unwrap_or(ty)),
        };
        leaves(types, whole)
            .iter()
            .map(|leaf| leaf.path.iter().fold((name.into(), whole), step))
            .collect()
    }

    fn declaration(&self, ty: Type, name: &str) -> String {
        match ty {
            Type::Array(id) => {
                let array = self.program.types[id];
                self.declaration(array.element, &format!("{name}[{}]", array.length.unwrap_or(1)))
            }
            _ => format!("{} {name}", self.type_name(ty)),
        }
    }

    fn type_name(&self, ty: Type) -> String {
        let (scalar, prefix) = match ty.scalar() {
            Some(Scalar::Bool) => ("bool", "b"),
            Some(Scalar::Int) => ("int", "i"),
            Some(Scalar::Uint) => ("uint", "u"),
            _ => ("float", ""),
        };
        match ty {
            Type::Vector(_, width) => format!("{prefix}vec{width}"),
            Type::Matrix { columns, rows } if columns == rows => format!("mat{rows}"),
            Type::Matrix { columns, rows } => format!("mat{columns}x{rows}"),
            Type::Struct(id) => self.program[id].name.to_string(),
            _ => scalar.into(),
        }
    }
}

fn varying(variable: &Variable) -> Varying {
    if let Storage::Varying(varying) = variable.storage { varying } else { Varying::default() }
}

fn location_of(variable: &Variable) -> String {
    varying(variable).location.map(|at| format!("layout(location = {at}) ")).unwrap_or_default()
}

fn qualifiers(variable: &Variable) -> String {
    let interpolation = match varying(variable).interpolation {
        Interpolation::Perspective => "",
        Interpolation::Linear => "noperspective ",
        Interpolation::Flat => "flat ",
    };
    let sampling = match varying(variable).sampling {
        Sampling::Center => "",
        Sampling::Centroid => "centroid ",
        Sampling::Sample => "sample ",
    };
    [interpolation, sampling].concat()
}
