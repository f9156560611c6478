//! Has each target's own validator read the generated code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderport::{Disk, Error, Files, OutputFile, Status, Target, Translation, batch};
use spirv_tools::TargetEnv;
use spirv_tools::val::{self, Validator as _};

use crate::setup::{self, GLSLANG, NODE};
use crate::tools::{self, repository, target};

/// Dawn for Node, which holds Tint.
const WEBGPU_PACKAGE: &str = "webgpu@0.6.2";

/// naga reads the WGSL as it was written, and spirv-val the SPIR-V.
pub(crate) fn translation(translation: &Translation) -> Result<(), Error> {
    translation.files.iter().try_for_each(|file| {
        let verdict = match file.target {
            Target::Wgsl => wgsl(file.text().unwrap_or_default()),
            Target::Spirv => spirv(file, TargetEnv::Vulkan_1_2),
            Target::GlSpirv => spirv(file, TargetEnv::OpenGL_4_5),
            _ => Ok(()),
        };
        verdict.map_err(|why| Error::Shader(format!("error: {} is not valid\n{why}\n", file.name)))
    })
}

/// Tint reads every WGSL file in `generated/`, and glslang links every GLSL program.
pub(crate) fn with_other_compilers() -> Result<Status> {
    setup::programs(&[GLSLANG, NODE])?;
    let files = Disk.list(&repository("generated"));
    let ending = |endings: &'static [&str]| {
        let has_it = |path: &&PathBuf| endings.iter().any(|e| path.extension() == Some(e.as_ref()));
        files.iter().filter(has_it).collect::<Vec<_>>()
    };
    let modules = ending(&["wgsl"]);
    let mut programs = BTreeMap::<_, Vec<_>>::new();
    for stage in ending(&["vert", "frag", "comp"]) {
        programs.entry(stage.with_extension("")).or_default().push(stage);
    }
    ensure!(!modules.is_empty() && !programs.is_empty(), "generated/ is empty: run `cargo xtask`");

    let link = |stages| tools::output(Command::new(GLSLANG.name).arg("-l").args(stages)).err();
    let mut faults: Vec<_> =
        batch::map(programs.values().collect(), link).into_iter().flatten().collect();
    faults.extend(tools::output(node_script("tint.mjs", WEBGPU_PACKAGE)?.args(&modules)).err());
    faults.iter().for_each(|fault| println!("{fault}"));
    let verdict = if faults.is_empty() { "all are valid" } else { "some are not valid" };
    println!("Tint read {} modules, glslang {} programs: {verdict}", modules.len(), programs.len());
    Ok(tools::status(faults.is_empty()))
}

/// A command that runs one of `xtask/scripts`, with an npm package installed beside it.
pub(crate) fn node_script(name: &str, package: &str) -> Result<Command> {
    let home = target("xtask/node").join(package);
    if !home.join("package.json").exists() {
        tools::run(
            Command::new("npm").args(["install", "--silent", "--prefix"]).arg(&home).arg(package),
        )?;
    }
    std::fs::copy(repository("xtask/scripts").join(Path::new(name)), home.join(name))?;
    let mut command = Command::new("node");
    command.arg(home.join(name));
    Ok(command)
}

fn wgsl(text: &str) -> Result<(), String> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(&module).map(drop).map_err(|error| error.emit_to_string(text))
}

fn spirv(file: &OutputFile, environment: TargetEnv) -> Result<(), String> {
    let words: Vec<_> = file.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    val::create(Some(environment)).validate(words, None).map_err(|error| error.to_string())
}
