//! Runs one test: all its draws in one frame, with a picture read back wherever it probes.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::Mat4;
use shaderport::draw::Drawable;
use shaderport::frame::{AdapterChoice, BackendKind, Draw, Picture, Render, Step, Topology};
use shaderport::gpu::Devices;
use shaderport::scene::{Mesh, MeshSource, Object, Scene, Uniforms};
use shaderport::{Options, SourceOptions};

use super::script::{Command, Probe, Script};

/// How far a channel may be from what a probe expects, as in piglit's own runner.
const TOLERANCE: f64 = 3.0 / 256.0;
const PIXEL_TOLERANCE: f64 = 0.01;

/// Draws after which the picture is probed.
#[derive(Default)]
struct Batch {
    clear: Option<[f32; 4]>,
    draws: usize,
    probes: Vec<Probe>,
}

pub(super) fn test(script: &Script, devices: &Devices, backend: BackendKind) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [vertex, fragment] = ["test.vert", "test.frag"].map(|name| folder.path().join(name));
    fs::write(&vertex, &script.vertex)?;
    fs::write(&fragment, &script.fragment)?;
    let source = SourceOptions { vertex: Some(vertex), ..SourceOptions::default() };
    let scene = Scene { size: script.size, ..Scene::default() };
    let mut drawable =
        Drawable::of_file(fragment, &Options { source, ..Options::default() }, &scene.into())
            .map_err(first_line)?;

    let batches;
    (drawable.scene.objects, batches) = plan(script);
    let mut frame = drawable.frame(backend).map_err(first_line)?.frame;
    let (Step::Render(whole), read) = (frame.steps.remove(0), frame.steps.remove(0)) else {
        bail!("the frame does not start by drawing");
    };
    frame.steps = steps(whole, &read, &batches);
    let (_, output) = devices.draw(backend, &AdapterChoice::Auto, &frame)?;
    ensure!(output.pictures.len() == batches.len(), "a picture is missing");
    let mut probed = batches.iter().zip(&output.pictures);
    probed
        .try_for_each(|(batch, picture)| batch.probes.iter().try_for_each(|it| check(it, picture)))
}

fn first_line(error: shaderport::Error) -> anyhow::Error {
    let text = error.to_string();
    anyhow!("{}", text.lines().find(|line| line.starts_with("error")).unwrap_or(&text))
}

/// An object for each draw. A probe waits for later draws that lie clear of it.
fn plan(script: &Script) -> (Vec<Object>, Vec<Batch>) {
    let mut batches = vec![Batch { clear: Some([0.0; 4]), ..Batch::default() }];
    let (mut objects, mut uniforms, mut clear_color) = (Vec::new(), BTreeMap::new(), [0.0; 4]);
    for command in &script.commands {
        let last = batches.len() - 1;
        match command {
            Command::Uniform(name, values) => {
                _ = uniforms.insert(scene_name(script, name).into(), values.clone())
            }
            &Command::Ortho(edges) => {
                uniforms.insert("gl_ModelViewProjectionMatrix".into(), orthographic(edges));
            }
            Command::ClearColor(color) => clear_color = *color,
            Command::Clear => batches.push(Batch { clear: Some(clear_color), ..Batch::default() }),
            Command::Probe(probe) => batches[last].probes.push(probe.clone()),
            draw => {
                let covers = |probe: &Probe| !matches!(draw, Command::Pixels(area) if is_apart(*area, probe.area));
                match batches[last].probes.iter().any(covers) {
                    true => batches.push(Batch { draws: 1, ..Batch::default() }),
                    false => batches[last].draws += 1,
                }
                let mesh = Some(MeshSource::Data(Arc::new(mesh(script, draw))));
                objects.push(Object {
                    mesh,
                    uniforms: Uniforms(uniforms.clone()),
                    ..Object::default()
                });
            }
        }
    }
    if batches[0].draws == 0 && batches[0].probes.is_empty() {
        batches.remove(0);
    }
    (objects, batches)
}

/// OpenGL puts a block's name before its members', and a scene does not.
fn scene_name<'a>(script: &Script, name: &'a str) -> &'a str {
    let is_block = |block: &str| {
        [&script.vertex, &script.fragment]
            .iter()
            .any(|it| it.contains(&format!("uniform {block} {{")))
    };
    name.split_once('.').filter(|(block, _)| is_block(block)).map_or(name, |(_, member)| member)
}

