//! The properties of a texture unit.

use shaderport_ir::{ColorSpace, Dimension, Filter, SamplerState, Wrap};
use shaderport_source::Name;

use super::pass::{Color, Outcome, color};
use super::script::{Property, Word};
use crate::cg::DEFAULT_SAMPLER;

pub(super) struct TextureUnit {
    /// Its name and its `texture_alias`.
    pub names: Vec<Name>,
    pub file: Option<Word>,
    pub dimension: Dimension,
    pub color_space: ColorSpace,
    pub sampler: SamplerState,
    pub border: Color,
    pub has_mipmaps: bool,
    pub coordinate_set: u32,
    pub environment: Option<Environment>,
    pub transform: Transform,
    pub color_operation: Combine,
    pub alpha_operation: Combine,
}

/// Coordinates that are made from the surface rather than read from the mesh.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Environment {
    Sphere,
    Reflection,
    Normal,
}

/// How coordinates are moved: scaled, scrolled and then turned, about the texture's centre.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Transform {
    pub scroll: [Option<Motion>; 2],
    pub scale: [Option<Motion>; 2],
    /// In turns.
    pub rotation: Option<Motion>,
    /// Row by row, in place of all the rest.
    pub matrix: Option<Vec<f32>>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Motion {
    Fixed(f32),
    /// So much a second, wrapped to the range from 0 to 1.
    Steady(f32),
    Wave {
        shape: &'static str,
        base: f32,
        frequency: f32,
        phase: f32,
        amplitude: f32,
    },
}

/// How a unit's colour or alpha is combined with what came before.
#[derive(Clone)]
pub(super) struct Combine {
    /// OGRE's name for it.
    pub operation: &'static str,
    pub sources: [Source; 2],
    /// Of `blend_manual`.
    pub factor: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Current,
    Texture,
    Diffuse,
    Specular,
    Manual([f32; 3]),
}

const OPERATIONS: &[&str] = &[
    "source1",
    "source2",
    "modulate",
    "modulate_x2",
    "modulate_x4",
    "add",
    "add_signed",
    "add_smooth",
    "subtract",
    "blend_diffuse_alpha",
    "blend_texture_alpha",
    "blend_current_alpha",
    "blend_manual",
    "blend_diffuse_colour",
    "dotproduct",
];
const WAVES: &[&str] = &["sine", "triangle", "square", "sawtooth", "inverse_sawtooth"];

impl Combine {
    const fn of(operation: &'static str) -> Self {
        Self { operation, sources: [Source::Texture, Source::Current], factor: 0.0 }
    }

    /// `width` is how many numbers a manual source has.
    fn parse(line: &Property, width: usize) -> Option<Self> {
        let operation = *OPERATIONS.iter().find(|name| **name == line.word(0))?;
        let mut numbers = line.numbers(3).into_iter();
        let factor = if operation == "blend_manual" { numbers.next()? } else { 0.0 };
        let manual_count = (1..3).filter(|&at| line.word(at) == "src_manual").count();
        // A manual colour may have an alpha, which is not used.
        let has_alpha = width == 3 && numbers.len() >= 4 * manual_count;
        let mut source = |index| {
            Some(match line.word(index) {
                "src_current" => Source::Current,
                "src_texture" => Source::Texture,
                "src_diffuse" => Source::Diffuse,
                "src_specular" => Source::Specular,
                "src_manual" if width == 1 => Source::Manual([numbers.next()?; 3]),
                "src_manual" => {
                    let manual = [numbers.next()?, numbers.next()?, numbers.next()?];
                    numbers.by_ref().take(has_alpha.into()).for_each(drop);
                    Source::Manual(manual)
                }
                _ => return None,
            })
        };
        Some(Self { operation, sources: [source(1)?, source(2)?], factor })
    }
}

impl TextureUnit {
    pub(super) fn new(name: Option<&Word>) -> Self {
        Self {
            names: name.iter().map(|name| name.text.clone()).collect(),
            file: None,
            dimension: Dimension::D2,
            color_space: ColorSpace::Raw,
            sampler: DEFAULT_SAMPLER,
            border: [0.0, 0.0, 0.0, 1.0],
            has_mipmaps: true,
            coordinate_set: 0,
            environment: None,
            transform: Transform::default(),
            color_operation: Combine::of("modulate"),
            alpha_operation: Combine::of("modulate"),
        }
    }

