//! Goknar materials through every pass.