fn is_apart(a: [u32; 4], b: [u32; 4]) -> bool {
    (0..2).any(|axis| a[axis] + a[axis + 2] <= b[axis] || b[axis] + b[axis + 2] <= a[axis])
}

fn orthographic([left, right, bottom, top]: [f32; 4]) -> Vec<f64> {
    let scale = Mat4::from_scale([2.0 / (right - left), 2.0 / (top - bottom), -1.0].into());
    let centre = Mat4::from_translation([-(left + right) / 2.0, -(bottom + top) / 2.0, 0.0].into());
    (scale * centre).to_cols_array().map(f64::from).into()
}

fn mesh(script: &Script, draw: &Command) -> Mesh {
    let [x, y, width, height] = match draw {
        Command::Rectangle(area) => *area,
        Command::Pixels(area) => std::array::from_fn(|at| {
            2.0 * area[at] as f32 / script.size[at % 2] as f32 - if at < 2 { 1.0 } else { 0.0 }
        }),
        Command::Arrays(topology, indices) => {
            let given = script.vertices.values().next().map(Vec::len);
            let count = given.or(indices.iter().max().map(|&last| last as usize + 1)).unwrap_or(0);
            let mesh = Mesh::new(vec![[0.0, 0.0, 0.0, 1.0]; count], indices.clone());
            return Mesh { topology: *topology, named: script.vertices.clone(), ..mesh };
        }
        _ => [0.0; 4],
    };
    let corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]];
    let mesh = Mesh::new(corners.map(|[x, y]| [x, y, 0.0, 1.0]).into(), vec![0, 1, 2, 3]);
    Mesh { topology: Topology::TriangleStrip, ..mesh }
}

/// Cuts one render of every draw into a render and a read for each batch.
fn steps(mut whole: Render, read: &Step, batches: &[Batch]) -> Vec<Step> {
    let mut draws = std::mem::take(&mut whole.draws).into_iter();
    let step = |batch: &Batch| {
        let draws: Vec<Draw> = draws.by_ref().take(batch.draws).collect();
        let mut render = Render { draws, ..whole.clone() };
        render.colors.iter_mut().for_each(|color| color.clear = batch.clear);
        [Step::Render(render), read.clone()]
    };
    batches.iter().flat_map(step).collect()
}

fn check(probe: &Probe, picture: &Picture) -> Result<()> {
    let ([left, bottom, width, height], [columns, rows]) = (probe.area, picture.size);
    let tolerance = if width * height == 1 { PIXEL_TOLERANCE } else { TOLERANCE };
    let mut accepted: &[u8] = &[];
    for y in bottom..bottom + height {
        let row = rows.checked_sub(y + 1).context("a probe lies above the picture")?;
        for x in left..(left + width).min(columns) {
            let size = picture.format.texel_bytes();
            let bytes = &picture.data[(row * columns + x) as usize * size..][..size];
            if bytes != accepted {
                let (found, expected) = (picture.texel(x, row), &probe.color);
                let is_near = expected.iter().zip(found).all(|(a, b)| (a - b).abs() <= tolerance);
                ensure!(is_near, "at ({x}, {y}), expected {expected:?} and found {found:.2?}");
                accepted = bytes;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(test: &str) -> Result<()> {
        let shaders = "[require]\nGLSL >= 1.10\nSIZE 8 8\n[vertex shader passthrough]\n\
            [fragment shader]\nuniform vec4 c;\nvoid main() { gl_FragColor = c; }\n[test]\n";
        let script = Script::parse(&[shaders, test].concat()).unwrap();
        super::test(&script, &Devices::default(), BackendKind::WgpuWgsl)
    }

    #[test]
    fn a_probe_sees_the_picture_as_it_was_before_later_draws() {
        let [red, green] = ["1 0 0", "0 1 0"]
            .map(|color| format!("uniform vec4 c {color} 1\ndraw rect ortho 0 0 8 4\n"));
        let probe = "probe rgb 1 1 0 1 0\n";
        outcome(&[&green, probe, &red, "probe rgb 1 1 1 0 0\nprobe rgb 1 6 0 0 0"].concat())
            .unwrap();
        let fault = outcome(&[&red, probe, &green, probe].concat()).unwrap_err();
        assert!(fault.to_string().starts_with("at (1, 1)"), "{fault}");
    }
}
