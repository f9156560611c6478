//! Many inputs at once, in parallel. One that fails does not stop the rest.

mod compare;
mod parts;
mod places;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use self::compare::{Opened, Shard, compare, open};
use self::parts::drop_parts;
use crate::output::{Guard, Overwrite, Written};
use crate::shaders::{Shaders, scene};
use crate::translate::no_shader;
use crate::{Disk, Input, Options, Status, Translation, stack};

/// Is called each time that an input is finished.
pub type Progress<'a> = &'a (dyn Fn() + Sync);

#[derive(Clone, Debug)]
pub struct Translated {
    pub input: Input,
    pub translation: Translation,
}

impl Translated {
    /// Where its files go below `output`.
    pub fn paths(&self, output: &Path) -> impl Iterator<Item = PathBuf> {
        let folder = output.join(&self.input.folder);
        self.translation.files.iter().map(move |file| folder.join(&file.name))
    }
}

/// Translates the inputs into memory, and gives each a folder in which its names are its own.
/// Files that were found in a folder and are only parts of other inputs are left out.
pub fn translate(inputs: Vec<Input>, options: &Options, progress: Progress) -> Vec<Translated> {
    let mut all = map(inputs, |input| {
        let translation = translate_one(&input, options);
        progress();
        Translated { input, translation }
    });
    drop_parts(&mut all, |one| (&one.input, &one.translation.log));
    all.retain(|Translated { translation, .. }| {
        !translation.effects.is_empty() || translation.log.status != Status::Fine
    });
    places::separate(&mut all);
    all
}

/// Writes each translation into its folder below `output`. What cannot be written is in its log.
pub fn write(all: &mut [Translated], output: &Path, overwrite: Overwrite) -> Written {
    let guard = Guard::new(overwrite, all.iter().flat_map(|one| &one.translation.log.files_read));
    let written = map(all.iter_mut().collect(), |Translated { input, translation }| {
        let written = translation.write_guarded(&output.join(&input.folder), &guard);
        translation.log.keep(written).unwrap_or_default()
    });
    let mut total = Written::default();
    written.into_iter().for_each(|written| total += written);
    total
}

/// Maps in parallel, keeping the order. A single item starts no pool.
pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if items.len() <= 1 {
        return items.into_iter().map(work).collect();
    }
    // Items differ widely in cost, so each may be stolen by itself.
    stack::pool().install(|| items.into_par_iter().with_max_len(1).map(work).collect())
}

fn translate_one(input: &Input, options: &Options) -> Translation {
    let mut translation = Translation::default();
    let done = scene(input, None, &mut translation.log).and_then(|scene| {
        Shaders::of(input, &scene, &options.source)?.distinct.into_iter().try_for_each(|shader| {
            let options = Options { source: shader.options, ..options.clone() };
            translation.add(&shader.path, &options, &Disk)
        })
    });
    translation.log.keep(done);
    if !input.found && translation.effects.is_empty() && translation.log.status == Status::Fine {
        translation.log.keep::<()>(Err(no_shader(&input.path)));
    }
    translation
}
