//! Where includes are found, and where they may not lead.

use std::path::{Path, PathBuf};

use shaderport_source::MemoryFiles;
use shaderport_syntax::Language::{self, Cg, Glsl, Godot4};
use shaderport_syntax::Options;

use crate::{last_value, parse_with};

fn files() -> MemoryFiles {
    MemoryFiles::default()
        .with("project/shaders/lib/a.h", "#include \"b.h\"\n")
        .with("project/shaders/lib/b.h", "#pragma once\nint b = 1;")
        .with("project/shaders/self.h", "#include \"self.h\"")
        .with("project/common/c.gdshaderinc", "const int c = 2;")
        .with("headers/d.h", "int d = 3;")
        .with("private.h", "int secret = 4;")
}

fn read(language: Language, text: &str) -> Result<(usize, String), String> {
    let (files, include_dirs) = (files(), [PathBuf::from("headers")]);
    let find = |name: &str| (name == "by-name.h").then(|| PathBuf::from("headers/d.h"));
    let root = Some(Path::new("project"));
    let options = Options {
        root,
        include_dirs: &include_dirs,
        find_include: Some(&find),
        ..Options::new(language, &files)
    };
    let (unit, messages) = parse_with(text, &options);
    unit.map(|unit| (unit.items.len(), last_value(&unit))).ok_or(messages)
}

#[test]
fn a_name_is_looked_for_beside_its_includer_and_then_in_the_search_folders() {
    assert_eq!(read(Glsl, "#include \"lib\\a.h\"\n#include \"lib/b.h\""), Ok((1, "1".into())));
    assert_eq!(
        read(Cg, "#define D <d.h>\n#include D\n#include \"by-name.h\""),
        Ok((2, "3".into()))
    );
}

#[test]
fn godot_includes_a_file_once() {
    let text = "shader_type sky;\n#include \"res://common/c.gdshaderinc\"\n#include \"../common/c.gdshaderinc\"";
    assert_eq!(read(Godot4, text), Ok((2, "2".into())));
    assert!(read(Godot4, "#include \"lib/a.h\"").unwrap_err().contains("only `.gdshaderinc`"));
}

#[test]
fn only_cg_goes_on_without_a_missing_file() {
    assert!(read(Glsl, "#include \"none.h\"").unwrap_err().contains("cannot find `none.h`"));
    let (unit, messages) = parse_with("#include \"none.h\"", &Options::new(Cg, &files()));
    assert!(unit.is_some() && messages.starts_with("warning"), "{messages}");
}

#[test]
fn a_path_cannot_leave_the_project() {
    let messages = read(Cg, "#include \"../../private.h\"").unwrap_err();
    assert!(messages.contains("lies outside") && !messages.contains("secret"), "{messages}");
}

#[test]
fn a_cycle_meets_the_limit() {
    assert!(read(Glsl, "#include \"self.h\"").unwrap_err().contains("include itself"));
}
