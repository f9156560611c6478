//! The stage of Ogre.

pub(super) use super::plain::build;
