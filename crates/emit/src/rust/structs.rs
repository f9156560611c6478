//! Buffers and vertices as `Pod` structs, with every byte of padding spelt out.

use serde_json::Value;
use shaderport_ir::manifest::{Buffer, Uniform};
use shaderport_ir::{ColorSpace, HostValue, Scalar};

use super::names::{Names, quoted};
use super::{Module, put};

const POD: &str = "#[repr(C)]\n#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]";
const ZEROED: &str = "bytemuck::Zeroable::zeroed()";

/// The manifest lists `lights[0].color` flat. This is the nesting that those names spell.
enum Shape<'a> {
    Leaf(&'a Uniform),
    Struct(Vec<(&'a str, Self)>),
    Array(Vec<Self>),
}

/// A shape as Rust holds it.
struct Rust {
    ty: String,
    size: u32,
    /// The fields' names, or for an array those of its element.
    layout: Layout,
}

enum Layout {
    Leaf,
    Struct { name: String, fields: Vec<(String, Layout)>, padded: bool },
    Array(Box<Layout>),
}

impl<'a> Shape<'a> {
    /// Each member comes with what is left of its name.
    fn of(members: &[(&'a str, &'a Uniform)]) -> Self {
        if let [("", uniform), ..] = members {
            return Self::Leaf(uniform);
        }
        let same = |a: &(&str, _), b: &(&str, _)| {
            let ((a, a_rest), (b, b_rest)) = (first_step(a.0), first_step(b.0));
            a == b && !a_rest.is_empty() && !b_rest.is_empty()
        };
        let parts = members.chunk_by(same).map(|part| {
            let inner: Vec<_> = part.iter().map(|&(name, it)| (first_step(name).1, it)).collect();
            (first_step(part[0].0).0, Self::of(&inner))
        });
        if members.first().is_some_and(|(name, _)| name.starts_with('[')) {
            Self::Array(parts.map(|(_, element)| element).collect())
        } else {
            Self::Struct(parts.collect())
        }
    }

    fn first(&self) -> &'a Uniform {
        match self {
            Self::Leaf(uniform) => uniform,
            Self::Struct(fields) => fields[0].1.first(),
            Self::Array(elements) => elements[0].first(),
        }
    }
}

/// `a.b[1]` is `a` and `.b[1]`.
fn first_step(path: &str) -> (&str, &str) {
    let end = path.bytes().skip(1).position(|byte| byte == b'.' || byte == b'[');
    path.split_at(end.map_or(path.len(), |end| end + 1))
}

impl Module<'_> {
    /// Writes a buffer's struct, and returns its name.
    pub(super) fn buffer(&mut self, buffer: &Buffer) -> String {
        let members: Vec<_> = buffer.members.iter().map(|member| (&*member.name, member)).collect();
        let shape = Shape::of(&members);
        let fields = match &shape {
            Shape::Struct(fields) => &fields[..],
            _ => &[],
        };
        let (group, binding) = (buffer.slot.group, buffer.slot.binding);
        let about =
            format!("The buffer {}: group {group}, binding {binding}.", quoted(&buffer.name));
        let rust = self.structure(&buffer.name, &about, fields, 0..buffer.size);
        let value = value(&shape, &rust.layout, 2)
            .map_or(ZEROED.into(), |value| format!("Self{}", &value[rust.ty.len()..]));
        put!(self.text, "\nimpl Default for {} {{", rust.ty);
        put!(self.text, "    fn default() -> Self {{\n        {value}\n    }}\n}}");
        rust.ty
    }

    /// Writes the vertex inputs, interleaved.
    pub(super) fn vertex(&mut self) {
        if self.pass.attributes.is_empty() {
            return;
        }
        let (mut names, mut formats) = (Names::default(), String::new());
        put!(self.text, "\n{POD}\npub struct Vertex {{");
        for attribute in &self.pass.attributes {
            let ty = array_of(scalar(attribute.scalar), attribute.components.into());
            // A meaning is the same in every shader, so one mesh serves them all.
            let name = attribute.meaning.map_or(attribute.name.clone(), |it| format!("{it:?}"));
            put!(self.text, "    /// {}.", quoted(&attribute.name));
            put!(self.text, "    pub {}: {ty},", names.field(&name));
            let format = match attribute.scalar {
                Scalar::Float => "Float32",
                Scalar::Int => "Sint32",
                Scalar::Uint | Scalar::Bool => "Uint32",
            };
            let width = ["", "", "x2", "x3", "x4"][usize::from(attribute.components)];
            put!(formats, "            {} => {format}{width},", attribute.location);
        }
        put!(
            self.text,
            "}}

impl Vertex {{
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {{
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
{formats}        ],
    }};
}}"
        );
    }

    /// `room` is how many bytes there are before whatever comes next.
    fn shape(&mut self, name: &str, shape: &Shape, room: u32) -> Rust {
        let start = shape.first().offset;
        match shape {
            Shape::Leaf(uniform) => leaf(uniform),
            Shape::Struct(fields) => {
                let about =
                    format!("A part of a buffer: {}.", quoted(name.trim_start_matches('.')));
                self.structure(name, &about, fields, start..start + room)
            }
            Shape::Array(elements) => {
                let stride = elements.get(1).map_or(room, |next| next.first().offset - start);
                let element = self.shape(&format!("{name} element"), &elements[0], stride);
                let count = elements.len() as u32;
                let layout = Layout::Array(Box::new(element.layout));
                Rust {
                    ty: format!("[{}; {count}]", element.ty),
                    size: element.size * count,
                    layout,
                }
            }
        }
    }

    fn structure(
        &mut self,
        name: &str,
        about: &str,
        fields: &[(&str, Shape)],
        bytes: std::ops::Range<u32>,
    ) -> Rust {
        let ty = self.names.type_name(name);
        let (mut body, mut checks) = (String::new(), String::new());
        let (mut names, mut layouts) = (Names::default(), Vec::new());
        let (mut end, mut pads) = (bytes.start, 0);
        let mut pad = |body: &mut String, gap: u32| {
            if gap > 0 {
                put!(body, "    pub _padding{pads}: [u32; {}],", gap / 4);
                pads += 1;
            }
        };
        for (index, (name, shape)) in fields.iter().enumerate() {
            let offset = shape.first().offset;
            let next = fields.get(index + 1).map_or(bytes.end, |(_, next)| next.first().offset);
            let rust = self.shape(name, shape, next.saturating_sub(offset));
            pad(&mut body, offset.saturating_sub(end));
            if let Shape::Leaf(uniform) = shape {
                body += &describe(uniform, name.trim_start_matches('.'));
            }
            let field = names.field(name);
            put!(body, "    pub {field}: {},", rust.ty);
            let within = offset.saturating_sub(bytes.start);
            put!(checks, "    assert!(std::mem::offset_of!({ty}, {field}) == {within});");
            layouts.push((field, rust.layout));
            end = offset + rust.size;
        }
        pad(&mut body, bytes.end.saturating_sub(end));
        let size = bytes.len() as u32;
        put!(self.text, "\n/// {about}\n{POD}\npub struct {ty} {{\n{body}}}");
        put!(
            self.text,
            "\nconst _: () = {{\n{checks}    assert!(size_of::<{ty}>() == {size});\n}};"
        );
        let layout = Layout::Struct { name: ty.clone(), fields: layouts, padded: pads > 0 };
        Rust { ty, size, layout }
    }
}

