//! Rust bindings for wgpu, written from the manifest alone.
//!
//! The module holds no inner attribute, so that it can be `include!`d. A name from the source
//! reaches it only through [`names`], as an identifier or as escaped text.

mod groups;
mod names;
mod pipeline;
mod structs;

use shaderport_ir::manifest::{Manifest, Pass};

use self::names::{Names, quoted};

/// Appends a formatted line.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}
use put;

/// The main pass is at the top level, and each other pass in a module of its name.
pub(crate) fn write(manifest: &Manifest) -> String {
    let mut text = String::new();
    put!(
        text,
        "// wgpu bindings for {}. They need the crates wgpu and bytemuck,",
        quoted(&manifest.name)
    );
    put!(text, "// the latter with its features `derive` and `min_const_generics`.");
    let mut modules = Names::taken(&["wgpu", "bytemuck", "std"]);
    for pass in &manifest.passes {
        let items = Module::write(pass);
        if pass.name.is_empty() {
            text += &items;
            continue;
        }
        put!(text, "\n/// The pass {}.", quoted(&pass.name));
        put!(text, "pub mod {} {{", modules.field(&pass.name));
        for line in items.trim_start().lines() {
            put!(text, "{}{line}", if line.is_empty() { "" } else { "    " });
        }
        put!(text, "}}");
    }
    text
}

/// One pass's items, each of which starts with a blank line.
struct Module<'a> {
    pass: &'a Pass,
    /// Of types and constants.
    names: Names,
    text: String,
}

impl<'a> Module<'a> {
    fn write(pass: &'a Pass) -> String {
        let mut module = Self { pass, names: Names::of_items(), text: String::new() };
        let groups = module.name_groups();
        let file = format!("{}.wgsl", pass.stem);
        put!(module.text, "\npub const SOURCE: &str = include_str!({file:?});");
        let buffers: Vec<_> = pass.buffers.iter().map(|buffer| module.buffer(buffer)).collect();
        module.vertex();
        module.groups(&groups, &buffers);
        module.pipeline(&groups);
        module.text
    }
}
