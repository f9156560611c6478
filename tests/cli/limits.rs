//! Input past a stated limit is refused by name, within a cap on memory.

use std::process::Command;

use super::FLAT;
use crate::support::{Folder, PROGRAM, Run};

/// In KiB of address space, most of which is reserved and never touched.
const MEMORY_CAP: u32 = 1 << 20;

fn run_capped(folder: &Folder, arguments: &str) -> Run {
    if !cfg!(target_os = "linux") {
        return folder.run(arguments);
    }
    let script = format!("ulimit -v {MEMORY_CAP} && exec \"$0\" {arguments}");
    folder.run_command(Command::new("sh").args(["-c", &script, PROGRAM]))
}

/// The same statements in a fragment shader of each language.
fn in_each_language(before: &str, statements: &str) -> [(&'static str, String); 3] {
    [
        ("a.frag", format!("{before}\nvoid main() {{ {statements} }}")),
        (
            "a.cg --stage fragment",
            format!("{before}\nfloat4 main() : COLOR {{ {statements} return 0; }}"),
        ),
        (
            "a.gdshader --from godot4",
            format!("shader_type spatial;\n{before}\nvoid fragment() {{ {statements} }}"),
        ),
    ]
}

fn assert_refused(before: &str, statements: &str, reason: &str) {
    for (arguments, text) in in_each_language(before, statements) {
        let folder = Folder::with(&[(arguments.split(' ').next().unwrap(), &text)]);
        run_capped(&folder, &format!("translate -o out {arguments}")).expect(1, reason);
    }
}

#[test]
fn deep_nesting() {
    let nested =
        |open: &str, close: &str| format!("{}1.0{}", open.repeat(50_000), close.repeat(50_000));
    assert_refused("", &format!("float x = {};", nested("(", ")")), "limit");
    assert_refused("", &format!("float x = {};", nested("- ", "")), "limit");
    assert_refused("", &nested("{", "}"), "limit");
    assert_refused("#define F(x) x", &format!("float x = {};", nested("F(", ")")), "limit");
}

#[test]
fn a_long_expression() {
    assert_refused("", &format!("float x = 1.0{};", " + 1.0".repeat(50_000)), "limit");
}

#[test]
fn a_macro_that_doubles() {
    let doubling = (0..60).map(|level| format!("#define M{} M{level} M{level}\n", level + 1));
    assert_refused(&format!("#define M0 ;\n{}", doubling.collect::<String>()), "M60", "limit");
}

#[test]
fn a_huge_array() {
    assert_refused("", "float x[2000000000]; x[0] = 1.0;", "limit");
}

#[test]
fn includes_without_end() {
    let folder = Folder::with(&[("a.frag", "#include \"a.frag\"\n")]);
    run_capped(&folder, "check a.frag").expect(1, "include");
}

#[test]
fn a_huge_file() {
    let folder = Folder::with(&[("a.frag", &" ".repeat(17 << 20))]);
    run_capped(&folder, "check a.frag").expect(1, "over the limit of 16 MiB");
}

#[test]
fn a_huge_picture() {
    let textured = "uniform sampler2D s;\nvoid main() { gl_FragColor = texture2D(s, vec2(0)); }";
    let folder = Folder::with(&[("flat.frag", FLAT), ("read.frag", textured)]);
    run_capped(&folder, "render flat.frag -o a.png --size 100000").expect(2, "8192");
    // A TGA's header, for 65535 by 65535 pixels.
    folder.write("huge.tga", [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 8]);
    run_capped(&folder, "render read.frag -o a.png --texture s=huge.tga").expect(2, "8192");
}

#[test]
fn an_include_may_not_leave_the_project() {
    let shader = "#include \"../private.txt\"\nvoid main() {}";
    let folder = Folder::with(&[("game/a.frag", shader), ("private.txt", "// the secret")]);
    let run = folder.run("translate game/a.frag -o out").expect(1, "private.txt");
    assert!(!run.stderr.contains("the secret") && folder.list("out").is_empty());
    folder.run("translate game/a.frag -o out -I .").expect(0, "");
}