/// The lengths of the arrays that hold a uniform with its padding, from the outside in: elements,
/// columns (rows, if it is stored by rows) and components.
fn lengths(uniform: &Uniform) -> [u32; 3] {
    let elements = uniform.array.as_ref().map_or(1, |array| array.length.unwrap_or(1));
    let vectors = if uniform.row_major { uniform.rows } else { uniform.columns };
    let stride = uniform.matrix_stride.or(uniform.array.as_ref().map(|array| array.stride));
    [elements, vectors.into(), stride.map_or(uniform.rows.into(), |stride| stride / 4)]
}

fn leaf(uniform: &Uniform) -> Rust {
    let [elements, vectors, components] = lengths(uniform);
    let mut ty = array_of(&array_of(scalar(uniform.scalar), components), vectors);
    if uniform.array.is_some() {
        ty = format!("[{ty}; {elements}]");
    }
    Rust { ty, size: 4 * elements * vectors * components, layout: Layout::Leaf }
}

fn array_of(element: &str, length: u32) -> String {
    if length == 1 { element.to_owned() } else { format!("[{element}; {length}]") }
}

fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Float => "f32",
        Scalar::Int => "i32",
        Scalar::Uint | Scalar::Bool => "u32",
    }
}

/// An expression for the source's default, or `None` where all of it is zero.
fn value(shape: &Shape, layout: &Layout, depth: usize) -> Option<String> {
    let (outer, inner) = ("    ".repeat(depth), "    ".repeat(depth + 1));
    match (shape, layout) {
        (Shape::Leaf(uniform), _) => leaf_value(uniform),
        (Shape::Array(elements), Layout::Array(layout)) => {
            let values: Vec<_> = elements.iter().map(|one| value(one, layout, depth + 1)).collect();
            values.iter().find(|value| value.is_some())?;
            let line = |value: &Option<String>| {
                format!("{inner}{},\n", value.as_deref().unwrap_or(ZEROED))
            };
            Some(format!("[\n{}{outer}]", values.iter().map(line).collect::<String>()))
        }
        (Shape::Struct(shapes), Layout::Struct { name, fields, padded }) => {
            let set = shapes.iter().zip(fields).filter_map(|((_, shape), (field, layout))| {
                Some(format!("{inner}{field}: {},\n", value(shape, layout, depth + 1)?))
            });
            let mut lines: Vec<_> = set.collect();
            lines.first()?;
            if *padded || lines.len() < fields.len() {
                lines.push(format!("{inner}..{ZEROED}\n"));
            }
            Some(format!("{name} {{\n{}{outer}}}", lines.concat()))
        }
        _ => None,
    }
}

