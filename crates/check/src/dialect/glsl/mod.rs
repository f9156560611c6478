//! GLSL.

mod blocks;
mod conversions;
mod declarations;
mod functions;
mod stand_ins;
mod types;
mod variables;

pub(crate) use blocks::BlockDefaults;
pub(super) use conversions::{allows_unary, balance, combines, rank};
pub(super) use functions::{COMMON_FUNCTIONS, as_luminance, functions, offers};
pub(super) use types::{COMMON_TYPES, NO_DOUBLES, builtin_type, plain_type, type_name};
