//! How the translated code reads, and that it means what its source means.

mod green;
mod likeness;
