//! Particles and fog: run as compute passes, read back, and shown in a plain way.

use glam::{Mat4, Vec3};
use shaderport_frame::{Format, Step, Transfer};
use shaderport_ir::manifest::{Texture, Uniform};
use shaderport_ir::{Access, BufferKind, HostValue};

use super::host::Godot;
use super::spatial::LENS;
use super::{SHOW_FOG, SHOW_PARTICLES, lights};
use crate::builder::{Builder, Host, HostData, Item, ItemPass};
use crate::limits::MAX_BUFFER_BYTES;
use crate::mesh::screen_quad;
use crate::view::{Lens, View};
use crate::{Helper, Image, Object, SceneError, Uniforms};

/// Godot's own rate for particles.
const STEPS_A_SECOND: f32 = 30.0;
/// Before this many steps ago, the emitter's past is skipped.
const MAX_STEPS: u32 = 300;
const DEFAULT_AMOUNT: u32 = 64;
const USER_DATA_EACH: usize = 6;
const MAX_FOG_CELLS_A_SIDE: f32 = 128.0;

/// Runs the emitter from its start up to the scene's time, with `instances` particles.
pub(super) fn particles(builder: &mut Builder, item: &Item) -> Result<(), SceneError> {
    let scene = builder.scene;
    let amount = item.object.instances.unwrap_or(DEFAULT_AMOUNT).max(1);
    let view = view(builder, item, Lens { position: 2.0 * LENS.position, ..LENS });
    let steps = ((scene.time * STEPS_A_SECOND).ceil() as u32).clamp(1, MAX_STEPS);
    for at in item.passes() {
        for remaining in (0..steps).rev() {
            let time = scene.time - remaining as f32 / STEPS_A_SECOND;
            let host = Compute { stage: Godot::new(scene, at, view), time };
            builder.dispatch(at, workgroups(at, [amount, 1, 1]), &host)?;
        }
    }
    size_buffers(builder, item, amount)?;
    let view_projection = (view.projection * view.view).to_cols_array();
    show(builder, item, &SHOW_PARTICLES, &[("view_projection", &view_projection)])
}

pub(super) fn fog(builder: &mut Builder, item: &Item) -> Result<(), SceneError> {
    let scene = builder.scene;
    let view = view(builder, item, Lens { position: 1.5 * LENS.position, ..LENS });
    let (cells, size) = (parameter(item, "volume_cells"), parameter(item, "SIZE"));
    if cells.min_element() < 1.0 || cells.max_element() > MAX_FOG_CELLS_A_SIDE {
        let reason = format!("`volume_cells` is from 1 to {MAX_FOG_CELLS_A_SIDE} each way");
        return Err(SceneError::Invalid(reason));
    }
    let cells = cells.as_uvec3();
    for at in item.passes() {
        let stage = Godot::new(scene, at, view);
        let host = Compute { stage, time: scene.time };
        builder.dispatch(at, workgroups(at, cells.into()), &host)?;
    }
    size_buffers(builder, item, cells.element_product())?;
    let clip_to_volume = (view.projection * view.view * view.model).inverse().to_cols_array();
    let values: [(_, &[f32]); 3] = [
        ("clip_to_volume", &clip_to_volume),
        ("volume_size", &size.to_array()),
        ("volume_cells", &cells.as_vec3().to_array()),
    ];
    show(builder, item, &SHOW_FOG, &values)
}

fn view(builder: &Builder, item: &Item, lens: Lens) -> View {
    let model = item.object.placement().unwrap_or(Mat4::IDENTITY);
    lens.with(&builder.scene.camera).view(builder.scene, model)
}

/// Three numbers that the scene sets, or else the manifest's default.
fn parameter(item: &Item, name: &str) -> Vec3 {
    let buffers = item.manifest.passes.iter().flat_map(|pass| &pass.buffers);
    let declared = buffers.flat_map(|buffer| &buffer.members).find(|member| member.name == name);
    let numbers = item.object.uniforms.0.get(name).or(declared.map(|member| &member.default));
    let number = |axis| numbers.and_then(|numbers| numbers.get(axis)).map_or(0.0, |&n| n as f32);
    std::array::from_fn(number).into()
}

fn workgroups(at: ItemPass, invocations: [u32; 3]) -> [u32; 3] {
    let size = at.pass.entry_points.iter().find_map(|entry| entry.workgroup_size);
    std::array::from_fn(|axis| invocations[axis].div_ceil(size.unwrap_or([1; 3])[axis]))
}

/// Makes each storage buffer zeros, with room for `length` particles or cells.
fn size_buffers(builder: &mut Builder, item: &Item, length: u32) -> Result<(), SceneError> {
    for buffer in item.passes().flat_map(|at| &at.pass.buffers) {
        let Some(id) = builder.storage_buffer(&buffer.name) else { continue };
        let each = if buffer.name == "UserData" { USER_DATA_EACH } else { 1 };
        let stride = buffer.element_stride.unwrap_or(0) as usize;
        let size = buffer.size as usize + stride * (each * length as usize - 1);
        if size > MAX_BUFFER_BYTES {
            let (name, limit) = (&buffer.name, MAX_BUFFER_BYTES >> 20);
            return Err(SceneError::Invalid(format!("`{name}` is over the limit of {limit} MiB")));
        }
        builder.frame.buffers[id.0].data = vec![0; size].into();
    }
    Ok(())
}

/// Draws the picture with `viewer`, then reads back each buffer that the effect wrote.
fn show(
    builder: &mut Builder,
    item: &Item,
    viewer: &Helper,
    values: &[(&str, &[f32])],
) -> Result<(), SceneError> {
    let scene = builder.scene;
    let background = scene.clear.map_or(Vec3::new(0.01, 0.01, 0.03), lights::linear).extend(1.0);
    let common: [(_, &[f32]); 2] = [
        ("background", &background.to_array()),
        ("picture_size", &scene.size.map(|side| side as f32)),
    ];
    let widen = |numbers: &[f32]| numbers.iter().copied().map(f64::from).collect();
    let uniforms = values.iter().chain(&common).map(|(name, it)| ((*name).to_owned(), widen(it)));
    let effect = builder.helper(viewer)?;
    let shown =
        Item::new(Object { uniforms: Uniforms(uniforms.collect()), ..Object::default() }, &effect);
    let draws = shown.passes().map(|at| builder.draw(at, &screen_quad(), &View::IDENTITY));
    let draws = draws.collect::<Result<_, _>>()?;
    let color = builder.target("color", Format::Rgba16Float);
    builder.render("the picture", &[(color, Some(background.into()))], None, draws);
    builder.read(color, Transfer::LinearToScreen);
    for buffer in item.passes().flat_map(|at| &at.pass.buffers) {
        if matches!(buffer.kind, BufferKind::Storage(access) if access != Access::Read) {
            let written = builder.storage_buffer(&buffer.name);
            builder.frame.steps.extend(written.map(Step::ReadBuffer));
        }
    }
    Ok(())
}

/// The stage at one moment.
struct Compute<'a> {
    stage: Godot<'a>,
    time: f32,
}

impl Host for Compute<'_> {
    fn view(&self) -> View {
        self.stage.view
    }

    fn value(&self, value: &HostValue, uniform: &Uniform) -> Option<HostData> {
        match value {
            HostValue::Time => Some(self.time.into()),
            HostValue::DeltaTime => Some(self.time.clamp(0.0, 1.0 / STEPS_A_SECOND).into()),
            _ => self.stage.value(value, uniform),
        }
    }

    fn image(&self, texture: &Texture) -> Option<std::sync::Arc<Image>> {
        self.stage.image(texture)
    }
}
