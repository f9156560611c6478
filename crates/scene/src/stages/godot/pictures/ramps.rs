//! Gradient and curve textures.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec4};
use shaderport_ir::host::{
    CurvePoint, CurveTexture, Gradient, GradientEnd, GradientFill, GradientSpace, GradientSteps,
    GradientTexture,
};

use super::{bytes, half_floats};
use crate::Image;
use crate::builder::srgb_to_linear;

pub(super) fn gradient_texture(texture: &GradientTexture) -> Image {
    let [width, height] = texture.size;
    let last = (Vec2::new(width as f32, height as f32) - 1.0).max(Vec2::ONE);
    let colors = (0..width * height).map(|index| {
        let point = Vec2::new((index % width) as f32, (index / width) as f32) / last;
        color_at(&texture.gradient, offset_at(texture, point))
    });
    let size = [width, height, 1];
    if texture.high_range { half_floats(size, colors) } else { bytes(size, colors) }
}

fn offset_at(texture: &GradientTexture, point: Vec2) -> f32 {
    let from = Vec2::from(texture.from);
    let (whole, part) = (Vec2::from(texture.to) - from, point - from);
    let offset = match texture.fill {
        _ if whole == Vec2::ZERO => 0.0,
        GradientFill::Linear => part.dot(whole) / whole.length_squared(),
        GradientFill::Radial => part.length() / whole.length(),
        GradientFill::Square => part.abs().max_element() / whole.abs().max_element(),
        GradientFill::Conic => (whole.perp_dot(part).atan2(whole.dot(part)) / TAU).rem_euclid(1.0),
    };
    match texture.beyond {
        GradientEnd::Clamp => offset.clamp(0.0, 1.0),
        GradientEnd::Repeat => offset.rem_euclid(1.0),
        GradientEnd::Mirror => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
    }
}

pub(super) fn color_at(gradient: &Gradient, offset: f32) -> Vec4 {
    let stops = &gradient.stops;
    let next = stops.partition_point(|(start, _)| *start <= offset);
    let Some(&(start, first)) = stops.get(next.saturating_sub(1)) else { return Vec4::W };
    let after = stops.get(next).filter(|_| next > 0 && gradient.steps != GradientSteps::Constant);
    let Some(&(end, _)) = after else { return first.into() };
    let share = (offset - start) / (end - start);
    let around = [next.saturating_sub(2), next - 1, next, (next + 1).min(stops.len() - 1)];
    let [before, from, to, beyond] =
        around.map(|at| into_space(stops[at].1.into(), gradient.space));
    let mixed = if gradient.steps == GradientSteps::Cubic {
        // Catmull and Rom's spline.
        let cubic = 3.0 * (from - to) + beyond - before;
        let square = 2.0 * before - 5.0 * from + 4.0 * to - beyond;
        from + 0.5 * share * (to - before + share * (square + share * cubic))
    } else {
        from.lerp(to, share)
    };
    out_of_space(mixed, gradient.space)
}

// Ottosson's Oklab: linear sRGB to cone responses. The step from their cube roots to Lab is linear,
// so mixing the cube roots gives the same colours.
const TO_CONES: Mat3 = Mat3::from_cols(
    Vec3::new(0.412_221_46, 0.211_903_5, 0.088_302_46),
    Vec3::new(0.536_332_55, 0.680_699_5, 0.281_718_85),
    Vec3::new(0.051_445_995, 0.107_396_96, 0.629_978_7),
);

fn into_space(color: Vec4, space: GradientSpace) -> Vec4 {
    let linear = color.truncate().map(srgb_to_linear);
    match space {
        GradientSpace::Srgb => color,
        GradientSpace::Linear => linear.extend(color.w),
        GradientSpace::Oklab => (TO_CONES * linear).map(f32::cbrt).extend(color.w),
    }
}

fn out_of_space(color: Vec4, space: GradientSpace) -> Vec4 {
    let linear = match space {
        GradientSpace::Srgb => return color,
        GradientSpace::Linear => color.truncate(),
        GradientSpace::Oklab => TO_CONES.inverse() * color.truncate().map(|root| root.powi(3)),
    };
    let encode =
        |c: f32| if c < 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    linear.map(encode).extend(color.w)
}

pub(super) fn curve_texture(texture: &CurveTexture) -> Image {
    let colors = (0..texture.width).map(|index| {
        let x = index as f32 / texture.width as f32;
        Vec3::from(texture.curves.each_ref().map(|points| height_at(points, x))).extend(1.0)
    });
    half_floats([texture.width, 1, 1], colors)
}

/// A cubic through each two points, with their slopes.
fn height_at(points: &[CurvePoint], x: f32) -> f32 {
    let next = points.partition_point(|point| point.position[0] <= x);
    let Some(from) = points.get(next.saturating_sub(1)) else { return 0.0 };
    let [start, low] = from.position;
    let Some(to) = points.get(next).filter(|_| next > 0) else { return low };
    let (length, high) = (to.position[0] - start, to.position[1]);
    let share = (x - start) / length;
    let rest = 1.0 - share;
    let bend = length * share * rest * (from.slopes[1] * rest - to.slopes[0] * share);
    low + (high - low) * share * share * (3.0 - 2.0 * share) + bend
}
