//! Whatever the text, reading ends with a tree or an error that can be shown.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shaderport_source::MemoryFiles;
use shaderport_syntax::{Language, Options};

use crate::glsl_lang::SAMPLE;
use crate::parse_with;

const LANGUAGES: [Language; 4] = [Language::Glsl, Language::Cg, Language::Godot4, Language::Godot3];
const PIECES: &str = "( ) [ ] { } ; , : . ? = < > >= + - ++ # ## \\ \" é 0 1.5 0x 1e F A x float void struct \
    if else for while do switch case default return discard const uniform layout precision unsigned \
    typedef technique pass compile sampler_state shader_type TRIANGLE defined __LINE__ // /* */ ... \
    \n \r \n#define \n#define\tF(x) \n#define\tA \n#if \n#elif \n#else \n#endif \n#line \n#include";

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn piece() -> impl Strategy<Value = &'static str> {
    prop::sample::select(PIECES.split(' ').filter(|piece| !piece.is_empty()).collect::<Vec<_>>())
}

fn assert_ends_well(text: &str) {
    for language in LANGUAGES {
        let (unit, messages) = parse_with(text, &Options::new(language, &MemoryFiles::default()));
        assert!(unit.is_some() || messages.contains("main:"), "{text}\n{messages}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_run_of_tokens(pieces in prop::collection::vec(piece(), 0..40), gap in prop::sample::select(&["", " "][..])) {
        assert_ends_well(&pieces.join(gap));
    }

    #[test]
    fn any_damage_to_a_real_shader(start in 0..SAMPLE.len(), length in 0..30usize, inserted in piece()) {
        let end = SAMPLE.len().min(start + length);
        assert_ends_well(&[&SAMPLE[..start], inserted, &SAMPLE[end..]].concat());
    }
}
