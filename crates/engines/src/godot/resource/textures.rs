//! The textures that a material names: picture files, and gradients, curves and noise that it describes.

use std::path::Path;

use shaderport_ir::host::{
    CurvePoint, CurveTexture, DomainWarp, FastNoise, Fractal, GodotValue, Gradient, GradientEnd,
    GradientFill, GradientSpace, GradientSteps, GradientTexture, NoiseTexture, SimplexTexture,
};
use shaderport_ir::{
    ColorSpace, Filter, HostValue, SamplerState, TextureContent, TextureFeed, Wrap,
};
use shaderport_source::{Failed, FileId};

use super::library::{Library, Resource};
use super::text::{self, Value};
use crate::godot::project;
use crate::job::Job;

const MAX_SIDE: u32 = 8192;
const MAX_TEXELS: u64 = 4096 * 4096;
/// The import settings that change a picture's colours.
const EDITS: [&str; 3] =
    ["process/premult_alpha", "process/invert_color", "process/normal_map_invert_y"];

/// Godot keeps how a picture is sampled in a file beside it: in Godot 4, only whether it has mips.
pub(super) fn set_file(job: &mut Job, feed: &mut TextureFeed, path: &Path, is_godot_3: bool) {
    feed.file = Some(project::from_input(job, path));
    let settings = job.files.read(&path.with_added_extension("import")).ok();
    let sections = settings.and_then(|text| text::parse(&text, FileId::NONE).ok());
    let Some(import) = sections.iter().flatten().find(|section| section.kind == "params") else {
        return;
    };
    for setting in EDITS.iter().filter(|it| import.number(it).is_some_and(|number| number != 0.0)) {
        let file = path.display();
        let message = format!("Godot imports {file} with `{setting}`, which the host must apply");
        job.diagnostics.warn(job.start(), message);
    }
    if is_godot_3 {
        let number = |name| import.number(name).unwrap_or(0.0) as u32;
        let repeat = [0, REPEAT, MIRROR][number("flags/repeat").min(2) as usize];
        feed.sampler = by_flags(
            number("flags/mipmaps").min(1) | repeat | (number("flags/filter").min(1) * FILTER),
        );
    } else if import.number("mipmaps/generate") == Some(0.0) {
        feed.sampler.mip = None;
    }
}

// The flags of a Godot 3 texture.
const MIPMAPS: u32 = 1;
const REPEAT: u32 = 2;
const FILTER: u32 = 4;
const MIRROR: u32 = 32;

fn by_flags(flags: u32) -> SamplerState {
    let filter = if flags & FILTER != 0 { Filter::Linear } else { Filter::Nearest };
    let wrap = match (flags & MIRROR, flags & REPEAT) {
        (0, 0) => Wrap::Clamp,
        (0, _) => Wrap::Repeat,
        _ => Wrap::Mirror,
    };
    let mip = (flags & MIPMAPS != 0).then_some(Filter::Linear);
    SamplerState { mag: filter, min: filter, mip, wrap: [wrap; 3], anisotropic: false }
}

