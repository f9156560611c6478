//! The fixed-function stages of a pass, written as Cg so that they take the path of any program.
//!
//! Only numbers from the script reach the text. Colours are uniforms, set as automatic parameters.

use shaderport_ir::{Dimension, Stage};

use super::params::Setting;
use super::pass::{FogMode, PassSettings, Reflectance};
use super::texture_unit::{Combine, Environment, Motion, Source, TextureUnit, Transform};

/// The functions that the stages call.
const LIBRARY: &str = include_str!("fixed.cg");
/// OpenGL's limit, for lights and for sets of coordinates alike.
pub(super) const MAX_UNITS: usize = 8;

/// A stage whose entry is named after it.
pub(super) struct FixedStage {
    pub text: String,
    pub settings: Vec<Setting>,
}

#[derive(Default)]
struct Writer {
    parameters: Vec<String>,
    body: Vec<String>,
    settings: Vec<Setting>,
}

impl Writer {
    fn parameter(&mut self, declaration: String) {
        if !self.parameters.contains(&declaration) {
            self.parameters.push(declaration);
        }
    }

    /// Declares a uniform named after the automatic parameter that it holds.
    fn auto<'a>(&mut self, ty: &str, name: &'a str) -> &'a str {
        self.parameter(format!("uniform {ty} {name}"));
        self.settings.push(Setting::auto(name, name, None));
        name
    }

    fn line(&mut self, statement: String) {
        self.body.push(statement);
    }

    fn finish(self, stage: Stage) -> FixedStage {
        let (parameters, body) = (self.parameters.join(",\n    "), self.body.join("\n    "));
        let text =
            format!("{LIBRARY}\nvoid {}(\n    {parameters})\n{{\n    {body}\n}}\n", stage.name());
        FixedStage { text, settings: self.settings }
    }
}

fn flat(pass: &PassSettings) -> &'static str {
    if pass.is_flat { "flat " } else { "" }
}

fn has_highlights(pass: &PassSettings) -> bool {
    pass.is_lit && pass.specular.is_none_or(|color| color[..3] != [0.0; 3])
}

fn fog_mode(pass: &PassSettings) -> FogMode {
    pass.fog.map_or(FogMode::None, |fog| fog.mode)
}

pub(super) fn vertex(pass: &PassSettings) -> FixedStage {
    let mut out = Writer::default();
    out.parameter("float4 position : POSITION".into());
    out.parameter("out float4 clip_position : POSITION".into());
    out.parameter(format!("{}out float4 diffuse : COLOR0", flat(pass)));
    let projection = out.auto("float4x4", "worldviewproj_matrix");
    out.line(format!("clip_position = mul({projection}, position);"));
    let needs_normal = pass.is_lit || pass.units.iter().any(|unit| unit.environment.is_some());
    if needs_normal || fog_mode(pass) != FogMode::None {
        let to_view = out.auto("float4x4", "worldview_matrix");
        out.line(format!("float3 view_position = mul({to_view}, position).xyz;"));
    }
    if needs_normal {
        out.parameter("float3 normal : NORMAL".into());
        let to_view = out.auto("float3x3", "normal_matrix");
        out.line(format!("float3 view_normal = normalize(mul({to_view}, normal));"));
    }
    if pass.is_lit {
        light(&mut out, pass);
    } else {
        out.parameter("float4 vertex_color : COLOR0".into());
        out.line("diffuse = vertex_color;".into());
    }
    if fog_mode(pass) != FogMode::None {
        out.parameter("out float fog_distance : FOG".into());
        out.line("fog_distance = abs(view_position.z);".into());
    }
    for (index, unit) in pass.units.iter().enumerate().take(MAX_UNITS) {
        let value = coordinates(&mut out, unit);
        out.parameter(format!("out float{} uv{index} : TEXCOORD{index}", width(unit)));
        out.line(format!("uv{index} = {value};"));
    }
    out.finish(Stage::Vertex)
}

