//! Reads a `.shader_test` file. One that needs more than two stages, uniforms, draws and probes is
//! not read: it tests the OpenGL API rather than the language.

use std::collections::BTreeMap;

use shaderport::frame::Topology;

const BUILT_INS: &[&str] = &[
    "gl_Position",
    "gl_FragColor",
    "gl_Vertex",
    "gl_ModelViewProjectionMatrix",
    "gl_FragCoord",
    "gl_FrontFacing",
    "gl_VertexID",
    "gl_FragData",
];

const PASSTHROUGH: &str = "#if __VERSION__ >= 130
in vec4 piglit_vertex;
#else
attribute vec4 piglit_vertex;
#endif
void main() { gl_Position = piglit_vertex; }
";

pub(super) struct Script {
    pub(super) size: [u32; 2],
    pub(super) vertex: String,
    pub(super) fragment: String,
    /// The `[vertex data]` table, by attribute.
    pub(super) vertices: BTreeMap<String, Vec<[f64; 4]>>,
    pub(super) commands: Vec<Command>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Uniform(String, Vec<f64>),
    ClearColor([f32; 4]),
    Clear,
    /// Left, right, bottom and top.
    Ortho([f32; 4]),
    /// x, y, width and height in clip space.
    Rectangle([f32; 4]),
    /// The same in pixels.
    Pixels([u32; 4]),
    Arrays(Topology, Vec<u32>),
    Probe(Probe),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Probe {
    /// x, y, width and height in pixels, from the lower left.
    pub(super) area: [u32; 4],
    /// Three or four channels.
    pub(super) color: Vec<f64>,
}

impl Script {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let sections = sections(text)?;
        let (version, size) = requirements(sections.get("require")?)?;
        let shader = |text: &str| {
            let header = if text.contains("#version") { "" } else { &version };
            uses_known_built_ins(text).then(|| [header, text].concat())
        };
        let vertex =
            match (sections.get("vertex shader"), sections.get("vertex shader passthrough")) {
                (Some(text), None) => shader(text)?,
                (None, Some(_)) => shader(PASSTHROUGH)?,
                _ => return None,
            };
        let fragment = shader(sections.get("fragment shader")?)?;
        let vertices = sections.get("vertex data").map_or(Some(BTreeMap::new()), |it| table(it))?;
        let commands = lines(sections.get("test")?).filter(|line| *line != "link success");
        let commands: Vec<_> = commands.map(|line| command(line, size)).collect::<Option<_>>()?;
        let draws = |it: &Command| {
            matches!(it, Command::Rectangle(_) | Command::Pixels(_) | Command::Arrays(..))
        };
        let is_test =
            commands.iter().any(draws) && commands.iter().any(|it| matches!(it, Command::Probe(_)));
        is_test.then_some(Self { size, vertex, fragment, vertices, commands })
    }
}

/// `None` if a section is unknown or comes twice.
fn sections(text: &str) -> Option<BTreeMap<&str, String>> {
    let known = [
        "require",
        "vertex shader",
        "vertex shader passthrough",
        "fragment shader",
        "vertex data",
        "test",
    ];
    let (mut sections, mut current) = (BTreeMap::<_, String>::new(), None);
    for line in text.lines() {
        if let Some(title) = line.strip_prefix('[') {
            let title = title.split(']').next().filter(|title| known.contains(title))?;
            if sections.insert(title, String::new()).is_some() {
                return None;
            }
            current = Some(title);
        } else if let Some(section) = current.and_then(|title| sections.get_mut(title)) {
            section.extend([line, "\n"]);
        }
    }
    Some(sections)
}

fn lines(section: &str) -> impl Iterator<Item = &str> {
    section
        .lines()
        .filter_map(|line| line.split('#').next())
        .map(str::trim)
        .filter(|it| !it.is_empty())
}

/// The `#version` line and the picture's size.
fn requirements(section: &str) -> Option<(String, [u32; 2])> {
    let (mut version, mut size) = (None, [250; 2]);
    let number = |text: &str| text.replace('.', "").parse::<u32>().ok();
    for line in lines(section) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["GLSL", ">=", it] => {
                version = Some(format!("#version {}\n", number(it).filter(|&it| it <= 330)?))
            }
            ["GLSL", "ES", ">=", "1.00"] => version = Some("#version 100\n".into()),
            ["GLSL", "ES", ">=", it] => version = Some(format!("#version {} es\n", number(it)?)),
            ["SIZE", width, height] => size = [width.parse().ok()?, height.parse().ok()?],
            ["GL", ..] => {}
            [limit, ">=", _] if limit.starts_with("GL_MAX_") => {}
            [name, ..] if name.starts_with("GL_") || name == "INT" || name == "SSO" => return None,
            // The runner skips what it does not know, such as the end of a C comment.
            _ => {}
        }
    }
    Some((version?, size))
}

fn uses_known_built_ins(shader: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let uncommented = shader.split("/*").map(|part| part.split_once("*/").map_or(part, |it| it.1));
    let code = uncommented.flat_map(str::lines).filter_map(|line| line.split("//").next());
    let mut words = code.flat_map(|line| line.split(|letter| !is_letter(letter)));
    words.all(|word| !word.starts_with("gl_") || BUILT_INS.contains(&word))
}

