//! Meshes and skies: drawn in linear light to a half-float target, then encoded as sRGB.

use std::sync::{Arc, LazyLock};

use glam::{Mat4, Vec3};
use shaderport_frame::{Draw, Format, Texture, Transfer};
use shaderport_ir::manifest::Pass;
use shaderport_ir::{Domain, Meaning, Role};

use super::host::Godot;
use super::{BACKDROP, BLUR_3, RESAMPLE, is_godot_3, lights, screen};
use crate::builder::{Builder, Item, ItemPass};
use crate::mesh::built_in;
use crate::view::{Lens, View};
use crate::{Mesh, Object, Scene, SceneError};

pub(super) const LENS: Lens = Lens {
    position: Vec3::new(1.0, 1.25, 2.75),
    look_at: Vec3::new(0.0, 0.1, 0.0),
    up: Vec3::Y,
    fov_y_degrees: 45.0,
    near: 0.1,
    far: 20.0,
};

/// Sees the horizon, the zenith's side of the sky and the sun.
const SKY_LENS: Lens = Lens {
    position: Vec3::ZERO,
    look_at: Vec3::new(-0.5, 0.35, 1.0),
    fov_y_degrees: 100.0,
    ..LENS
};

/// A lone mesh is turned and shifted a little, so that no axis of it hides a mistake.
const MODEL: Mat4 = Mat4::from_cols_array(&[
    0.9396926, 0.0, 0.3420201, 0.0, -0.07111, 0.9781476, 0.1953731, 0.0, -0.3345462, -0.2079117,
    0.9191581, 0.0, 0.05, 0.1, -0.1, 1.0,
]);

static BACKDROP_MESH: LazyLock<Mesh> =
    LazyLock::new(|| Mesh::from_lists(include_str!("../../../assets/godot/backdrop.json")));

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let scene = builder.scene;
    lights::warn_of_limits(builder);
    let is_sky = |item: &Item| item.manifest.domain == Domain::Sky;
    let lens = if items.iter().all(is_sky) { SKY_LENS } else { LENS }.with(&scene.camera);
    let passes: Vec<_> = items.iter().flat_map(Item::passes).collect();
    let with_role = |role| passes.iter().copied().filter(move |at| at.pass.role == role);
    let (mut blended, mut opaque): (Vec<_>, Vec<_>) =
        with_role(Role::Color).partition(|at| at.pass.state.blend.is_some());
    opaque.sort_by_key(|at| is_sky(at.item));
    let distance = |at: &ItemPass| model(scene, at).w_axis.truncate().distance(lens.position);
    blended.sort_by(|near, far| distance(far).total_cmp(&distance(near)));

    let has_stencil = passes.iter().any(|at| at.pass.state.stencil.is_some());
    if has_stencil && screen::reads_depth(&passes) {
        return Err(SceneError::Unsupported("the depth texture together with a stencil".into()));
    }
    let color = builder.target("color", Format::Rgba16Float);
    let depth_format =
        if has_stencil { Format::Depth32FloatStencil8 } else { Format::Depth32Float };
    let depth = builder.target("depth", depth_format);
    for at in with_role(Role::Offscreen) {
        reduced_sky(builder, at, &lens)?;
    }

    let mut draws = Vec::new();
    // A depth prepass may read the screen too, before anything is on it.
    let prepasses: Vec<_> = with_role(Role::DepthPrepass).collect();
    let background = scene
        .clear
        .map_or([0.0, 0.0, 0.0, 1.0], |clear| lights::linear(clear).extend(clear.0[3]).into());
    if !prepasses.is_empty() {
        builder.render(
            "clear",
            &[(color, Some(background))],
            Some((depth.into(), Some(1.0))),
            Vec::new(),
        );
        screen::copy_color(builder, color, &prepasses, &RESAMPLE)?;
        screen::copy_depth(builder, depth, &prepasses);
        draws.extend(draw_all(builder, &prepasses, &lens)?);
    }
    if scene.clear.is_none() && !items.iter().any(is_sky) {
        draws.extend(backdrop(builder, &lens)?);
    }
    draws.extend(draw_all(builder, &opaque, &lens)?);
    builder.render("opaque", &[(color, Some(background))], Some((depth.into(), Some(1.0))), draws);

    if !blended.is_empty() {
        let shrink = if is_godot_3(blended[0].item) { &BLUR_3 } else { &RESAMPLE };
        screen::copy_color(builder, color, &blended, shrink)?;
        screen::copy_depth(builder, depth, &blended);
        let draws = draw_all(builder, &blended, &lens)?;
        builder.render("transparent", &[(color, None)], Some((depth.into(), None)), draws);
    }
    builder.read(color, Transfer::LinearToScreen);
    Ok(())
}

fn model(scene: &Scene, at: &ItemPass) -> Mat4 {
    let unplaced = if scene.objects.is_empty() { MODEL } else { Mat4::IDENTITY };
    at.item.object.placement().unwrap_or(unplaced)
}

fn draw_all(
    builder: &mut Builder,
    passes: &[ItemPass],
    lens: &Lens,
) -> Result<Vec<Draw>, SceneError> {
    let scene = builder.scene;
    let draw = |at: &ItemPass| {
        let mesh = match at.item.manifest.domain {
            Domain::Sky => sky_triangle().into(),
            _ => builder
                .mesh(&at.item.object)?
                .or_else(|| built_in("sphere"))
                .expect("it is built in"),
        };
        let host = Godot::new(scene, *at, lens.view(scene, model(scene, at)));
        builder.draw(*at, &with_missing_streams(mesh, at.pass), &host)
    };
    passes.iter().map(draw).collect()
}

fn backdrop(builder: &mut Builder, lens: &Lens) -> Result<Vec<Draw>, SceneError> {
    let effect = builder.helper(&BACKDROP)?;
    let view: View = lens.view(builder.scene, Mat4::IDENTITY);
    let item = Item::new(Object::default(), &effect);
    item.passes().map(|at| builder.draw(at, &BACKDROP_MESH, &view)).collect()
}

/// Draws a sky's half- or quarter-resolution pass to the target of the pass's name.
fn reduced_sky(builder: &mut Builder, at: ItemPass, lens: &Lens) -> Result<(), SceneError> {
    let scene = builder.scene;
    let divisor = if at.pass.name == "half_res" { 2 } else { 4 };
    let size = scene.size.map(|side| (side / divisor).max(1));
    let host = Godot { size, ..Godot::new(scene, at, lens.view(scene, Mat4::IDENTITY)) };
    let draw = builder.draw(at, &sky_triangle(), &host)?;
    let target = builder.add_target(Texture::target(&at.pass.name, Format::Rgba16Float, size));
    builder.render(&at.pass.name, &[(target, Some([0.0; 4]))], None, vec![draw]);
    Ok(())
}

/// The shader makes the corners from their indices.
fn sky_triangle() -> Mesh {
    Mesh::new(vec![[0.0; 4]; 3], vec![0, 1, 2])
}

/// Godot feeds zeros for the custom data and bone weights that a mesh lacks.
pub(super) fn with_missing_streams(mut mesh: Arc<Mesh>, pass: &Pass) -> Arc<Mesh> {
    for meaning in pass.attributes.iter().filter_map(|attribute| attribute.meaning) {
        let is_zeroed = matches!(meaning, Meaning::Custom(_) | Meaning::BoneWeights);
        if is_zeroed && !mesh.streams.contains_key(&meaning) {
            let zeros = vec![[0.0; 4]; mesh.vertex_count];
            Arc::make_mut(&mut mesh).streams.insert(meaning, zeros);
        }
    }
    mesh
}
