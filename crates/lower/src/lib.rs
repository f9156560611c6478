//! Lowers a checked shader to a validated naga module.
