//! Rust bindings.

pub(crate) fn write(_: &shaderport_ir::manifest::Manifest) -> String {
    String::new()
}
