//! An engine's own shader text, parsed once.
