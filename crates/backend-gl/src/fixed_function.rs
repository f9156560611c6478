//! The compatibility profile's vertex arrays and matrices, which old GLSL reads as `gl_Vertex`,
//! `gl_ModelViewMatrix` and the like.

use std::ffi::{CStr, c_void};

use glow::HasContext;
use shaderport_frame::{BackendError, Uniform};

use crate::Done;
use crate::context::Gl;

pub(crate) const POINT_SPRITE: u32 = 0x8861;
const MODELVIEW: u32 = 0x1700;
const PROJECTION: u32 = 0x1701;
const VERTEX_ARRAY: u32 = 0x8074;
const NORMAL_ARRAY: u32 = 0x8075;
const COLOR_ARRAY: u32 = 0x8076;
const TEXTURE_COORD_ARRAY: u32 = 0x8078;
const FOG_COORD_ARRAY: u32 = 0x8457;
const SECONDARY_COLOR_ARRAY: u32 = 0x845E;
const TEXTURE_UNITS: u32 = 8;
const IDENTITY: [f64; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];

type OneEnum = unsafe extern "system" fn(u32);

/// Feeds the built-in attribute from the bound buffer of floats.
pub(crate) fn set_array(gl: &Gl, name: &str, components: u32) -> Done {
    type Sized = unsafe extern "system" fn(i32, u32, i32, *const c_void);
    type Unsized = unsafe extern "system" fn(u32, i32, *const c_void);
    let (stride, start) = (4 * components as i32, std::ptr::null());
    let sized = |function: &CStr| unsafe {
        gl.function::<Sized>(function).map(|set| set(components as i32, glow::FLOAT, stride, start))
    };
    let fixed_size = |function: &CStr| unsafe {
        gl.function::<Unsized>(function).map(|set| set(glow::FLOAT, stride, start))
    };
    let unit = name.strip_prefix("gl_MultiTexCoord").and_then(|unit| unit.parse::<u32>().ok());
    let array = match (name, unit) {
        ("gl_Vertex", _) => sized(c"glVertexPointer").map(|()| VERTEX_ARRAY),
        ("gl_Normal", _) if components >= 3 => {
            fixed_size(c"glNormalPointer").map(|()| NORMAL_ARRAY)
        }
        ("gl_Color", _) => sized(c"glColorPointer").map(|()| COLOR_ARRAY),
        ("gl_SecondaryColor", _) => {
            sized(c"glSecondaryColorPointer").map(|()| SECONDARY_COLOR_ARRAY)
        }
        ("gl_FogCoord", _) => fixed_size(c"glFogCoordPointer").map(|()| FOG_COORD_ARRAY),
        (_, Some(unit @ ..TEXTURE_UNITS)) => {
            unsafe { gl.function::<OneEnum>(c"glClientActiveTexture")?(glow::TEXTURE0 + unit) };
            sized(c"glTexCoordPointer").map(|()| TEXTURE_COORD_ARRAY)
        }
        _ => Err(BackendError::Unsupported(format!("the attribute {name}"))),
    }?;
    unsafe { gl.function::<OneEnum>(c"glEnableClientState")?(array) };
    Ok(())
}

/// Loads `gl_ModelViewMatrix`, `gl_ProjectionMatrix` and `gl_TextureMatrix`; one that is not given
/// is the identity. The driver derives the products and inverses.
pub(crate) fn set_matrices(gl: &Gl, uniforms: &[Uniform]) -> Done {
    type Load = unsafe extern "system" fn(*const f64);
    let set_mode = unsafe { gl.function::<OneEnum>(c"glMatrixMode") }?;
    let load = unsafe { gl.function::<Load>(c"glLoadMatrixd") }?;
    let set = |mode, name: &str, index: usize| {
        let given = uniforms.iter().find(|uniform| uniform.name == name);
        let matrix = given.and_then(|uniform| uniform.values.as_chunks::<16>().0.get(index));
        unsafe {
            set_mode(mode);
            load(matrix.unwrap_or(&IDENTITY).as_ptr());
        }
    };
    set(MODELVIEW, "gl_ModelViewMatrix", 0);
    set(PROJECTION, "gl_ProjectionMatrix", 0);
    for unit in 0..TEXTURE_UNITS {
        unsafe { gl.active_texture(glow::TEXTURE0 + unit) };
        set(glow::TEXTURE, "gl_TextureMatrix", unit as usize);
    }
    Ok(())
}
