//! Keeps apart the inputs whose files would have the same names.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};

use super::Translated;
use crate::Error;

const MOST_MOVES: usize = 3;

/// Moves clashing inputs into folders named for what tells them apart: `a/water.gdshader` and
/// `b/water.gdshader` into `a` and `b`; `water.tres`, beside `water.gdshader`, into `water_tres`.
pub(super) fn separate(all: &mut [Translated]) {
    if all.len() < 2 {
        return;
    }
    // Inputs that move together, out of one clash, may have another between them.
    for _ in 0..MOST_MOVES {
        if !move_apart(all) {
            break;
        }
    }
    for clash in clashes(all) {
        let first = all[clash[0]].input.path.display().to_string();
        for &at in &clash[1..] {
            let Translated { input, translation } = &mut all[at];
            let error = format!(
                "{} and {first} would have the same output; translate them into different folders",
                input.path.display()
            );
            translation.files.clear();
            translation.log.keep::<()>(Err(Error::Call(error)));
        }
    }
}

/// Returns whether any input moved.
fn move_apart(all: &mut [Translated]) -> bool {
    let mut moved = HashSet::new();
    for clash in clashes(all) {
        let absolute = |&at: &usize| all[at].input.path.canonicalize().unwrap_or_default();
        let paths: Vec<_> = clash.iter().map(absolute).collect();
        for (at, folder) in clash.into_iter().zip(folders(&paths)) {
            if !folder.as_os_str().is_empty() && moved.insert(at) {
                all[at].input.folder.push(folder);
            }
        }
    }
    !moved.is_empty()
}

/// The groups of inputs that claim one name.
fn clashes(all: &[Translated]) -> Vec<Vec<usize>> {
    let mut claims = BTreeMap::<_, Vec<_>>::new();
    for (at, Translated { input, translation }) in all.iter().enumerate() {
        // The source's own name is its ledger's.
        let origin = translation.origin.file_name().unwrap_or_default().to_string_lossy();
        let ledger = format!("/{}", origin.to_lowercase());
        let folder = input.folder.to_string_lossy().to_lowercase();
        for name in translation.stems.iter().chain((!origin.is_empty()).then_some(&*ledger)) {
            claims.entry((folder.clone(), name.to_owned())).or_default().push(at);
        }
    }
    claims.into_values().filter(|claimants| claimants.len() > 1).collect()
}

fn folders(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut common = paths[0].parent().unwrap_or(Path::new(""));
    for path in paths {
        common = common.ancestors().find(|folder| path.starts_with(folder)).unwrap_or(common);
    }
    let mut taken = HashSet::new();
    let folder = |path: &PathBuf| {
        let below = path.strip_prefix(common).unwrap_or(path).parent().into_iter();
        let names = below.flat_map(Path::components).filter(|c| matches!(c, Component::Normal(_)));
        let folder: PathBuf = names.collect();
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace('.', "_");
        if taken.insert(folder.clone()) { folder } else { folder.join(name) }
    };
    paths.iter().map(folder).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_named_for_what_tells_its_input_apart() {
        let of = |paths: &[&str]| folders(&paths.iter().map(PathBuf::from).collect::<Vec<_>>());
        assert_eq!(of(&["/p/a/x.frag", "/p/b/c/x.frag"]), ["a", "b/c"].map(PathBuf::from));
        assert_eq!(of(&["/p/x.gdshader", "/p/x.tres"]), ["", "x_tres"].map(PathBuf::from));
    }
}
