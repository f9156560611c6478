//! The race against naga's own GLSL front end, validator and WGSL writer.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderport::{Disk, Files, Language, MemoryFiles, Options, Stage, Status, Target};

use super::clock::fastest;
use super::{Outcome, Race, Subjects};

/// What naga needs round a Shadertoy. It takes neither loose uniforms nor combined samplers.
const SHADERTOY_HEAD: &str = "#version 450
layout(set = 0, binding = 0) uniform Toy {
    vec3 iResolution; float iTime; float iTimeDelta; float iFrameRate; float iSampleRate;
    int iFrame; vec4 iMouse; vec4 iDate; vec3 iChannelResolution[4];
};
layout(location = 0) out vec4 toyColor;
";
const SHADERTOY_TAIL: &str =
    "\nvoid main() { vec4 c; mainImage(c, gl_FragCoord.xy); toyColor = c; }\n";

pub(super) fn race(subjects: &Subjects) -> Outcome {
    let shaders = subjects.in_language(&[Language::Glsl, Language::Shadertoy]);
    Race::of(shaders.into_iter().filter_map(|(sample, effect)| {
        let text = Disk.read(&sample.path).ok()?;
        let (wrapped, stage) = match effect.language {
            Language::Shadertoy => (wrap_shadertoy(&text), Stage::Fragment),
            _ => (text.clone(), effect.passes[0].program.entry_points[0].stage),
        };
        let files = MemoryFiles::default().with(&sample.path, text);
        let options = Options { source: sample.options.clone(), ..Options::to([Target::Wgsl]) };
        let ours = || shaderport::translate_with(&sample.path, &options, &files);
        let theirs = || through_naga(&wrapped, stage);
        ours().ok().filter(|translation| translation.log.status == Status::Fine)?;
        std::panic::catch_unwind(theirs).ok()??;
        Some((fastest(ours), fastest(theirs)))
    }))
}

/// Only the channels that it names are declared, to cost naga no more than it must.
fn wrap_shadertoy(text: &str) -> String {
    let channel = |n: u32| {
        format!(
            "layout(set = 1, binding = {n}) uniform texture2D toyTexture{n};\n\
             layout(set = 2, binding = {n}) uniform sampler toySampler{n};\n\
             #define iChannel{n} sampler2D(toyTexture{n}, toySampler{n})\n"
        )
    };
    let channels: String =
        (0..4).filter(|n| text.contains(&format!("iChannel{n}"))).map(channel).collect();
    [SHADERTOY_HEAD, &channels, text, SHADERTOY_TAIL].concat()
}

fn through_naga(text: &str, stage: Stage) -> Option<String> {
    let stage = match stage {
        Stage::Vertex => naga::ShaderStage::Vertex,
        Stage::Fragment => naga::ShaderStage::Fragment,
        Stage::Compute => naga::ShaderStage::Compute,
    };
    let module = naga::front::glsl::Frontend::default().parse(&stage.into(), text).ok()?;
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).ok()?;
    naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty()).ok()
}
