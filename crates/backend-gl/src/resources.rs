//! A frame's textures, samplers and buffers in the context.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ffi::c_void;

use glow::{HasContext, PixelUnpackData};
use shaderport_frame::{
    BackendError, Border, Bound, Buffer, BufferId, Frame, Rows, Sampler, Surface, Texture,
    TextureId, Wrap,
};

use crate::context::Gl;
use crate::window::WindowOrder;
use crate::{Done, convert};

pub(crate) struct Resources<'a> {
    pub(crate) gl: &'a Gl,
    pub(crate) frame: &'a Frame,
    textures: Vec<glow::Texture>,
    pub(crate) order: WindowOrder,
    buffers: Vec<glow::Buffer>,
    samplers: HashMap<Sampler, glow::Sampler>,
}

impl<'a> Resources<'a> {
    pub(crate) fn upload(gl: &'a Gl, frame: &'a Frame) -> Result<Self, BackendError> {
        let mut resources = Self {
            gl,
            frame,
            textures: Vec::new(),
            order: WindowOrder::of(gl, frame),
            buffers: Vec::new(),
            samplers: HashMap::new(),
        };
        frame.textures.iter().try_for_each(|texture| resources.add_texture(texture))?;
        frame.buffers.iter().try_for_each(|buffer| resources.add_buffer(buffer))?;
        for binding in frame.inputs().flat_map(|inputs| &inputs.bindings) {
            if let Bound::Sampled(_, sampler) = binding.resource {
                resources.add_sampler(sampler)?;
            }
        }
        Ok(resources)
    }

    pub(crate) fn texture(&self, id: TextureId) -> glow::Texture {
        self.textures[id.0]
    }

    pub(crate) fn target(&self, id: TextureId) -> u32 {
        convert::texture_target(self.frame.texture(id).dimension, self.gl.is_es())
    }

    pub(crate) fn buffer(&self, id: BufferId) -> glow::Buffer {
        self.buffers[id.0]
    }

    pub(crate) fn sampler(&self, sampler: &Sampler) -> glow::Sampler {
        self.samplers[sampler]
    }

    fn add_texture(&mut self, texture: &Texture) -> Done {
        let (gl, id) = (self.gl, TextureId(self.textures.len()));
        let (target, levels) = (self.target(id), texture.level_count as i32);
        let internal = convert::format(texture.format).internal;
        let [width, height, depth] = texture.size.map(|side| side as i32);
        unsafe {
            self.textures.push(gl.create_texture().map_err(BackendError::Driver)?);
            gl.bind_texture(target, Some(self.texture(id)));
            match target {
                glow::TEXTURE_1D => gl.tex_storage_1d(target, levels, internal, width),
                _ if is_layered(target) => {
                    gl.tex_storage_3d(target, levels, internal, width, height, depth);
                }
                _ => gl.tex_storage_2d(target, levels, internal, width, height),
            }
            // An integer image is complete only with these; sampler objects override them.
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        }
        gl.status(&format!("making the texture {}", texture.label))?;
        for level in (0..texture.level_count).filter(|_| !texture.format.is_depth()) {
            let data = match texture.levels.get(level as usize) {
                Some(data) => Cow::Borrowed(&**data),
                None => Cow::Owned(vec![0; texture.level_bytes(level)]),
            };
            let [_, height, layers] = texture.level_size(level);
            for (layer, data) in (0..).zip(data.chunks(data.len() / layers as usize)) {
                let data = turned_if(texture.rows == Rows::AsTarget, data, height);
                self.write(Surface { texture: id, level, layer }, &data)?;
            }
        }
        gl.status(&format!("filling the texture {}", texture.label))
    }

    /// Fills a surface with rows in OpenGL's order.
    pub(crate) fn write(&self, surface: Surface, data: &[u8]) -> Done {
        type SubImage1d = unsafe extern "system" fn(u32, i32, i32, i32, u32, u32, *const c_void);
        let (gl, target) = (self.gl, self.target(surface.texture));
        let convert::TexelFormat { channels, scalar, .. } =
            convert::format(self.frame.texture(surface.texture).format);
        let [w, h] = self.frame.surface_size(surface).map(|side| side as i32);
        let (level, layer) = (surface.level as i32, surface.layer as i32);
        let data = turned_if(self.order.holds(surface.texture), data, h as u32);
        let texels = PixelUnpackData::Slice(Some(&data));
        unsafe {
            gl.bind_texture(target, Some(self.texture(surface.texture)));
            if target == glow::TEXTURE_1D {
                let write = gl.function::<SubImage1d>(c"glTexSubImage1D")?;
                write(target, level, 0, w, channels, scalar, data.as_ptr().cast());
            } else if is_layered(target) {
                gl.tex_sub_image_3d(target, level, 0, 0, layer, w, h, 1, channels, scalar, texels);
            } else {
                let face = face(target, surface);
                gl.tex_sub_image_2d(face, level, 0, 0, w, h, channels, scalar, texels);
            }
        }
        Ok(())
    }

