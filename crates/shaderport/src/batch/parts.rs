//! Which of the files found in a folder are only parts of other inputs.

use std::collections::{HashMap, HashSet};

use shaderport_engines::{Family, family_by_name};

use crate::{Input, Log, Status};

/// Drops what an `effect.toml` names, the programs of a material, and an included file that does
/// not compile by itself. Any error in them is reported for the input that read them.
pub(super) fn drop_parts<T>(all: &mut Vec<T>, view: impl Fn(&T) -> (&Input, &Log)) {
    let is_program =
        |input: &Input| matches!(family_by_name(&input.path), Some(Family::Cg | Family::Glsl));
    let mut readers = HashMap::new();
    for (input, log) in all.iter().map(&view) {
        let reader = match (input.is_effect_file(), is_program(input), log.status) {
            (true, ..) => Reader::EffectFile,
            (_, false, _) => Reader::Material,
            (_, _, Status::Fine) => Reader::Program,
            _ => continue,
        };
        for source in log.sources.iter().filter(|source| **source != input.path) {
            let strongest = readers.entry(source).or_insert(reader);
            *strongest = reader.max(*strongest);
        }
    }
    let names: HashSet<_> = readers.keys().map(|path| path.file_name()).collect();
    let mut readers: Vec<_> = readers.iter().collect();
    readers.sort_by_key(|(_, reader)| **reader);
    let readers: HashMap<_, _> = readers
        .into_iter()
        .filter_map(|(path, reader)| Some((path.canonicalize().ok()?, *reader)))
        .collect();
    let is_part = |(input, log): (&Input, &Log)| {
        let may_be = input.found && names.contains(&input.path.file_name());
        match may_be.then(|| readers.get(&input.path.canonicalize().ok()?)).flatten() {
            Some(Reader::EffectFile) => true,
            Some(Reader::Material) => is_program(input),
            Some(Reader::Program) => log.status != Status::Fine,
            None => false,
        }
    };
    let mut parts = all.iter().map(&view).map(is_part).collect::<Vec<_>>().into_iter();
    all.retain(|_| parts.next() == Some(false));
}

/// By the strength of its claim to what it reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reader {
    Program,
    Material,
    EffectFile,
}
