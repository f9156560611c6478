//! The rewrites, and each target's list of them.

mod border;
mod buffer_layout;
pub(crate) mod constant_stores;
mod constants;
mod conventions;
mod edit;
mod expand_builtins;
mod flat_textures;
mod flatten_io;
pub(crate) mod glsl;
mod integer_sampling;
mod late_declarations;
mod level_zero;
mod localize;
mod missing_returns;
mod pair_samplers;
mod position;
mod sine_hash;
mod specialize;
mod squares;
mod storage_access;
mod target_reads;
pub(crate) mod wgsl;

use std::borrow::Cow;

use shaderport_ir::{Conventions, Program};
use shaderport_source::{Diagnostics, Failed};

pub(crate) use self::buffer_layout::Padding;
pub(crate) use self::edit::{breaks_out, texture_use};
pub(crate) use self::pair_samplers::{Pair, is_separate};
use crate::prepare::Prepared;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Api {
    WebGpu,
    OpenGl,
}

/// What changes the interface, and so must be the same for every target.
pub(crate) fn for_all(program: &mut Cow<'_, Program>) -> Vec<Pair> {
    sine_hash::run(program);
    conventions::reserve_target_height(program);
    storage_access::run(program);
    // First, so that only globals are paired.
    specialize::run(program);
    pair_samplers::find(program)
}

/// A program that naga's IR can hold.
pub(crate) fn for_naga(
    prepared: &Prepared<'_>,
    api: Api,
    diagnostics: &mut Diagnostics,
) -> Result<Program, Failed> {
    let mut program = Program::clone(&prepared.program);
    fit_to_naga(&mut program, &prepared.pairs, api, diagnostics)?;
    Ok(program)
}

/// The same, in place.
pub(crate) fn fit_to_naga(
    program: &mut Program,
    pairs: &[Pair],
    api: Api,
    diagnostics: &mut Diagnostics,
) -> Result<(), Failed> {
    fit_to_api(program, pairs, api);
    integer_sampling::run(program, diagnostics)?;
    position::run(program);
    flatten_io::run(program, |_, _| false);
    buffer_layout::run(program, diagnostics)?;
    expand_builtins::run(program);
    Ok(())
}

/// Makes the program draw the source's picture through `api`.
fn fit_to_api(program: &mut Program, pairs: &[Pair], api: Api) {
    let target = match api {
        Api::WebGpu => Conventions::WEBGPU,
        Api::OpenGl => Conventions::OPENGL,
    };
    let reverse_rows = program.conventions.window_y != target.window_y;
    pair_samplers::choose(program, pairs, api);
    if api == Api::WebGpu {
        squares::run(program);
    }
    // Before the conventions, which may replace what an initialiser reads.
    constants::run(program);
    conventions::run(program, target);
    // First, so that the other two meet only normalised coordinates.
    flat_textures::run(program);
    target_reads::run(program, reverse_rows);
    border::run(program);
}
