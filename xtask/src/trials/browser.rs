//! Shows that the GLSL ES files and the manifest are enough for a WebGL 2 page, and that the report works.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use shaderport::compare::{Comparison, Draw, Standard, Tolerance, table};
use shaderport::draw::{Drawable, Plan, SceneEdits, draw_frame, resize, write_report};
use shaderport::frame::{
    self, AdapterChoice, AttributeSlot, BackendKind, Bound, Cull, Frame, Slot, Step,
};
use shaderport::gpu::Devices;
use shaderport::manifest::Pass;
use shaderport::output::{Guard, Overwrite};
use shaderport::scene::Color;
use shaderport::{Options, Status};
use shaderport_ir::{Domain, Role, Winding};

use crate::setup::{self, NODE, Need};
use crate::tools::{self, find_program, repository};
use crate::validate::node_script;

const CHROMIUM: Need = Need { name: "chromium", packages: &["chromium"] };
const PLAYWRIGHT_PACKAGE: &str = "playwright-core@1.64.1";
const CLEAR: [f32; 3] = [0.1, 0.1, 0.2];

/// Something of each language.
const CASES: [(&str, &str); 6] = [
    ("godot4", "sources/fire_pool/effect.toml"),
    ("godot4-additive", "sources/god_rays/effect.toml"),
    ("godot3", "sources/lava_lamp/effect.toml"),
    ("cg", "sources/ogre_fire/effect.toml"),
    ("glsl", "sources/ripple_tiles/effect.toml"),
    ("shadertoy", "xtask/scripts/dawn.glsl"),
];

pub(super) fn run() -> Result<Status> {
    setup::programs(&[CHROMIUM, NODE])?;
    let (devices, folder) = (setup::for_drawing()?, super::workplace("browser")?);
    fs::copy(repository("examples/webgl/effect.js"), folder.join("effect.js"))?;
    let prepare =
        |(name, path)| prepare(&repository(path), &folder.join(name), &devices).context(name);
    let standards = CASES.into_iter().map(prepare).collect::<Result<Vec<_>>>()?;
    sample_report(&folder, &devices)?;

    let chromium = find_program(CHROMIUM.name).context("chromium is missing")?;
    let names = CASES.map(|(name, _)| name);
    tools::run(
        node_script("browser.mjs", PLAYWRIGHT_PACKAGE)?.arg(chromium).arg(&folder).args(names),
    )?;

    let mut comparisons = Vec::new();
    for (name, standard) in names.into_iter().zip(standards) {
        let picture = Ok(image::open(folder.join(name).join("canvas.png"))?.into_rgba8());
        let draw = Draw { backend: "webgl2".into(), adapter: "Chromium".into(), picture };
        comparisons.push(Comparison::judge(name, vec![draw], standard));
    }
    print!("{}", table(&comparisons));
    let page =
        write_report(&comparisons, &folder.join("pictures"), &Guard::new(Overwrite::Anything, []))?;
    println!("The pictures are in {}", page.display());
    Ok(tools::status(comparisons.iter().all(Comparison::passed)))
}

/// Writes what the page needs, and gives what wgpu draws of the same scene. Both cull, even
/// where the effect does not ask for it, so that a mirrored picture would lose its faces.
fn prepare(source: &Path, folder: &Path, devices: &Devices) -> Result<Standard> {
    let mut drawable = Drawable::of_file(source, &Options::default(), &SceneEdits::default())?;
    let scene = &mut drawable.scene;
    // Enlarged textures leave out the choice of mip level, in which rasterisers may differ.
    resize(scene, [640, 640]);
    scene.clear = Some(Color([CLEAR[0], CLEAR[1], CLEAR[2], 1.0]));
    // The page samples as the manifest says.
    scene.object.textures.values_mut().for_each(|texture| *texture = texture.source.clone().into());

    let variant = drawable.variant(BackendKind::GlEssl)?;
    let manifest = &variant.effects[0].manifest;
    let pass =
        manifest.passes.iter().find(|pass| pass.role == Role::Color).context("no pass draws")?;
    fs::create_dir_all(folder)?;
    for file in &variant.files {
        fs::write(folder.join(&file.name), &file.bytes)?;
    }
    fs::write(folder.join("manifest.json"), serde_json::to_string(manifest)?)?;
    let mut data = scene_data(&drawable.build(&variant)?.frame, pass)?;
    (data["size"], data["clear"]) = (json!(drawable.scene.size), json!(CLEAR));
    (data["manifest"], data["uniforms"]) =
        (json!("manifest.json"), json!(drawable.scene.object.uniforms.0));
    // Godot never culls a 2D rectangle, whose corners run against its front faces.
    let culled = if manifest.domain == Domain::Canvas { Cull::Front } else { Cull::Back };
    data["cull"] = json!(format!("{culled:?}").to_lowercase());
    fs::write(folder.join("scene.json"), data.to_string())?;
    fs::copy(repository("xtask/scripts/canvas.html"), folder.join("canvas.html"))?;

    let mut built = drawable.frame(BackendKind::WgpuWgsl)?;
    for step in &mut built.frame.steps {
        let Step::Render(render) = step else { continue };
        let unculled = render.draws.iter_mut().filter(|draw| draw.state.cull == Cull::None);
        unculled.for_each(|draw| draw.state.cull = culled);
    }
    let draw = |frame| draw_frame(devices, BackendKind::WgpuWgsl, &AdapterChoice::Auto, frame);
    let screen = image::DynamicImage::from(draw(&built.frame)?.picture).into_rgb8();
    let reference = Some(image::DynamicImage::from(screen).into());
    Ok(Standard { bare: draw(&built.bare())?.picture, reference, tolerance: Tolerance::DEFAULT })
}

