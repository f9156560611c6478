//! The pipeline and the chores.

fn main() {}
