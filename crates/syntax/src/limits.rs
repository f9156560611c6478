//! The most that one shader may hold. Later stages recurse over the tree and rely on these.

/// Brackets, blocks and macro calls inside one another.
pub const MAX_NESTING: u32 = 100;
/// The height of the tree: nesting, plus each link of a chain such as `a + b + c` or `else if`.
pub const MAX_DEPTH: u32 = 256;
/// Brackets after one type or name.
pub const MAX_DIMENSIONS: usize = 8;
/// Files included by files.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// Tokens read from files or made by macros.
pub const MAX_TOKENS: usize = 2_000_000;
/// The length of a name or number.
pub const MAX_WORD_BYTES: usize = 1024;
/// Reading stops after this many errors.
pub(crate) const MAX_ERRORS: usize = 20;
