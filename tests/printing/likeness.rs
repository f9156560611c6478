//! The user's part of each effect in `sources/` keeps the form of its source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use shaderport::{Disk, Files, Options, Target};

use crate::support::{Folder, PROGRAM, repository, sources};

/// A text, split into its comments and the rest.
struct Code {
    code: String,
    comments: Vec<String>,
}

impl Code {
    fn of(mut text: &str) -> Self {
        let (mut code, mut comments) = (String::new(), Vec::new());
        while let Some(start) = ["//", "/*"].iter().filter_map(|opening| text.find(opening)).min() {
            let closing = if text[start..].starts_with("//") { "\n" } else { "*/" };
            let (comment, rest) =
                text[start + 2..].split_once(closing).unwrap_or((&text[start + 2..], ""));
            comments.extend(
                comment.lines().map(|line| line.trim_matches([' ', '\t', '*', '/']).to_owned()),
            );
            code.extend([&text[..start], "\n"]);
            text = rest;
        }
        Self { code: code + text, comments }
    }

    fn words(&self) -> Vec<&str> {
        let words = self.code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.filter(|word| !word.is_empty()).collect()
    }

    /// Those in functions. Declarations cannot be compared: Cg's are parameters.
    fn statements(&self) -> usize {
        let mut in_struct = false;
        let lines = self.code.lines().filter(|line| {
            in_struct = line.starts_with("struct") || in_struct && !line.starts_with('}');
            line.starts_with([' ', '\t']) && !in_struct
        });
        lines.map(|line| line.matches(';').count()).sum()
    }

    fn for_loops(&self) -> usize {
        self.words().iter().filter(|&&word| word == "for").count()
    }

    /// The names that indented lines declare.
    fn locals(&self) -> impl Iterator<Item = &str> {
        let declares = |word: &str| {
            let family =
                word.trim_start_matches(['b', 'i', 'u']).trim_end_matches(['2', '3', '4', 'x']);
            ["let", "var", "float", "int", "uint", "bool"].contains(&word)
                || ["vec", "mat"].contains(&family)
        };
        self.code.lines().filter(|line| line.starts_with(' ')).filter_map(move |line| {
            let mut words = line.split([' ', ':', ';', '[', ',']).filter(|word| !word.is_empty());
            words.next().filter(|first| declares(first)).and(words.next())
        })
    }
}

/// Everything but what stands under an engine's mark.
fn users_part(text: &str) -> String {
    let mut is_users = true;
    let lines = text.lines().filter(|line| {
        match line.trim() {
            "// ---- Engine ----" => is_users = false,
            "// ---- Shader ----" => is_users = true,
            line if line.starts_with("#version") => is_users = true,
            _ => {}
        }
        is_users
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The files that have one of the endings after a plain stem, which leaves out further passes.
fn read_all(folder: &Path, endings: &[&str]) -> String {
    let has_ending = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.split_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
    };
    let paths = Disk.list(folder).into_iter().filter(has_ending);
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// A Goknar material's snippets, indented as in a function. A result is a statement.
fn as_statements(material: &str) -> String {
    let end = |line: &str| if line.starts_with("result") { ";" } else { "" };
    material.lines().map(|line| format!("    {line}{}\n", end(line))).collect()
}

fn wgsl(source: &str) -> String {
    let translation = shaderport::translate_str("a.gdshader", source, &Options::to([Target::Wgsl]));
    translation.unwrap().text(Target::Wgsl).unwrap().to_owned()
}

#[test]
fn effects_keep_their_statements_names_loops_and_comments() {
    for input in sources() {
        let folder = input.path.parent().unwrap();
        let shaders = read_all(folder, &["gdshader", "shader", "cg", "vert", "frag"]);
        let source = Code::of(&(shaders + &as_statements(&read_all(folder, &["goknar.toml"]))));
        let names = BTreeSet::from_iter(source.words());
        let out = Folder::with(&[]);
        let mut command = Command::new(PROGRAM);
        out.run_command(command.arg("translate").arg(&input.path).args(["-o", "."])).expect(0, "");
        for endings in [&["wgsl"][..], &["vert", "frag"]] {
            let text = read_all(&out.path(""), endings);
            let (output, what) =
                (Code::of(&users_part(&text)), format!("{} as {endings:?}", input.name()));
            let is_new = |name: &&str| {
                !names.contains(
                    name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('_'),
                ) && !names.contains(name)
            };
            let invented = Vec::from_iter(output.locals().filter(is_new));
            let statements = (output.statements(), source.statements());
            assert!(
                statements.0 > 0 && 10 * statements.0 <= 13 * statements.1,
                "{what}: {statements:?}"
            );
            assert!(10 * invented.len() <= statements.1, "{what}: {invented:?}");
            assert!(output.for_loops() >= source.for_loops(), "{what}");
            let lost = Vec::from_iter(source.comments.iter().filter(|it| !text.contains(*it)));
            assert!(lost.is_empty(), "{what}: {lost:?}");
        }
    }
}

#[test]
fn an_edit_to_one_line_changes_one_line() {
    let source =
        std::fs::read_to_string(repository("sources/fire_pool/fire_pool.gdshader")).unwrap();
    let edited = source.replacen("void fragment() {", "void fragment() {\n\tALBEDO.r = 0.25;", 1);
    let (before, after) = (wgsl(&source), wgsl(&edited));
    let [before, after] = [&before, &after].map(|text| text.lines().collect::<BTreeSet<_>>());
    assert_eq!(Vec::from_iter(before.symmetric_difference(&after)), [&"    ALBEDO.r = 0.25;"]);
}

#[test]
fn an_unshaded_line_gives_under_forty() {
    let text = wgsl(
        "shader_type spatial; render_mode unshaded; void fragment() { ALBEDO = vec3(UV, 0.0); }",
    );
    assert!(text.lines().count() < 40, "{text}");
}