fn light(out: &mut Writer, pass: &PassSettings) {
    let surface = |out: &mut Writer, color: Reflectance, name| {
        if color.is_some() {
            return out.auto("float4", name);
        }
        out.parameter("float4 vertex_color : COLOR0".into());
        "vertex_color"
    };
    out.line("float3 scattered = 0.0, highlights = 0.0;".into());
    let count = pass.max_lights.min(MAX_UNITS as u32);
    if count > 0 {
        let arrays = [
            ("light_positions", "light_position_view_space", ""),
            ("light_directions", "light_direction_view_space", ".xyz"),
            ("light_attenuations", "light_attenuation", ""),
            ("spotlights", "spotlight_params", ""),
            ("light_diffuse", "light_diffuse_colour_power_scaled", ".rgb"),
            ("light_specular", "light_specular_colour_power_scaled", ".rgb"),
        ];
        let arguments = arrays.map(|(name, auto, swizzle)| {
            out.parameter(format!("uniform float4 {name}[{count}]"));
            out.settings.push(Setting::auto(name, &format!("{auto}_array"), Some(count as f32)));
            format!("{name}[i]{swizzle}")
        });
        let (lights, shininess) =
            (out.auto("int", "light_count"), out.auto("float", "surface_shininess"));
        out.line(format!("for (int i = 0; i < min({lights}, {count}); i++)"));
        out.line(format!(
            "    add_light(view_position, view_normal, {shininess}, {}, scattered, highlights);",
            arguments.join(", ")
        ));
    }
    let ambient = surface(out, pass.ambient, "surface_ambient_colour");
    let diffuse = surface(out, pass.diffuse, "surface_diffuse_colour");
    let emissive = surface(out, pass.emissive, "surface_emissive_colour");
    let everywhere = out.auto("float3", "ambient_light_colour");
    out.line(format!("diffuse = float4({emissive}.rgb + {ambient}.rgb * {everywhere} + {diffuse}.rgb * scattered, {diffuse}.a);"));
    if has_highlights(pass) {
        let specular = surface(out, pass.specular, "surface_specular_colour");
        out.parameter(format!("{}out float3 specular : COLOR1", flat(pass)));
        out.line(format!("specular = {specular}.rgb * highlights;"));
    }
}

fn width(unit: &TextureUnit) -> u8 {
    let is_direction =
        matches!(unit.environment, Some(Environment::Reflection | Environment::Normal));
    if is_direction { 3 } else { unit.dimension.coordinates().max(2) }
}

fn coordinates(out: &mut Writer, unit: &TextureUnit) -> String {
    let source = match unit.environment {
        Some(Environment::Sphere) if width(unit) == 3 => {
            "float3(sphere_map(view_position, view_normal), 0.0)".into()
        }
        Some(Environment::Sphere) => "sphere_map(view_position, view_normal)".into(),
        Some(Environment::Normal) => return "view_normal".into(),
        // A cube map lies in world space, and is left-handed.
        Some(Environment::Reflection) => {
            let to_world = out.auto("float3x3", "inverse_view_matrix");
            return format!(
                "mul({to_world}, reflect(normalize(view_position), view_normal)) * float3(1.0, 1.0, -1.0)"
            );
        }
        None => {
            let set = unit.coordinate_set;
            out.parameter(format!("float3 mesh_uv{set} : TEXCOORD{set}"));
            format!("mesh_uv{set}{}", if width(unit) == 2 { ".xy" } else { "" })
        }
    };
    let Transform { scroll, scale, rotation, matrix } = &unit.transform;
    if let Some(matrix) = matrix {
        let filling = if width(unit) == 2 { "0.0, 1.0" } else { "1.0" };
        let swizzle = &"xyz"[..width(unit).into()];
        return format!("mul(float4x4({}), float4({source}, {filling})).{swizzle}", list(matrix));
    }
    if unit.transform == Transform::default() || width(unit) == 3 {
        return source;
    }
    let mut pair = |pair: &[Option<Motion>; 2], default| {
        format!("float2({}, {})", motion(out, &pair[0], default), motion(out, &pair[1], default))
    };
    let (scale, scroll) = (pair(scale, 1.0), pair(scroll, 0.0));
    format!("move_uv({source}, {scale}, {scroll}, {})", motion(out, rotation, 0.0))
}

fn motion(out: &mut Writer, motion: &Option<Motion>, default: f32) -> String {
    match motion {
        None => format!("{default:?}"),
        Some(Motion::Fixed(value)) => format!("{value:?}"),
        Some(Motion::Steady(speed)) => format!("frac({} * {speed:?})", out.auto("float", "time")),
        Some(Motion::Wave { shape, base, frequency, phase, amplitude }) => {
            format!(
                "{base:?} + {amplitude:?} * {shape}_wave({} * {frequency:?} + {phase:?})",
                out.auto("float", "time")
            )
        }
    }
}