    /// Attaches a surface to the framebuffer that is bound to `framebuffer`.
    pub(crate) fn attach(&self, framebuffer: u32, point: u32, surface: Surface) -> Done {
        let (gl, target) = (self.gl, self.target(surface.texture));
        let (texture, level) = (Some(self.texture(surface.texture)), surface.level as i32);
        unsafe {
            if target == glow::TEXTURE_1D {
                gl.framebuffer_texture(framebuffer, point, texture, level);
            } else if is_layered(target) {
                let layer = surface.layer as i32;
                gl.framebuffer_texture_layer(framebuffer, point, texture, level, layer);
            } else {
                let face = face(target, surface);
                gl.framebuffer_texture_2d(framebuffer, point, face, texture, level);
            }
        }
        self.order.attached(gl, framebuffer, surface.texture)
    }

    fn add_buffer(&mut self, buffer: &Buffer) -> Done {
        let gl = self.gl;
        unsafe {
            let created = gl.create_buffer().map_err(BackendError::Driver)?;
            self.buffers.push(created);
            gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(created));
            gl.buffer_data_u8_slice(glow::COPY_WRITE_BUFFER, &buffer.data, glow::STATIC_DRAW);
        }
        gl.status(&format!("filling the buffer {}", buffer.label))
    }

    fn add_sampler(&mut self, sampler: Sampler) -> Done {
        if self.samplers.contains_key(&sampler) {
            return Ok(());
        }
        let gl = self.gl;
        let created = unsafe { gl.create_sampler() }.map_err(BackendError::Driver)?;
        self.samplers.insert(sampler, created);
        let set =
            |name, value: u32| unsafe { gl.sampler_parameter_i32(created, name, value as i32) };
        set(glow::TEXTURE_MAG_FILTER, convert::filter(sampler.magnify));
        set(glow::TEXTURE_MIN_FILTER, convert::minify_filter(&sampler));
        let axes = [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T, glow::TEXTURE_WRAP_R];
        axes.into_iter().zip(sampler.wrap).for_each(|(axis, wrap)| set(axis, convert::wrap(wrap)));
        if let Some(compare) = sampler.compare {
            set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
            set(glow::TEXTURE_COMPARE_FUNC, convert::compare(compare));
        }
        if sampler.wrap.contains(&Wrap::Border) {
            let color = match sampler.border {
                Border::Transparent => [0.0; 4],
                Border::Black => [0.0, 0.0, 0.0, 1.0],
                Border::White => [1.0; 4],
            };
            unsafe { gl.sampler_parameter_f32_slice(created, glow::TEXTURE_BORDER_COLOR, &color) };
        }
        gl.status("making a sampler")
    }
}

impl Drop for Resources<'_> {
    fn drop(&mut self) {
        unsafe {
            self.textures.iter().for_each(|&texture| self.gl.delete_texture(texture));
            self.buffers.iter().for_each(|&buffer| self.gl.delete_buffer(buffer));
            self.samplers.values().for_each(|&sampler| self.gl.delete_sampler(sampler));
        }
    }
}

/// The rows in reverse order, if `turned`.
pub(crate) fn turned_if(turned: bool, data: &[u8], height: u32) -> Cow<'_, [u8]> {
    match turned {
        true => data.rchunks(data.len() / height as usize).collect::<Vec<_>>().concat().into(),
        false => Cow::Borrowed(data),
    }
}

fn is_layered(target: u32) -> bool {
    matches!(target, glow::TEXTURE_3D | glow::TEXTURE_2D_ARRAY | glow::TEXTURE_CUBE_MAP_ARRAY)
}

fn face(target: u32, surface: Surface) -> u32 {
    match target {
        glow::TEXTURE_CUBE_MAP => glow::TEXTURE_CUBE_MAP_POSITIVE_X + surface.layer,
        _ => target,
    }
}