    /// `None` if its values are not understood.
    pub(super) fn set(&mut self, line: &Property) -> Option<Outcome> {
        match line.name.text.as_str() {
            "texture" => self.set_texture(line)?,
            "cubic_texture" | "anim_texture" => return self.set_frames(line),
            "texture_alias" => self.names.push(line.values.first()?.text.clone()),
            "tex_coord_set" => self.coordinate_set = (line.number(0)? as u32).min(7),
            "tex_address_mode" => {
                let first = wrap(line.word(0))?;
                let alone = line.values.len() == 1;
                let other = |index| {
                    wrap(line.word(index)).unwrap_or(if alone { first } else { Wrap::Repeat })
                };
                self.sampler.wrap = [first, other(1), other(2)];
            }
            "tex_border_colour" => self.border = color(&line.numbers(0))?,
            "filtering" => self.set_filtering(line)?,
            "colour_op" => {
                self.color_operation = Combine::of(match line.word(0) {
                    "replace" => "source1",
                    "add" => "add",
                    "modulate" => "modulate",
                    "alpha_blend" => "blend_texture_alpha",
                    _ => return None,
                });
            }
            "colour_op_ex" => self.color_operation = Combine::parse(line, 3)?,
            "alpha_op_ex" => self.alpha_operation = Combine::parse(line, 1)?,
            "env_map" => {
                self.environment = match line.word(0) {
                    "off" => None,
                    "spherical" | "planar" => Some(Environment::Sphere),
                    "cubic_reflection" => Some(Environment::Reflection),
                    "cubic_normal" => Some(Environment::Normal),
                    _ => return None,
                };
            }
            "scroll" | "scroll_anim" | "scale" | "rotate" | "rotate_anim" | "wave_xform"
            | "transform" => self.transform.set(line)?,
            "mipmap_bias" if line.number(0)? != 0.0 => {
                return Some(Outcome::Unhonoured("the host must set the bias"));
            }
            "compare_func" if line.word(0) != "less_equal" => {
                return Some(Outcome::Unhonoured("shadow samplers compare with `less_equal`"));
            }
            "content_type"
            | "max_anisotropy"
            | "binding_type"
            | "colour_op_multipass_fallback"
            | "compare_test"
            | "compare_func"
            | "mipmap_bias"
            | "sampler_ref" => {}
            _ => return Some(Outcome::Unknown),
        }
        Some(Outcome::Done)
    }

    fn set_texture(&mut self, line: &Property) -> Option<()> {
        self.file = Some(line.values.first()?.clone());
        for index in 1..line.values.len() {
            match line.word(index) {
                "1d" => self.dimension = Dimension::D1,
                "3d" => self.dimension = Dimension::D3,
                "cubic" => self.dimension = Dimension::Cube,
                "gamma" => self.color_space = ColorSpace::Srgb,
                "0" => self.has_mipmaps = false,
                _ => {}
            }
        }
        Some(())
    }

    /// A texture of several files: a cube's faces or an animation's frames.
    fn set_frames(&mut self, line: &Property) -> Option<Outcome> {
        let mut first = line.values.first()?.clone();
        let is_animated = line.name.text == "anim_texture";
        let is_cube = line.values.last()?.text == "combinedUVW";
        let is_short_form = if is_animated {
            line.values.len() == 3 && line.number(1).is_some()
        } else {
            line.values.len() == 2
        };
        if let Some((stem, ending)) =
            first.text.rsplit_once('.').filter(|_| is_short_form && !is_cube)
        {
            first.text = format!("{stem}_{}.{ending}", if is_animated { "0" } else { "fr" }).into();
        }
        self.file = Some(first);
        if is_cube {
            (self.dimension, self.sampler.wrap) = (Dimension::Cube, [Wrap::Clamp; 3]);
            return Some(Outcome::Done);
        }
        Some(Outcome::Unhonoured("the host must switch between the files; the first is named"))
    }