fn command(line: &str, size: [u32; 2]) -> Option<Command> {
    let is_gap = |letter: char| letter.is_whitespace() || "(),;".contains(letter);
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let numbers =
        |words: &[&str]| words.iter().map(|word| number(word, true)).collect::<Option<Vec<_>>>();
    let four =
        |words: &[&str]| Some(<[f64; 4]>::try_from(numbers(words)?).ok()?.map(|it| it as f32));
    let [width, height] = size.map(|side| side as f32);
    Some(match &words[..] {
        ["uniform", ty, name, values @ ..] => {
            let is_float = !ty.starts_with(['i', 'u']);
            let values = values.iter().map_while(|word| number(word, is_float));
            Command::Uniform(
                (*name).into(),
                values.chain([0.0; 16]).take(components(ty)?).collect(),
            )
        }
        ["clear"] => Command::Clear,
        ["clear", "color", color @ ..] => Command::ClearColor(four(color)?),
        ["ortho"] => Command::Ortho([0.0, width, 0.0, height]),
        ["ortho", edges @ ..] => Command::Ortho(four(edges)?),
        ["draw", "rect", "ortho", area @ ..] => Command::Pixels(four(area)?.map(|it| it as u32)),
        ["draw", "rect", area @ ..] => Command::Rectangle(four(area)?),
        ["draw", "arrays", mode, first, count] => {
            arrays(mode, first.parse().ok()?, count.parse().ok()?)?
        }
        ["relative", "probe", rest @ ..] => Command::Probe(probe(rest, size, true)?),
        ["probe", rest @ ..] => Command::Probe(probe(rest, size, false)?),
        _ => return None,
    })
}

fn components(ty: &str) -> Option<usize> {
    let digits: Vec<usize> =
        ty.chars().filter_map(|it| it.to_digit(10)).map(|it| it as usize).collect();
    match digits[..] {
        _ if ty.starts_with('d') => None,
        [side] if ty.starts_with("mat") => Some(side * side),
        _ => Some(digits.iter().product()),
    }
}

/// In hexadecimal, a float is given by its bits.
fn number(word: &str, is_float: bool) -> Option<f64> {
    match word.strip_prefix("0x").map(|digits| u32::from_str_radix(digits, 16)) {
        Some(bits) if is_float => Some(f32::from_bits(bits.ok()?).into()),
        Some(bits) => Some(bits.ok()?.into()),
        None => word.parse().or_else(|_| word.trim_end_matches(['f', 'u']).parse()).ok(),
    }
}

fn arrays(mode: &str, first: u32, count: u32) -> Option<Command> {
    let vertices = first..first + count;
    Some(match mode {
        "GL_POINTS" => Command::Arrays(Topology::Points, vertices.collect()),
        "GL_LINES" => Command::Arrays(Topology::Lines, vertices.collect()),
        "GL_TRIANGLES" => Command::Arrays(Topology::Triangles, vertices.collect()),
        "GL_TRIANGLE_STRIP" => Command::Arrays(Topology::TriangleStrip, vertices.collect()),
        "GL_TRIANGLE_FAN" => {
            let fan = vertices.skip(2).flat_map(|last| [first, last - 1, last]);
            Command::Arrays(Topology::Triangles, fan.collect())
        }
        _ => return None,
    })
}

fn probe(words: &[&str], size: [u32; 2], is_relative: bool) -> Option<Probe> {
    let (placing, channels, numbers) = match words {
        ["all", channels, numbers @ ..] => (0, channels, numbers),
        ["rect", channels, numbers @ ..] => (4, channels, numbers),
        [channels, numbers @ ..] => (2, channels, numbers),
        [] => return None,
    };
    let numbers: Vec<f64> = numbers.iter().map_while(|word| number(word, true)).collect();
    let (place, color) = numbers.split_at_checked(placing)?;
    let color = color.get(..["rgb", "rgba"].iter().position(|it| it == channels)? + 3)?.to_vec();
    let mut area = if placing == 0 { [0, 0, size[0], size[1]] } else { [0, 0, 1, 1] };
    for (axis, number) in place.iter().enumerate() {
        let side = size[axis % 2];
        let pixels = if is_relative { number * f64::from(side) } else { *number } as u32;
        area[axis] = if is_relative && axis < 2 { pixels.min(side - 1) } else { pixels };
    }
    Some(Probe { area, color })
}

/// The heading of a column is `name/type/count`, where the count may be a GLSL type.
fn table(section: &str) -> Option<BTreeMap<String, Vec<[f64; 4]>>> {
    let mut rows = lines(section);
    let heading = |text: &str| match text.split('/').collect::<Vec<_>>()[..] {
        [name, ty, shape] => {
            let count = shape.parse().ok().or_else(|| components(shape))?;
            Some((name.to_owned(), ty == "float", count, Vec::new()))
        }
        _ => None,
    };
    let mut columns = rows.next()?.split_whitespace().map(heading).collect::<Option<Vec<_>>>()?;
    for row in rows {
        let mut words = row.split_whitespace();
        for (_, is_float, count, values) in &mut columns {
            let mut vertex = [0.0, 0.0, 0.0, 1.0];
            for component in vertex.iter_mut().take(*count) {
                *component = number(words.next()?, *is_float)?;
            }
            values.push(vertex);
        }
    }
    Some(columns.into_iter().map(|(name, _, _, values)| (name, values)).collect())
}
