//! Goknar's frame: shadow maps; then forward shading, or the geometry buffer and its lighting; then
//! transparent objects from far to near.

mod lights;

use glam::{Mat4, Vec3};
use shaderport_frame::{Dimension, Draw, Format, Surface, Texture, Transfer};
use shaderport_ir::host::{GoknarLight, GoknarValue};
use shaderport_ir::manifest::Uniform;
use shaderport_ir::{HostValue, Meaning, Role};

use self::lights::{Lamp, Lamps};
use super::plain::DEFAULT_CLEAR;
use crate::builder::{Builder, Host, HostData, Item};
use crate::view::{Lens, View};
use crate::{Mesh, MeshSource, Object, RenderPath, SceneError};

const SHADOW_MAP_SIZE: u32 = 1024;

/// The world has z up and x forward.
const LENS: Lens = Lens { position: Vec3::new(-2.7, -1.6, 1.7), up: Vec3::Z, ..Lens::DEFAULT };

/// An object that is ready to be drawn.
struct Model<'a> {
    item: &'a Item<'a>,
    mesh: Mesh,
    placement: Mat4,
}

/// What all draws of one step have in common.
#[derive(Clone, Copy)]
struct Camera<'a> {
    view: View,
    /// The viewer's, also when a light's camera draws.
    eye: Vec3,
    lamps: &'a Lamps,
    /// The point light and the cube face that are being drawn.
    face: Option<(&'a Lamp, u32)>,
}

struct Feed<'a> {
    camera: Camera<'a>,
    model: &'a Model<'a>,
}

pub(super) fn build(builder: &mut Builder, items: &[Item]) -> Result<(), SceneError> {
    let scene = builder.scene;
    let lens = LENS.with(&scene.camera);
    let lamps = Lamps::of(scene, &lens)?;
    let camera = Camera {
        view: lens.view(scene, Mat4::IDENTITY),
        eye: lens.position,
        lamps: &lamps,
        face: None,
    };
    let models =
        items.iter().map(|item| Model::new(builder, item)).collect::<Result<Vec<_>, _>>()?;
    let (mut transparent, solid): (Vec<_>, Vec<_>) =
        models.iter().partition(|model| model.is_transparent());
    let distance = |model: &Model| model.placement.w_axis.truncate().distance(camera.eye);
    transparent.sort_by(|a, b| distance(b).total_cmp(&distance(a)));

    draw_shadow_maps(builder, &solid, camera)?;
    let color = builder.target("color", Format::Rgba8);
    let depth = builder.target(GoknarValue::DEPTH_TARGET, Format::Depth32Float).into();
    let cleared = [(color, Some(scene.clear.map_or(DEFAULT_CLEAR, |clear| clear.0)))];
    if scene.path == RenderPath::Deferred {
        let stored = GoknarValue::GEOMETRY_TARGETS
            .map(|name| (builder.target(name, Format::Rgba16Float), Some([0.0; 4])));
        let surfaces = draws(builder, &solid, Role::GeometryBuffer, camera)?;
        builder.render("the geometry buffer", &stored, Some((depth, Some(1.0))), surfaces);
        let screen = Model {
            mesh: Mesh::new(vec![[0.0; 4]; 3], vec![0, 1, 2]),
            placement: Mat4::IDENTITY,
            item: &items[0],
        };
        let lighting = draws(builder, &[&screen], Role::DeferredLighting, camera)?;
        builder.render("deferred lighting", &cleared, None, lighting);
    } else {
        let lit = draws(builder, &solid, Role::Color, camera)?;
        builder.render("solid objects", &cleared, Some((depth, Some(1.0))), lit);
    }
    let blended = draws(builder, &transparent, Role::Color, camera)?;
    builder.render("transparent objects", &[(color, None)], Some((depth, None)), blended);
    builder.read(color, Transfer::Direct);
    Ok(())
}

