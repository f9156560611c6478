// The wgpu bindings of every effect.

pub mod fire_burst_stone {
    include!("fire_burst/stone.rs");
}

pub mod fire_burst_floor_flame {
    include!("fire_burst/floor_flame.rs");
}

pub mod fire_burst_fire_beam {
    include!("fire_burst/fire_beam.rs");
}

pub mod fire_pool {
    include!("fire_pool/fire_pool.rs");
}

pub mod god_rays {
    include!("god_rays/god_rays.rs");
}

pub mod lava_lamp {
    include!("lava_lamp/lava_lamp.rs");
}

pub mod ogre_fire {
    include!("ogre_fire/ogre_fire.rs");
}

pub mod portal_stone {
    include!("portal/stone.rs");
}

pub mod r#portal {
    include!("portal/portal.rs");
}

pub mod ripple_tiles {
    include!("ripple_tiles/ripple_tiles.rs");
}

pub mod soul_pond_stone {
    include!("soul_pond/stone.rs");
}

pub mod soul_pond_pond {
    include!("soul_pond/pond.rs");
}

pub mod soul_pond_inner_waterfall {
    include!("soul_pond/inner_waterfall.rs");
}

pub mod soul_pond_outer_waterfall {
    include!("soul_pond/outer_waterfall.rs");
}

pub mod soul_pond_spiral_flow {
    include!("soul_pond/spiral_flow.rs");
}