/// What a game would have of its own: the mesh, the pictures, and the host's values.
fn scene_data(frame: &Frame, pass: &Pass) -> Result<Value> {
    let draws = frame.steps.iter().flat_map(|step| match step {
        Step::Render(render) => &render.draws[..],
        _ => &[],
    });
    let mut draws = draws.filter(|draw| frame.program(draw.program).label == pass.stem);
    let draw = draws.next().context("the pass is not drawn")?;
    let members = pass.buffers.iter().flat_map(|buffer| &buffer.members);
    let host = members.filter(|member| member.host.is_some()).filter_map(|member| {
        let uniform =
            draw.inputs.uniforms.iter().find(|uniform| uniform.name == member.glsl_name)?;
        Some((&member.name, &uniform.values))
    });
    let textures = pass.textures.iter().filter_map(|texture| {
        let slot = Slot::Name(texture.glsl_name.clone());
        let binding = draw.inputs.bindings.iter().find(|binding| binding.slot == slot)?;
        let Bound::Sampled(id, _) = binding.resource else { return None };
        let level = |(at, texels): (u32, &frame::Bytes)| {
            json!({ "width": frame.texture(id).level_size(at)[0], "texels": texels.to_vec() })
        };
        Some((&texture.name, (0..).zip(&frame.texture(id).levels).map(level).collect::<Vec<_>>()))
    });
    Ok(json!({
        "host": host.collect::<BTreeMap<_, _>>(),
        "textures": textures.collect::<BTreeMap<_, _>>(),
        "mesh": mesh(frame, draw, pass)?,
    }))
}

/// Its triangles wind as the manifest's front faces do.
fn mesh(frame: &Frame, draw: &frame::Draw, pass: &Pass) -> Result<Value> {
    let words = |id| frame.buffer(id).data.as_chunks::<4>().0.iter().copied();
    let geometry = &draw.geometry;
    let mut attributes = BTreeMap::new();
    for attribute in &pass.attributes {
        let slot = AttributeSlot::Location(attribute.location);
        let stream = geometry.attributes.iter().find(|stream| stream.slot == slot);
        let stream = stream.context("an attribute is not fed")?;
        let key = serde_json::to_string(&attribute.meaning)?.replace(['{', '}', '"', ':'], "");
        let key = if attribute.meaning.is_some() { key } else { attribute.name.clone() };
        let number = |word| match stream.scalar {
            frame::Scalar::Float => json!(f32::from_le_bytes(word)),
            _ => json!(i32::from_le_bytes(word)),
        };
        let values: Vec<_> = words(stream.buffer).map(number).collect();
        attributes.insert(key, json!({ "components": stream.components, "values": values }));
    }
    let listed = geometry.indices.map(|id| words(id).map(u32::from_le_bytes).collect());
    let mut indices: Vec<u32> = listed.unwrap_or_else(|| geometry.range.clone().collect());
    let is_clockwise = draw.state.front_face == frame::Winding::Clockwise;
    if is_clockwise != (pass.state.front_face == Winding::Clockwise) {
        indices.chunks_mut(3).for_each(<[u32]>::reverse);
    }
    Ok(json!({ "attributes": attributes, "indices": indices }))
}

/// One shader that agrees with a reference, then one that does not and is full of markup.
fn sample_report(folder: &Path, devices: &Devices) -> Result<()> {
    let shader = |comment, blue| {
        format!(
            "// {comment}\nvoid main() {{ gl_FragColor = vec4(gl_FragCoord.xy / 256.0, {blue}, 1); }}\n"
        )
    };
    let (reference, mut comparisons) = (folder.join("reference.png"), Vec::new());
    let wrong = shader("</pre><script>alert(1)</script>", "gl_FragCoord.x / 4000.0");
    for (name, text) in [("right.frag", shader("A ramp.", "0")), ("<b>wrong.frag", wrong)] {
        fs::write(folder.join("sample.frag"), text)?;
        let mut drawable = Drawable::of_file(
            folder.join("sample.frag"),
            &Options::default(),
            &SceneEdits::default(),
        )?;
        drawable.name = name.into();
        if !reference.exists() {
            drawable
                .draw(devices, BackendKind::GlGlsl, &AdapterChoice::Auto)?
                .picture
                .save(&reference)?;
        }
        let plan = Plan { reference: Some(reference.clone()), ..Plan::default() };
        comparisons.push(drawable.compare(devices, &plan)?.remove(0).comparison);
    }
    write_report(&comparisons, &folder.join("report"), &Guard::new(Overwrite::Anything, []))?;
    Ok(())
}
