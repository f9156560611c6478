//! An input is one or more files, each after a line `//@ NAME [STAGE] [ENTRY]`. The first is translated.
//! Its name gives the language, so a folder of seeds in one language fuzzes that language.
#![no_main]

#[path = "../../tests/soundness.rs"]
mod soundness;
mod words;

use shaderport::{MemoryFiles, SourceOptions, Stage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let parts: Vec<_> = text.split("//@ ").filter_map(|part| part.split_once('\n')).collect();
    let Some((heading, _)) = parts.first() else { return };
    let words: Vec<_> = heading.split(' ').collect();
    let stages = [Stage::Vertex, Stage::Fragment, Stage::Compute];
    let options = SourceOptions {
        stage: stages.into_iter().find(|stage| words.get(1) == Some(&stage.name())),
        entry: words.get(2).map(|entry| entry.to_string()),
        ..SourceOptions::default()
    };
    let files = parts.iter().fold(MemoryFiles::default(), |files, (heading, text)| {
        files.with(heading.split(' ').next().unwrap_or_default(), *text)
    });
    if let Err(fault) = soundness::check(words[0].as_ref(), options, &files) {
        panic!("{fault}");
    }
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let text = str::from_utf8(&bytes[..size]).ok().filter(|_| seed % 4 != 0);
    match text.and_then(|text| words::edit(text, seed)).filter(|edited| edited.len() <= most) {
        Some(edited) => {
            bytes[..edited.len()].copy_from_slice(edited.as_bytes());
            edited.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});
