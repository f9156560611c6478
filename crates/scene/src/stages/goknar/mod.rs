//! The stage of Goknar.

pub(super) use super::plain::build;
