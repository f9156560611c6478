//! Backends, scenes, workers and the explanation of a difference.

mod explain;
mod frames;
mod hashes;
mod scenes;
mod workers;

/// A fragment shader of `declarations` and then the `body` of its `main`, which sets `color`.
/// The declarations are on line 3, and the body starts on line 5.
fn fragment(declarations: &str, body: &str) -> String {
    format!("#version 450\nout vec4 color;\n{declarations}\nvoid main() {{\n{body}\n}}\n")
}