fn draw_shadow_maps(
    builder: &mut Builder,
    casters: &[&Model],
    camera: Camera,
) -> Result<(), SceneError> {
    let layers = camera.lamps.shadow_layers();
    let side = if layers == 0 { 1 } else { SHADOW_MAP_SIZE };
    let flat = Texture::target(GoknarValue::SHADOW_TARGET, Format::Depth32Float, [side; 2]);
    let maps = builder.add_target(Texture {
        dimension: Dimension::D2Array,
        size: [side, side, layers.max(1)],
        ..flat
    });
    for (lamp, first_layer) in camera.lamps.casting() {
        for face in 0..lamp.layers() {
            let shadows = if lamp.kind == GoknarLight::Point {
                draws(
                    builder,
                    casters,
                    Role::PointShadow,
                    Camera { face: Some((lamp, face)), ..camera },
                )?
            } else {
                draws(builder, casters, Role::Shadow, Camera { view: lamp.view, ..camera })?
            };
            let layer = Surface { layer: first_layer + face, ..maps.into() };
            builder.render("a shadow map", &[], Some((layer, Some(1.0))), shadows);
        }
    }
    Ok(())
}

fn draws(
    builder: &mut Builder,
    models: &[&Model],
    role: Role,
    camera: Camera,
) -> Result<Vec<Draw>, SceneError> {
    let mut draws = Vec::new();
    for &model in models {
        for at in model.item.passes().filter(|at| at.pass.role == role) {
            draws.push(builder.draw(at, &model.mesh, &Feed { camera, model })?);
        }
    }
    Ok(draws)
}

impl<'a> Model<'a> {
    fn new(builder: &mut Builder, item: &'a Item<'a>) -> Result<Self, SceneError> {
        let source = item.object.mesh.clone().or(Some(MeshSource::BuiltIn("sphere".into())));
        let named = builder.mesh(&Object { mesh: source, ..Object::default() })?;
        let mut mesh = named
            .map_or_else(|| Mesh::new(Vec::new(), Vec::new()), std::sync::Arc::unwrap_or_clone);
        // The engine's `uv` has v = 0 at the bottom of a picture.
        let upward = mesh
            .stream(Meaning::TexCoord(0))
            .iter()
            .map(|&[u, v, z, w]| [u, 1.0 - v, z, w])
            .collect();
        mesh.streams.insert(Meaning::TexCoord(0), upward);
        Ok(Self { item, mesh, placement: item.object.placement().unwrap_or(Mat4::IDENTITY) })
    }

    fn is_transparent(&self) -> bool {
        self.item.passes().any(|at| at.pass.state.blend.is_some())
    }

    /// Bones that the scene leaves out are at rest.
    fn bones(&self, count: usize) -> Vec<Mat4> {
        let given =
            self.item.object.bones.iter().map(|bone| Mat4::from_cols_array(bone).transpose());
        given.chain(std::iter::repeat(Mat4::IDENTITY)).take(count).collect()
    }
}

impl Host for Feed<'_> {
    fn view(&self) -> View {
        View { model: self.model.placement, ..self.camera.view }
    }

    fn value(&self, value: &HostValue, uniform: &Uniform) -> Option<HostData> {
        let Camera { eye, lamps, face, .. } = self.camera;
        Some(match value {
            HostValue::CameraPosition => eye.into(),
            HostValue::Goknar(GoknarValue::LightCount(kind)) => {
                (lamps.of_kind(*kind).count() as f32).into()
            }
            HostValue::Goknar(GoknarValue::Lights { kind, property }) => {
                lamps.property(*kind, *property)
            }
            HostValue::Goknar(GoknarValue::Bones) => {
                HostData::Matrices(self.model.bones(uniform.array.as_ref()?.length? as usize))
            }
            HostValue::Goknar(GoknarValue::ShadowLight) => face?.0.position.into(),
            HostValue::Goknar(GoknarValue::ShadowFace) => (face?.1 as f32).into(),
            _ => return None,
        })
    }
}
