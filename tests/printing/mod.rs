//! How the translated code reads.