    fn set_filtering(&mut self, line: &Property) -> Option<()> {
        let words = match line.word(0) {
            _ if line.values.len() >= 3 => [0, 1, 2].map(|index| line.word(index)),
            "none" => ["point", "point", "none"],
            "bilinear" => ["linear", "linear", "point"],
            "trilinear" => ["linear"; 3],
            "anisotropic" => ["anisotropic", "anisotropic", "linear"],
            _ => return None,
        };
        let [min, mag, mip] = words.map(|word| {
            if matches!(word, "none" | "point") { Filter::Nearest } else { Filter::Linear }
        });
        let mip = Some(mip).filter(|_| words[2] != "none");
        self.sampler =
            SamplerState { min, mag, mip, anisotropic: words[0] == "anisotropic", ..self.sampler };
        Some(())
    }
}

impl Transform {
    fn set(&mut self, line: &Property) -> Option<()> {
        let pair = |motion: fn(f32) -> Motion| {
            Some([Some(motion(line.number(0)?)), Some(motion(line.number(1)?))])
        };
        match line.name.text.as_str() {
            "scroll" => self.scroll = pair(Motion::Fixed)?,
            "scale" => self.scale = pair(Motion::Fixed)?,
            "rotate" => self.rotation = Some(Motion::Fixed(line.number(0)? / 360.0)),
            // The picture moves at the speed given, so its coordinates move against it.
            "scroll_anim" => {
                for (axis, speed) in self.scroll.iter_mut().zip([line.number(0)?, line.number(1)?])
                {
                    *axis = Some(Motion::Steady(-speed)).filter(|_| speed != 0.0).or(axis.take());
                }
            }
            "rotate_anim" => self.rotation = Some(Motion::Steady(-line.number(0)?)),
            "transform" => {
                self.matrix =
                    Some(line.numbers(0)).filter(|numbers| numbers.len() == 16).map(Some)?
            }
            _ => {
                let shape = *WAVES.iter().find(|shape| **shape == line.word(1))?;
                let [base, frequency, phase, amplitude] = line.numbers(2).try_into().ok()?;
                *match line.word(0) {
                    "scroll_x" => &mut self.scroll[0],
                    "scroll_y" => &mut self.scroll[1],
                    "scale_x" => &mut self.scale[0],
                    "scale_y" => &mut self.scale[1],
                    "rotate" => &mut self.rotation,
                    _ => return None,
                } = Some(Motion::Wave { shape, base, frequency, phase, amplitude });
            }
        }
        Some(())
    }

    /// The matrix row by row, unless it changes with time.
    pub(super) fn fixed_matrix(&self) -> Option<Vec<f32>> {
        let fixed = |motion: &Option<Motion>, default| match motion {
            None => Some(default),
            Some(Motion::Fixed(value)) => Some(*value),
            Some(_) => None,
        };
        let [x, y] = [fixed(&self.scroll[0], 0.0)?, fixed(&self.scroll[1], 0.0)?];
        let [a, b] = [1.0 / fixed(&self.scale[0], 1.0)?, 1.0 / fixed(&self.scale[1], 1.0)?];
        let (sin, cos) = (fixed(&self.rotation, 0.0)? * std::f32::consts::TAU).sin_cos();
        let (u, v) = (x - 0.5 * a, y - 0.5 * b);
        let rows = [
            [cos * a, -sin * b, 0.0, cos * u - sin * v + 0.5],
            [sin * a, cos * b, 0.0, sin * u + cos * v + 0.5],
            [0.0, 0.0, 1.0, 0.0],
            [0.0, 0.0, 0.0, 1.0],
        ];
        Some(self.matrix.clone().unwrap_or_else(|| rows.concat()))
    }
}

fn wrap(word: &str) -> Option<Wrap> {
    match word {
        "wrap" => Some(Wrap::Repeat),
        "clamp" => Some(Wrap::Clamp),
        "mirror" => Some(Wrap::Mirror),
        "border" => Some(Wrap::Border),
        _ => None,
    }
}