fn list(numbers: &[f32]) -> String {
    numbers.iter().map(|number| format!("{number:?}")).collect::<Vec<_>>().join(", ")
}

/// After a vertex program, coordinates are projective and there is no highlight to add.
pub(super) fn fragment(pass: &PassSettings, follows_program: bool) -> FixedStage {
    let mut out = Writer::default();
    out.parameter(format!("{}float4 diffuse : COLOR0", flat(pass)));
    out.parameter("out float4 color : COLOR".into());
    out.line("color = diffuse;".into());
    let has_specular = has_highlights(pass) && !follows_program;
    for (index, unit) in pass.units.iter().enumerate().take(MAX_UNITS) {
        let (kind, swizzle) = match unit.dimension {
            Dimension::Cube => ("CUBE", "xyz"),
            Dimension::D3 => ("3D", "xyz"),
            _ => ("2D", "xy"),
        };
        let width = if follows_program { 4 } else { width(unit) };
        out.parameter(format!("float{width} uv{index} : TEXCOORD{index}"));
        out.parameter(format!("uniform sampler{kind} texture{index} : TEXUNIT{index}"));
        let at = match swizzle {
            "xy" if follows_program => format!("uv{index}.xy / uv{index}.w"),
            _ if swizzle.len() == usize::from(width) => format!("uv{index}"),
            _ => format!("uv{index}.{swizzle}"),
        };
        out.line(format!("float4 texel{index} = tex{kind}(texture{index}, {at});"));
        let [rgb, alpha] = [(&unit.color_operation, "rgb"), (&unit.alpha_operation, "a")]
            .map(|(combine, part)| combined(combine, index, part, has_specular));
        out.line(format!("color = float4({rgb}, {alpha});"));
    }
    if has_specular {
        out.parameter(format!("{}float3 specular : COLOR1", flat(pass)));
        out.line("color.rgb = saturate(color.rgb + specular);".into());
    }
    fog(&mut out, pass);
    out.finish(Stage::Fragment)
}

fn combined(combine: &Combine, unit: usize, part: &str, has_specular: bool) -> String {
    let ty = if part == "a" { "float" } else { "float3" };
    let [a, b] = combine.sources.map(|source| match source {
        Source::Current => format!("color.{part}"),
        Source::Texture => format!("texel{unit}.{part}"),
        Source::Diffuse => format!("diffuse.{part}"),
        Source::Specular if has_specular && part != "a" => "specular".into(),
        Source::Specular => format!("{ty}(0.0)"),
        Source::Manual(color) => format!("{ty}({})", list(&color[..part.len()])),
    });
    let blend = |amount: &str| format!("lerp({b}, {a}, {amount})");
    match combine.operation {
        "source1" => a,
        "source2" => b,
        "modulate_x2" => format!("saturate({a} * {b} * 2.0)"),
        "modulate_x4" => format!("saturate({a} * {b} * 4.0)"),
        "add" => format!("saturate({a} + {b})"),
        "add_signed" => format!("saturate({a} + {b} - 0.5)"),
        "add_smooth" => format!("{a} + {b} - {a} * {b}"),
        "subtract" => format!("saturate({a} - {b})"),
        "blend_diffuse_alpha" => blend("diffuse.a"),
        "blend_diffuse_colour" => blend(&format!("diffuse.{part}")),
        "blend_texture_alpha" => blend(&format!("texel{unit}.a")),
        "blend_current_alpha" => blend("color.a"),
        "blend_manual" => blend(&format!("{:?}", combine.factor)),
        "dotproduct" => format!("{ty}(saturate(4.0 * dot({a} - 0.5, {b} - 0.5)))"),
        _ => format!("{a} * {b}"),
    }
}

fn fog(out: &mut Writer, pass: &PassSettings) {
    let clearness = match fog_mode(pass) {
        FogMode::None => return,
        FogMode::Linear => "(fog_params.z - fog_distance) * fog_params.w",
        FogMode::Exponential => "exp(-fog_params.x * fog_distance)",
        FogMode::ExponentialSquared => {
            "exp(-fog_params.x * fog_params.x * fog_distance * fog_distance)"
        }
    };
    out.parameter("float fog_distance : FOG".into());
    out.auto("float4", "fog_params");
    let color = out.auto("float3", "fog_colour");
    out.line(format!("color.rgb = lerp({color}, color.rgb, saturate({clearness}));"));
}
