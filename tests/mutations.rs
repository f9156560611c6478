//! No damage to a source makes the compiler panic, and whatever it still accepts gives valid code.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use shaderport::{Disk, Files, MemoryFiles, SourceOptions};

use crate::soundness;
use crate::support::repository;

/// A place in the text, how many words to take out there, and the place of a word to put in.
type Edit = (Index, usize, Option<Index>);

fn damage(text: &str, edits: &[Edit]) -> String {
    let is_end = |c: char| !c.is_alphanumeric() && c != '_';
    let pieces = text.split_inclusive(is_end).flat_map(|piece| {
        let (word, mark) = piece.split_at(piece.trim_end_matches(is_end).len());
        [word, mark]
    });
    let mut words: Vec<_> = pieces.filter(|word| !word.is_empty()).collect();
    for (place, removed, inserted) in edits {
        let (start, word) = (place.index(words.len()), inserted.map(|at| *at.get(&words)));
        words.splice(start..words.len().min(start + removed), word);
    }
    words.concat()
}

/// Damages `victim` and translates `input`; both are files of one effect.
fn survives(effect: &str, victim: &str, input: &str) {
    let folder = repository("sources").join(effect);
    let read = |name: &str| Disk.read(&folder.join(name)).unwrap();
    let victim_text = read(victim);
    let names = Disk.list(&folder).into_iter().filter(|path| path.extension().unwrap() != "png");
    let files = names.fold(MemoryFiles::default(), |files, path| {
        files.with(path.file_name().unwrap(), Disk.read(&path).unwrap())
    });
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, any::<Option<Index>>()), 1..3);
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        let text = damage(&victim_text, &edits);
        let files = files.clone().with(victim, &text);
        let outcome = soundness::check(input.as_ref(), SourceOptions::default(), &files);
        prop_assert!(outcome.is_ok(), "{} for\n{text}", outcome.unwrap_err());
        Ok(())
    });
    outcome.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn godot() {
    survives("fire_pool", "fire_pool.gdshader", "fire_pool.gdshader");
    survives("lava_lamp", "lava_lamp.shader", "lava_lamp.shader");
}

#[test]
fn cg_and_ogre() {
    survives("ogre_fire", "ogre_fire.cg", "ogre_fire.material");
    survives("ogre_fire", "ogre_fire.material", "ogre_fire.material");
}

#[test]
fn glsl() {
    survives("ripple_tiles", "ripple_tiles.frag", "ripple_tiles.frag");
}