pub(super) fn set_described(
    job: &mut Job,
    library: &mut Library,
    feed: &mut TextureFeed,
    texture: &Resource,
    is_godot_3: bool,
) -> Result<(), Failed> {
    let mut part = |property| library.part(job, texture, property);
    let width = texture.count("width", if is_godot_3 { 2048 } else { 256 });
    let mut has_mipmaps = false;
    let value = match texture.class() {
        "GradientTexture" | "GradientTexture1D" => {
            part("gradient")?.map(|it| gradient_texture(texture, &it, [width, 1]))
        }
        "GradientTexture2D" => {
            let size = ["width", "height"].map(|side| texture.count(side, 64));
            part("gradient")?.map(|it| gradient_texture(texture, &it, size))
        }
        "CurveTexture" => {
            let red = curve(part("curve")?);
            let is_grey = !is_godot_3 && texture.count("texture_mode", 0) == 0;
            let other = if is_grey { red.clone() } else { Vec::new() };
            Some(GodotValue::CurveTexture(
                CurveTexture { width, curves: [red, other.clone(), other] }.into(),
            ))
        }
        "CurveXYZTexture" => {
            let curves = [part("curve_x")?, part("curve_y")?, part("curve_z")?].map(curve);
            Some(GodotValue::CurveTexture(CurveTexture { width, curves }.into()))
        }
        "NoiseTexture" if is_godot_3 => part("noise")?.map(|it| simplex_texture(texture, &it)),
        "NoiseTexture" | "NoiseTexture2D" | "NoiseTexture3D" => {
            has_mipmaps =
                texture.class() != "NoiseTexture3D" && texture.flag("generate_mipmaps", true);
            let ramp = part("color_ramp")?.as_ref().map(gradient);
            part("noise")?.map(|noise| noise_texture(texture, &noise, ramp))
        }
        class => {
            let message =
                format!("a `{class}` cannot be made here; the host must supply this texture");
            job.diagnostics.warn(texture.section().span, message);
            return Ok(());
        }
    };
    let size = match &value {
        Some(GodotValue::GradientTexture(it)) => [it.size[0], it.size[1], 1],
        Some(GodotValue::NoiseTexture(it)) => it.size,
        Some(GodotValue::SimplexTexture(it)) => [it.size[0], it.size[1], 1],
        _ => [width, 1, 1],
    };
    if !size.iter().all(|side| (1..=MAX_SIDE).contains(side))
        || size.iter().map(|&side| u64::from(side)).product::<u64>() > MAX_TEXELS
    {
        let message = format!(
            "a generated texture has sides from 1 to {MAX_SIDE}, and at most {MAX_TEXELS} texels"
        );
        return Err(job.diagnostics.error(texture.section().span, message));
    }
    if is_godot_3 && texture.class() == "NoiseTexture" {
        feed.sampler = by_flags(texture.count("flags", MIPMAPS | REPEAT | FILTER));
    } else if is_godot_3 {
        feed.sampler = by_flags(texture.count("flags", FILTER) & !MIPMAPS);
    } else if !has_mipmaps {
        feed.sampler.mip = None;
    }
    match &value {
        Some(value) if !has_color_bytes(value) => feed.color_space = ColorSpace::Raw,
        // OpenGL reads black from a texture that was never filled.
        None if is_godot_3 => feed.unbound = Some([0.0, 0.0, 0.0, 1.0]),
        _ => {}
    }
    feed.content = TextureContent::Host(HostValue::Godot(value.unwrap_or(GodotValue::NoTexture)));
    Ok(())
}

/// Godot decodes only such a picture from sRGB: not one of grey levels, and not one of floats.
fn has_color_bytes(texture: &GodotValue) -> bool {
    match texture {
        GodotValue::GradientTexture(it) => !it.high_range,
        GodotValue::NoiseTexture(it) => it.ramp.is_some() || it.bump.is_some(),
        GodotValue::SimplexTexture(it) => it.bump.is_some(),
        _ => false,
    }
}

impl Resource {
    fn real(&self, property: &str, default: f32) -> f32 {
        self.section().number(property).map_or(default, |number| number as f32)
    }

    fn count(&self, property: &str, default: u32) -> u32 {
        self.section().number(property).map_or(default, |number| number as u32)
    }

    fn choice(&self, property: &str, default: u8) -> u8 {
        self.section().number(property).map_or(default, |number| number as u8)
    }

    fn flag(&self, property: &str, default: bool) -> bool {
        self.section().number(property).map_or(default, |number| number != 0.0)
    }

    /// The first of `choices` unless the property picks another.
    fn one_of<T: Copy>(&self, property: &str, choices: &[T]) -> T {
        *choices.get(usize::from(self.choice(property, 0))).unwrap_or(&choices[0])
    }

    fn reals(&self, property: &str) -> Option<Vec<f32>> {
        self.property(property).map(reals)
    }

    fn vector<const N: usize>(&self, property: &str, default: [f32; N]) -> [f32; N] {
        self.reals(property).and_then(|reals| reals.try_into().ok()).unwrap_or(default)
    }
}

fn reals(value: &Value) -> Vec<f32> {
    value.parts().iter().filter_map(Value::number).map(|number| number as f32).collect()
}

