//! Every case's WGSL and GLSL, as a snapshot and before the targets' own validators.

use std::path::{Path, PathBuf};
use std::process::Command;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderport_emit::{File, Options, Target};
use shaderport_source::{Disk, Files};

fn cases() -> Vec<PathBuf> {
    let cases = Disk.list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"));
    assert!(!cases.is_empty());
    cases
}

fn files(case: &Path, target: Target) -> Vec<File> {
    crate::emit(case, &Disk, target, &Options::default())
        .unwrap_or_else(|messages| panic!("{messages}"))
}

#[test]
fn cases_print_as_they_did() {
    for case in cases() {
        for file in [Target::Wgsl, Target::Glsl].into_iter().flat_map(|it| files(&case, it)) {
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(file.name, String::from_utf8(file.bytes).unwrap());
            });
        }
    }
}

#[test]
fn naga_takes_the_wgsl() {
    for file in cases().iter().flat_map(|case| files(case, Target::Wgsl)) {
        let text = String::from_utf8(file.bytes).unwrap();
        let module = naga::front::wgsl::parse_str(&text).unwrap_or_else(|error| {
            panic!("{}", error.emit_to_string_with_path(&text, &file.name))
        });
        if let Err(error) =
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)
        {
            panic!("{}", error.emit_to_string_with_path(&text, &file.name));
        }
    }
}

#[test]
fn glslang_takes_the_glsl() {
    let folder = tempfile::tempdir().unwrap();
    let mut glslang = Command::new("glslangValidator");
    for case in cases() {
        for file in [Target::Glsl, Target::Essl].into_iter().flat_map(|it| files(&case, it)) {
            std::fs::write(folder.path().join(&file.name), file.bytes).unwrap();
            glslang.arg(file.name);
        }
    }
    let verdict = glslang.current_dir(&folder).output().expect("glslangValidator is installed");
    assert!(verdict.status.success(), "{}", String::from_utf8_lossy(&verdict.stdout));
}
