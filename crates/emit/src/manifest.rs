//! Describes an effect's interface for hosts.

use shaderport_ir::Effect;
use shaderport_ir::manifest::Manifest;

use crate::prepare::Prepared;

pub(crate) fn describe(_: &Effect, _: &[Prepared<'_>]) -> Manifest {
    unimplemented!("the manifest is not written yet")
}

pub(crate) fn json(manifest: &Manifest) -> String {
    serde_json::to_string_pretty(manifest).expect("a manifest is plain data") + "\n"
}
