//! The properties of a pass.

use shaderport_ir::{
    Blend, BlendComponent, BlendFactor, BlendOperation, Compare, Depth, Face, Polygons, RenderState,
};

use super::script::{Object, Property};
use super::texture_unit::TextureUnit;

pub(super) type Color = [f32; 4];

/// What became of one property.
pub(super) enum Outcome {
    Done,
    /// It is understood, but no output does what it asks; with the reason.
    Unhonoured(&'static str),
    Unknown,
}

/// A colour of the surface. `None` is `vertexcolour`.
pub(super) type Reflectance = Option<Color>;

#[derive(Clone, Copy)]
pub(super) struct Fog {
    pub mode: FogMode,
    pub color: Color,
    pub density: f32,
    pub start: f32,
    pub end: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FogMode {
    None,
    Linear,
    Exponential,
    ExponentialSquared,
}

pub(super) struct PassSettings {
    pub index: usize,
    pub ambient: Reflectance,
    pub diffuse: Reflectance,
    pub specular: Reflectance,
    pub emissive: Reflectance,
    pub shininess: f32,
    pub is_lit: bool,
    pub is_flat: bool,
    pub max_lights: u32,
    /// The test that a fragment's alpha must pass, and the value from 0 to 1 that it is compared with.
    pub alpha_test: (Compare, f32),
    /// Set by `fog_override`; otherwise fog is the scene's.
    pub fog: Option<Fog>,
    pub units: Vec<TextureUnit>,
    blend: Blend,
    depth: Depth,
    tests_depth: bool,
    state: RenderState,
}

impl Default for PassSettings {
    fn default() -> Self {
        Self {
            index: 0,
            ambient: Some([1.0; 4]),
            diffuse: Some([1.0; 4]),
            specular: Some([0.0, 0.0, 0.0, 1.0]),
            emissive: Some([0.0, 0.0, 0.0, 1.0]),
            shininess: 0.0,
            is_lit: true,
            is_flat: false,
            max_lights: 8,
            alpha_test: (Compare::Always, 0.0),
            fog: None,
            units: Vec::new(),
            blend: REPLACE,
            depth: Depth { compare: Compare::LessEqual, write: true },
            tests_depth: true,
            state: RenderState { cull: Some(Face::Back), ..RenderState::default() },
        }
    }
}

const REPLACE: Blend = Blend::adding(BlendFactor::One, BlendFactor::Zero);

/// Properties that steer OGRE's scene manager, and change nothing in how one object is drawn.
const SCENE_MANAGEMENT: &[&str] = &[
    "cull_software",
    "illumination_stage",
    "light_clip_planes",
    "light_mask",
    "light_scissor",
    "normalise_normals",
    "polygon_mode_overrideable",
    "start_light",
    "transparent_sorting",
];

impl PassSettings {
    pub(super) fn render_state(&self) -> RenderState {
        RenderState {
            blend: Some(self.blend).filter(|blend| *blend != REPLACE),
            // Without the test, OpenGL writes no depth either.
            depth: Some(self.depth).filter(|_| self.tests_depth),
            ..self.state
        }
    }

    /// `None` if its values are not understood.
    pub(super) fn set(&mut self, line: &Property) -> Option<Outcome> {
        match line.name.text.as_str() {
            "ambient" => self.ambient = reflectance(line, 4)?,
            "diffuse" => self.diffuse = reflectance(line, 4)?,
            "emissive" | "self_illumination" => self.emissive = reflectance(line, 4)?,
            "specular" => {
                let last = line.values.len().checked_sub(1)?;
                (self.specular, self.shininess) = (reflectance(line, last)?, line.number(last)?);
            }
            "lighting" => self.is_lit = line.flag(0)?,
            "shading" => self.is_flat = line.word(0) == "flat",
            "max_lights" => self.max_lights = line.number(0)? as u32,
            "fog_override" => self.fog = line.flag(0)?.then(|| fog(line)),
            "alpha_rejection" => {
                self.alpha_test = (compare(line.word(0))?, line.number(1).unwrap_or(0.0) / 255.0)
            }
            "depth_check" => self.tests_depth = line.flag(0)?,
            "depth_write" => self.depth.write = line.flag(0)?,
            "depth_func" => self.depth.compare = compare(line.word(0))?,
            "colour_write" if (1..line.values.len()).all(|at| line.flag(at) == line.flag(0)) => {
                self.state.color_masked = !line.flag(0)?;
            }
            "colour_write" => return Some(Outcome::Unhonoured("all channels are written")),
            "cull_hardware" => self.state.cull = culled(line.word(0))?,
            "polygon_mode" => self.state.polygons = polygons(line.word(0))?,
            name if name.contains("scene_blend") => self.set_blend(line)?,
            name => return Some(other_property(name, line)),
        }
        Some(Outcome::Done)
    }

