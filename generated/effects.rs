// The wgpu bindings of every effect.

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

pub mod ripple_tiles {
    include!("ripple_tiles/ripple_tiles.rs");
}
