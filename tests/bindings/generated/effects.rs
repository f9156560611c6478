// The wgpu bindings of every effect.

pub mod r#awkward {
    include!("awkward/awkward.rs");
}

pub mod r#tally {
    include!("tally/tally.rs");
}
