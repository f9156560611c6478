//! Source text, spans, diagnostics and file access: what every compiler stage shares.

mod diagnostic;
mod excerpt;
mod files;
mod map;
mod notes;

pub use diagnostic::{Diagnostic, Diagnostics, Failed, Severity};
pub use files::{Disk, Files, MAX_FILE_BYTES, MemoryFiles, decode};
pub use map::{FileId, Location, SourceMap, Span};
pub use notes::{Comment, Notes};

/// An identifier or a short spelling. Cloning one does not allocate.
pub type Name = smol_str::SmolStr;