fn gradient(resource: &Resource) -> Gradient {
    let offsets = resource.reals("offsets").unwrap_or(vec![0.0, 1.0]);
    let colors = resource.reals("colors").unwrap_or(vec![0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
    let mut stops: Vec<_> = offsets.into_iter().zip(colors.as_chunks().0.iter().copied()).collect();
    stops.sort_by(|(first, _), (second, _)| first.total_cmp(second));
    let steps = [GradientSteps::Linear, GradientSteps::Constant, GradientSteps::Cubic];
    let spaces = [GradientSpace::Srgb, GradientSpace::Linear, GradientSpace::Oklab];
    Gradient {
        stops,
        steps: resource.one_of("interpolation_mode", &steps),
        space: resource.one_of("interpolation_color_space", &spaces),
    }
}

fn gradient_texture(texture: &Resource, colors: &Resource, size: [u32; 2]) -> GodotValue {
    use GradientFill::*;
    let ends = [GradientEnd::Clamp, GradientEnd::Repeat, GradientEnd::Mirror];
    GodotValue::GradientTexture(Box::new(GradientTexture {
        size,
        gradient: gradient(colors),
        fill: texture.one_of("fill", &[Linear, Radial, Square, Conic]),
        from: texture.vector("fill_from", [0.0, 0.0]),
        to: texture.vector("fill_to", [1.0, 0.0]),
        beyond: texture.one_of("repeat", &ends),
        high_range: texture.flag("use_hdr", false),
    }))
}

/// Each point is saved as its position, two slopes and two modes of the editor's.
fn curve(resource: Option<Resource>) -> Vec<CurvePoint> {
    let data = resource.as_ref().and_then(|curve| curve.property("_data"));
    let (points, _) = data.map_or(&[][..], Value::parts).as_chunks();
    let point = |[position, left, right, _, _]: &[Value; 5]| {
        let slopes = [left.number()? as f32, right.number()? as f32];
        Some(CurvePoint { position: reals(position).try_into().ok()?, slopes })
    };
    points.iter().filter_map(point).collect()
}

fn noise_texture(texture: &Resource, noise: &Resource, ramp: Option<Gradient>) -> GodotValue {
    let is_solid = texture.class() == "NoiseTexture3D";
    let side = |name| texture.count(name, if is_solid { 64 } else { 512 });
    GodotValue::NoiseTexture(Box::new(NoiseTexture {
        size: [side("width"), side("height"), if is_solid { side("depth") } else { 1 }],
        noise: fast_noise(noise),
        sliced: is_solid || texture.flag("in_3d_space", false),
        normalize: texture.flag("normalize", true),
        invert: texture.flag("invert", false),
        seam: texture.flag("seamless", false).then(|| texture.real("seamless_blend_skirt", 0.1)),
        ramp,
        bump: texture.flag("as_normal_map", false).then(|| texture.real("bump_strength", 8.0)),
    }))
}

fn simplex_texture(texture: &Resource, noise: &Resource) -> GodotValue {
    let seamless = texture.flag("seamless", false);
    let sides = if seamless { ["width"; 2] } else { ["width", "height"] };
    GodotValue::SimplexTexture(Box::new(SimplexTexture {
        size: sides.map(|side| texture.count(side, 512)),
        seed: seed(noise),
        period: noise.real("period", 64.0),
        fractal: Fractal {
            octaves: noise.choice("octaves", 3).clamp(1, 9),
            lacunarity: noise.real("lacunarity", 2.0),
            gain: noise.real("persistence", 0.5),
        },
        offset: texture.vector("noise_offset", [0.0; 2]),
        seamless,
        bump: texture.flag("as_normalmap", false).then(|| texture.real("bump_strength", 8.0)),
    }))
}

fn seed(noise: &Resource) -> i32 {
    noise.section().number("seed").unwrap_or(0.0) as i64 as i32
}

fn fast_noise(noise: &Resource) -> FastNoise {
    let fractal = |prefix: &str, lacunarity| Fractal {
        octaves: noise.choice(&format!("{prefix}_octaves"), 5),
        lacunarity: noise.real(&format!("{prefix}_lacunarity"), lacunarity),
        gain: noise.real(&format!("{prefix}_gain"), 0.5),
    };
    let warp = || DomainWarp {
        warp_type: noise.choice("domain_warp_type", 0),
        amplitude: noise.real("domain_warp_amplitude", 30.0),
        frequency: noise.real("domain_warp_frequency", 0.05),
        fractal_type: noise.choice("domain_warp_fractal_type", 1),
        fractal: fractal("domain_warp_fractal", 6.0),
    };
    FastNoise {
        noise_type: noise.choice("noise_type", 1),
        seed: seed(noise),
        frequency: noise.real("frequency", 0.01),
        offset: noise.vector("offset", [0.0; 3]),
        fractal_type: noise.choice("fractal_type", 1),
        fractal: fractal("fractal", 2.0),
        weighted_strength: noise.real("fractal_weighted_strength", 0.0),
        ping_pong_strength: noise.real("fractal_ping_pong_strength", 2.0),
        cellular_distance_function: noise.choice("cellular_distance_function", 0),
        cellular_return_type: noise.choice("cellular_return_type", 1),
        cellular_jitter: noise.real("cellular_jitter", 1.0),
        warp: noise.flag("domain_warp_enabled", false).then(warp),
    }
}