    fn set_blend(&mut self, line: &Property) -> Option<()> {
        let pair = |first| {
            named_blend(line.word(first))
                .or_else(|| Some((factor(line.word(first))?, factor(line.word(first + 1))?)))
        };
        let set =
            |component: &mut BlendComponent, pair| (component.source, component.destination) = pair;
        let Blend { color, alpha } = &mut self.blend;
        match line.name.text.as_str() {
            "scene_blend" => {
                set(color, pair(0)?);
                set(alpha, pair(0)?);
                Some(())
            }
            "separate_scene_blend" => {
                set(color, pair(0)?);
                set(alpha, pair(line.values.len() / 2)?);
                Some(())
            }
            "scene_blend_op" | "separate_scene_blend_op" => {
                color.operation = operation(line.word(0))?;
                alpha.operation = operation(line.word(line.values.len() - 1))?;
                Some(())
            }
            _ => None,
        }
    }
}

fn other_property(name: &str, line: &Property) -> Outcome {
    let is_off = line.flag(0) == Some(false)
        || line.values.len() == line.numbers(0).len()
            && line.numbers(0).iter().all(|number| *number == 0.0);
    match name {
        "iteration" if line.word(0) == "once" => Outcome::Done,
        "iteration" => Outcome::Unhonoured("the host must repeat the pass; it is drawn once here"),
        "depth_bias"
        | "iteration_depth_bias"
        | "alpha_to_coverage"
        | "point_sprites"
        | "point_size_attenuation"
            if is_off =>
        {
            Outcome::Done
        }
        "depth_bias" | "iteration_depth_bias" => {
            Outcome::Unhonoured("the host must set the depth bias")
        }
        "alpha_to_coverage" => Outcome::Unhonoured("the host must turn on alpha to coverage"),
        "line_width"
        | "point_size"
        | "point_size_min"
        | "point_size_max"
        | "point_sprites"
        | "point_size_attenuation" => Outcome::Unhonoured("points and lines are one pixel wide"),
        _ if SCENE_MANAGEMENT.contains(&name) => Outcome::Done,
        _ => Outcome::Unknown,
    }
}

/// The stage of a reference to a program that is not translated, if the pass has one.
pub(super) fn other_stage(pass: &Object) -> Option<(&Object, &str)> {
    pass.children.iter().find_map(|child| {
        let stage = child.class.text.strip_suffix("_program_ref")?;
        let is_known = stage.starts_with("shadow_") || matches!(stage, "vertex" | "fragment");
        (!is_known).then_some((child, stage))
    })
}

/// Three or four of the first `count` values.
pub(super) fn color(numbers: &[f32]) -> Option<Color> {
    match *numbers {
        [r, g, b] => Some([r, g, b, 1.0]),
        [r, g, b, a, ..] => Some([r, g, b, a]),
        _ => None,
    }
}

fn reflectance(line: &Property, count: usize) -> Option<Reflectance> {
    let numbers = line.numbers(0);
    if line.word(0) == "vertexcolour" {
        Some(None)
    } else {
        color(&numbers[..count.min(numbers.len())]).map(Some)
    }
}

fn fog(line: &Property) -> Fog {
    let number = |index, default| line.number(index).unwrap_or(default);
    Fog {
        mode: match line.word(1) {
            "linear" => FogMode::Linear,
            "exp" => FogMode::Exponential,
            "exp2" => FogMode::ExponentialSquared,
            _ => FogMode::None,
        },
        color: [number(2, 1.0), number(3, 1.0), number(4, 1.0), 1.0],
        density: number(5, 0.001),
        start: number(6, 0.0),
        end: number(7, 1.0),
    }
}

fn culled(word: &str) -> Option<Option<Face>> {
    match word {
        "clockwise" => Some(Some(Face::Back)),
        "anticlockwise" => Some(Some(Face::Front)),
        "none" => Some(None),
        _ => None,
    }
}

fn polygons(word: &str) -> Option<Polygons> {
    match word {
        "solid" => Some(Polygons::Fill),
        "wireframe" => Some(Polygons::Lines),
        "points" => Some(Polygons::Points),
        _ => None,
    }
}

fn compare(word: &str) -> Option<Compare> {
    Some(match word {
        "always_fail" => Compare::Never,
        "always_pass" => Compare::Always,
        "less" => Compare::Less,
        "less_equal" => Compare::LessEqual,
        "equal" => Compare::Equal,
        "not_equal" => Compare::NotEqual,
        "greater_equal" => Compare::GreaterEqual,
        "greater" => Compare::Greater,
        _ => return None,
    })
}

fn named_blend(word: &str) -> Option<(BlendFactor, BlendFactor)> {
    use BlendFactor::*;
    Some(match word {
        "add" => (One, One),
        "modulate" => (Destination, Zero),
        "colour_blend" => (Source, OneMinusSource),
        "alpha_blend" => (SourceAlpha, OneMinusSourceAlpha),
        "replace" => (One, Zero),
        _ => return None,
    })
}

fn factor(word: &str) -> Option<BlendFactor> {
    use BlendFactor::*;
    Some(match word {
        "one" => One,
        "zero" => Zero,
        "src_colour" => Source,
        "one_minus_src_colour" => OneMinusSource,
        "src_alpha" => SourceAlpha,
        "one_minus_src_alpha" => OneMinusSourceAlpha,
        "dest_colour" => Destination,
        "one_minus_dest_colour" => OneMinusDestination,
        "dest_alpha" => DestinationAlpha,
        "one_minus_dest_alpha" => OneMinusDestinationAlpha,
        _ => return None,
    })
}

fn operation(word: &str) -> Option<BlendOperation> {
    Some(match word {
        "add" => BlendOperation::Add,
        "subtract" => BlendOperation::Subtract,
        "reverse_subtract" => BlendOperation::ReverseSubtract,
        "min" => BlendOperation::Min,
        "max" => BlendOperation::Max,
        _ => return None,
    })
}
