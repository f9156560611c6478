//! Draws the fire pool with wgpu and the generated module alone, and saves it.
//!
//!     cargo run -p shaderport --example fire_pool -- fire_pool.png

use glam::camera::rh::{proj::opengl, view::look_at_mat4};
use glam::{Mat3, Vec3};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub mod fire_pool {
    include!("../generated/fire_pool/fire_pool.rs");
}

/// A row of this many pixels needs no padding when it is copied.
const SIDE: u32 = 512;
/// The shader writes linear light, which this format encodes.
const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

fn main() -> image::ImageResult<()> {
    draw(3.37).save(std::env::args().nth(1).unwrap_or("fire_pool.png".into()))
}

pub fn draw(time: f32) -> image::RgbaImage {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let buffer = |contents: &[u8], usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };
    let uniforms = |contents| buffer(contents, BufferUsages::UNIFORM);

    let (frame, object) = host_values(time);
    let material = fire_pool::Material { emission_boost: 3.0, ..Default::default() };
    let groups = [
        fire_pool::Group0 { frame: &uniforms(bytemuck::bytes_of(&frame)) }.create(&device),
        fire_pool::Group1 {
            material: &uniforms(bytemuck::bytes_of(&material)),
            noise_texture: &noise(&device, &queue),
            noise_texture_sampler: &device.create_sampler(&fire_pool::NOISE_TEXTURE_SAMPLER),
        }
        .create(&device),
        fire_pool::Group2 { object: &uniforms(bytemuck::bytes_of(&object)) }.create(&device),
    ];
    let pipeline = fire_pool::pipeline(&device, [COLOR], Some(DEPTH));
    let (vertices, indices) = pool();

    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let [color, depth] =
        [COLOR, DEPTH].map(|format| device.create_texture(&texture([SIDE; 2], format, usage)));
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &color.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                ..Default::default()
            },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                ..Default::default()
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    pass.set_vertex_buffer(
        0,
        buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX).slice(..),
    );
    let index_buffer = buffer(bytemuck::cast_slice(&indices), BufferUsages::INDEX);
    pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint32);
    pass.draw_indexed(0..indices.len() as u32, 0, 0..1);
    drop(pass);
    read_back(&device, &queue, encoder, &color)
}

/// The camera, and a white sun straight overhead.
fn host_values(time: f32) -> (fire_pool::Frame, fire_pool::Object) {
    let view = look_at_mat4(Vec3::new(0.0, 2.0, 2.5), Vec3::ZERO, Vec3::Y);
    // A projection is OpenGL's on every target; the WGSL turns its depth into WebGPU's.
    let projection = opengl::perspective(45_f32.to_radians(), 1.0, 0.1, 20.0).to_cols_array_2d();
    let mut frame = fire_pool::Frame { time, projection, light_count: 1, ..Default::default() };
    frame.light_position[0] = (view * Vec3::Y.extend(0.0)).into();
    frame.light_color[0] = [1.0; 4];
    let normals = Mat3::from_mat4(view).inverse().transpose().to_cols_array_2d();
    let object = fire_pool::Object {
        modelview_matrix: view.to_cols_array_2d(),
        normal_matrix: normals.map(|[x, y, z]| [x, y, z, 0.0]),
    };
    (frame, object)
}

/// A square of ground, fine enough to bubble. Its front faces are clockwise, as Godot's are.
pub fn pool() -> (Vec<fire_pool::Vertex>, Vec<u32>) {
    const ROW: u32 = 33;
    let vertex = |index: u32| {
        let [u, v] = [index % ROW, index / ROW].map(|step| step as f32 / (ROW - 1) as f32);
        let position = [2.0 * u - 1.0, 0.0, 2.0 * v - 1.0];
        fire_pool::Vertex { position, normal: [0.0, 1.0, 0.0], tex_coord_0: [u, v] }
    };
    let corners = (0..ROW * (ROW - 1)).filter(|corner| corner % ROW < ROW - 1);
    let cell = |corner| [0, 1, ROW, 1, ROW + 1, ROW].map(|step| corner + step);
    ((0..ROW * ROW).map(vertex).collect(), corners.flat_map(cell).collect())
}

fn noise(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let picture = image::load_from_memory(include_bytes!("../sources/fire_pool/noise.png"));
    let picture = picture.unwrap().into_rgba8();
    let format = TextureFormat::Rgba8UnormSrgb;
    let descriptor = texture(picture.dimensions().into(), format, TextureUsages::TEXTURE_BINDING);
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), &picture);
    texture.create_view(&Default::default())
}

fn texture(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    color: &wgpu::Texture,
) -> image::RgbaImage {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIDE * SIDE).into(),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(color.as_image_copy(), destination, color.size());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    image::RgbaImage::from_raw(SIDE, SIDE, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap()
}
