//! What must hold for any input whatever. The property tests and the fuzzer both ask it.

use std::path::Path;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use shaderport::{Error, Files, Options, SourceOptions, Target};

/// The compiler does not panic, and the WGSL of whatever it accepts is valid.
pub fn check(input: &Path, source: SourceOptions, files: &dyn Files) -> Result<(), String> {
    let options = Options { source, ..Options::to(Target::ALL) };
    let translation = match shaderport::translate_with(input, &options, files) {
        Ok(translation) => translation,
        Err(error @ Error::Bug(_)) => return Err(error.to_string()),
        Err(_) => return Ok(()),
    };
    let wgsl = translation.files.iter().filter(|file| file.target == Target::Wgsl);
    wgsl.filter_map(|file| file.text()).try_for_each(validate)
}

fn validate(wgsl: &str) -> Result<(), String> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    let validated = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    validated.map(drop).map_err(|error| error.emit_to_string(wgsl))
}
