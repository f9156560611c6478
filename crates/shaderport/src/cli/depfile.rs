//! A rule, as make and ninja read it, that says which files the output depends on.

use std::collections::BTreeSet;
use std::path::Path;

use shaderport::Error;
use shaderport::batch::Translated;
use shaderport::output::{Guard, Overwrite};

pub(super) fn write(
    path: &Path,
    all: &[Translated],
    output: &Path,
    overwrite: Overwrite,
) -> Result<(), Error> {
    let inputs: BTreeSet<_> = all.iter().flat_map(|one| &one.translation.log.files_read).collect();
    let targets: Vec<_> =
        all.iter().flat_map(|one| one.paths(output)).map(|p| escape(&p)).collect();
    let mut rule = targets.join(" ") + ":";
    rule.extend(inputs.iter().map(|input| format!(" \\\n  {}", escape(input))));
    rule += "\n";
    // With a rule of its own, a file that has been deleted does not stop make.
    rule.extend(inputs.iter().map(|input| format!("\n{}:\n", escape(input))));
    let is_ours = |old: &[u8]| {
        let old = String::from_utf8_lossy(old);
        old.starts_with(&escape(output)) && old.ends_with(":\n") && !old.contains('\t')
    };
    Guard::new(overwrite, inputs).write_file(path, rule.as_bytes(), is_ours)
}

fn escape(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.strip_prefix("./").unwrap_or(&path);
    path.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace(char::is_control, "?")
}
