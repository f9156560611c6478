//! Wavefront OBJ. All its objects become one mesh; its materials are not read.

use shaderport_ir::Meaning;

use super::{Mesh, widen};

pub(super) fn read(bytes: &[u8]) -> Result<Mesh, String> {
    let text = shaderport_source::decode(bytes);
    let no_materials = |_: &_| Ok(Default::default());
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &tobj::GPU_LOAD_OPTIONS, no_materials)
            .map_err(|error| format!("it is not valid OBJ ({error})"))?;
    let parts = models.into_iter().map(|tobj::Model { mut mesh, .. }| {
        // OBJ counts v from the bottom of a picture.
        mesh.texcoords.iter_mut().skip(1).step_by(2).for_each(|v| *v = 1.0 - *v);
        Mesh::new(widen(3, &mesh.positions), mesh.indices)
            .with(Meaning::Normal, 3, &mesh.normals)
            .with(Meaning::TexCoord(0), 2, &mesh.texcoords)
            .with(Meaning::Color(0), 3, &mesh.vertex_color)
    });
    Mesh::join(&parts.collect::<Vec<_>>())
}