fn leaf_value(uniform: &Uniform) -> Option<String> {
    uniform.default.iter().find(|number| **number != 0.0)?;
    let [elements, vectors, components] = lengths(uniform).map(|length| length as usize);
    let (rows, columns) = (usize::from(uniform.rows), usize::from(uniform.columns));
    let list = |items: Vec<String>| match &items[..] {
        [only] => only.clone(),
        _ => format!("[{}]", items.join(", ")),
    };
    let number = |element: usize, vector: usize, component: usize| {
        let (column, row) =
            if uniform.row_major { (component, vector) } else { (vector, component) };
        let index = (element * columns + column) * rows + row;
        let number = uniform.default.get(index).filter(|_| row < rows && column < columns);
        match (uniform.scalar, number.copied().unwrap_or(0.0)) {
            (Scalar::Float, number) => format!("{:?}", number as f32),
            (_, number) => (number as i64).to_string(),
        }
    };
    let vector =
        |element, vector| list((0..components).map(|c| number(element, vector, c)).collect());
    let element = |element| list((0..vectors).map(|index| vector(element, index)).collect());
    let elements = (0..elements).map(element).collect::<Vec<_>>().join(", ");
    Some(if uniform.array.is_some() { format!("[{elements}]") } else { elements })
}

/// A doc comment with what the field's name and type do not say.
fn describe(uniform: &Uniform, name: &str) -> String {
    let mut facts = Vec::from_iter(
        uniform.host.as_ref().map(|host| format!("The host sets it: {}.", host_words(host))),
    );
    if uniform.hints.color == Some(ColorSpace::Srgb) {
        facts.push("A colour, decoded from sRGB to linear.".into());
    }
    facts.extend(uniform.hints.range.map(|range| format!("From {} to {}.", range.min, range.max)));
    let choices = uniform.hints.choices.iter();
    facts.extend(choices.map(|(label, number)| format!("{number} is {}.", quoted(label))));
    facts.extend(uniform.row_major.then(|| "Stored by rows.".into()));
    let is_open = uniform.array.as_ref().is_some_and(|array| array.length.is_none());
    facts.extend(is_open.then(|| "More elements may follow in the buffer.".into()));
    let declaration = quoted(format!("{} {name}", uniform.source_type).trim());
    format!("    /// {declaration}. {}", facts.join(" ")).trim_end().to_owned() + "\n"
}

/// What the manifest calls a host value, as words.
pub(super) fn host_words(host: &HostValue) -> String {
    fn words(value: &Value) -> String {
        match value {
            Value::String(text) => text.escape_debug().to_string().replace('_', " "),
            Value::Object(members) => {
                let member = |(name, value): (&String, &Value)| match value {
                    Value::Bool(false) | Value::Null => None,
                    Value::Bool(true) => Some(name.replace('_', " ")),
                    _ if name == "transform" => Some(words(value)),
                    _ => Some(format!("{} {}", name.replace('_', " "), words(value))),
                };
                members.iter().filter_map(member).collect::<Vec<_>>().join(", ")
            }
            other => other.to_string(),
        }
    }
    match host {
        HostValue::Matrix(matrix) => {
            let adjectives = [(matrix.transposed, "transposed "), (matrix.inverse, "inverse ")];
            let adjectives: String = adjectives.iter().filter(|it| it.0).map(|it| it.1).collect();
            let transform = words(&serde_json::json!(matrix.transform));
            format!("the {adjectives}{transform} matrix")
        }
        _ => words(&serde_json::json!(host)),
    }
}
