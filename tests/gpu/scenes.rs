//! What a scene sets reaches the shader, on every backend.

use shaderport::compare::RgbaImage;
use shaderport::frame::{AdapterChoice, BackendKind};

use super::fragment;
use crate::support::{Folder, devices, draw};

/// Asserts that a condition holds at every pixel, the driver's own reading of the text included.
#[track_caller]
fn holds(folder: &Folder, scene: &str, declarations: &str, condition: &str) {
    let body = format!("color = ({condition}) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);");
    let near = "bool near(vec4 a, vec4 b) { return distance(a, b) < 0.01; }";
    folder.write("a.frag", fragment(&format!("{declarations} {near}"), &body));
    let drawable = folder.drawable("a.frag", &format!("size = [4, 2]\n{scene}"));
    for backend in BackendKind::ALL {
        let green = draw(&drawable, backend).pixels().all(|pixel| pixel.0 == [0, 255, 0, 255]);
        assert!(green, "{backend}");
    }
}

fn save(folder: &Folder, name: &str, width: u32, texels: &[[u8; 4]]) {
    let picture = RgbaImage::from_raw(width, texels.len() as u32 / width, texels.concat());
    picture.unwrap().save(folder.path(name)).unwrap();
}

#[test]
fn uniforms_of_every_shape_are_set() {
    holds(
        &Folder::with(&[]),
        "[uniforms]
         on = true
         count = -3
         big = 4000000001
         m = [1, 2, 3, 4, 5, 6]
         \"weights[1]\" = 7
         lights = [{ power = 1 }, { power = 2, tint = [3, 4, 5] }]
         rows = [1, 2, 3, 4]
         list = [8, 9]",
        "uniform bool on; uniform int count; uniform uint big; uniform mat3x2 m;
         uniform float weights[3] = float[](1, 2, 3);
         struct Light { float power; vec3 tint; }; uniform Light lights[2];
         layout(std140) uniform Block { layout(row_major) mat2 rows; float list[2]; };",
        "on && count == -3 && big == 4000000001u && m[2] == vec2(5, 6) && weights[1] == 7.0
         && weights[2] == 3.0 && lights[1].tint.z == 5.0 && lights[0].power == 1.0
         && rows[0] == vec2(1, 2) && list[1] == 9.0",
    );
}

#[test]
fn unset_uniforms_follow_their_names() {
    holds(
        &Folder::with(&[]),
        "time = 2.5",
        "uniform float u_time, speed; uniform vec2 resolution; uniform mat4 anything;",
        "u_time == 2.5 && speed == 0.0 && resolution == vec2(4, 2) && anything == mat4(1)",
    );
}

#[test]
fn textures_of_every_kind_are_bound() {
    let folder = Folder::with(&[]);
    save(
        &folder,
        "rows.png",
        2,
        &[[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]],
    );
    save(&folder, "green.tga", 2, &[[0, 255, 0, 255]; 4]);
    holds(
        &folder,
        r#"[textures]
           flat2d = "rows.png"
           flipped = { path = "rows.png", flip = true, filter = "nearest", wrap = "clamp" }
           layers = ["rows.png", "green.tga"]
           volume = ["rows.png", "green.tga"]
           cube = ["rows.png", "rows.png", "rows.png", "green.tga", "rows.png", "rows.png"]
           bytes = "rows.png"
           line = { color = [1, 1, 0] }
           off = false"#,
        "uniform sampler2D flat2d, flipped, off; uniform sampler2DArray layers; uniform sampler3D volume;
         uniform samplerCube cube; uniform usampler2D bytes; uniform sampler1D line;
         uniform sampler2DShadow map;",
        "near(texture(flat2d, vec2(0.25)), vec4(1, 0, 0, 1))
         && near(textureLod(flat2d, vec2(0.25), 1.0), vec4(0.5, 0, 0.5, 1))
         && near(texture(flipped, vec2(0.0, -3.0)), vec4(0, 0, 1, 1))
         && near(texture(layers, vec3(0.25, 0.25, 1)), vec4(0, 1, 0, 1))
         && near(texture(volume, vec3(0.25, 0.25, 0.5)), vec4(0.5, 0.5, 0, 1))
         && near(texture(cube, vec3(0, -1, 0)), vec4(0, 1, 0, 1))
         && texelFetch(bytes, ivec2(0, 1), 0).b == 255u
         && near(texture(line, 0.5), vec4(1, 1, 0, 1)) && texture(off, vec2(0)) == vec4(0, 0, 0, 1)
         && texture(map, vec3(0.25)) == 1.0 && texture(map, vec3(0.75)) == 0.0",
    );
}

#[test]
fn declared_bindings_may_leave_gaps() {
    holds(
        &Folder::with(&[]),
        "uniforms.x = 3\ntextures.t.color = [0, 0, 1]",
        "layout(binding = 9) uniform Block { float x; }; layout(binding = 5) uniform sampler2D t;",
        "x == 3.0 && texture(t, vec2(0)) == vec4(0, 0, 1, 1)",
    );
}

#[test]
fn a_name_that_the_shader_lacks_is_a_warning_and_a_wrong_count_an_error() {
    let folder = Folder::with(&[("a.frag", &fragment("uniform vec3 tint;", "color = tint.rgbb;"))]);
    let build = |scene| folder.drawable("a.frag", scene).frame(BackendKind::GlGlsl);
    let warnings = build("uniforms.tnit = 1\ntextures.noise = false").unwrap().warnings;
    assert_eq!(
        warnings,
        ["the shader has no uniform named `tnit`", "the shader has no texture named `noise`"]
    );
    let error = build("uniforms.tint = [1, 2]").unwrap_err().to_string();
    assert_eq!(error, "`tint` is given 2 numbers, which do not fit its vec3");
}

#[test]
fn flat_varyings_come_from_the_source_s_provoking_vertex() {
    let vertex = "#version 330\nin vec3 position; in vec3 color; flat out vec3 shade;
                  void main() { gl_Position = vec4(position, 1); shade = color; }";
    let triangle = "v -1 -1 0 1 0 0\nv 3 -1 0 0 0 1\nv -1 3 0 0 1 0\nf 1 2 3\n";
    let shader = fragment("flat in vec3 shade;", "color = vec4(shade, 1);").replace("450", "330");
    let folder = Folder::with(&[("v.vert", vertex), ("a.frag", &shader), ("t.obj", triangle)]);
    let drawable = folder.drawable("a.frag", "size = [4, 4]\nvertex = 'v.vert'\nmesh = 't.obj'");
    for backend in BackendKind::ALL {
        assert_eq!(draw(&drawable, backend).get_pixel(1, 1).0, [0, 255, 0, 255], "{backend}");
    }
}

#[test]
fn opengl_draws_the_same_where_only_clip_control_gives_a_window_s_row_order() {
    let blind = "shader_type canvas_item; void fragment() { COLOR = vec4(UV, 0.0, 0.5); }";
    let screen = "shader_type spatial; uniform sampler2D screen : hint_screen_texture;
                  void fragment() { ALBEDO = texture(screen, UV).gbr; }";
    let seeing = fragment("", "color = vec4(gl_FragCoord.xy / 32.0, 0, 1);");
    let files = [("a.gdshader", blind), ("b.gdshader", screen), ("c.frag", &seeing)];
    let mut command = std::process::Command::new(crate::support::PROGRAM);
    command.args("compare . --size 32x32 --adapter software".split(' '));
    command.env("MESA_EXTENSION_OVERRIDE", "-GL_MESA_framebuffer_flip_y");
    Folder::with(&files).run_command(&mut command).expect(0, "3 of 3 agree");
}

#[test]
fn outputs_may_be_narrow_and_leave_gaps() {
    let source = "#version 330\nlayout(location = 0) out vec3 a; layout(location = 2) out uint b;
                  void main() { a = vec3(0, 1, 0); b = 7u; }";
    let drawable = Folder::with(&[("a.frag", source)]).drawable("a.frag", "size = [2, 2]");
    for backend in BackendKind::ALL {
        let frame = drawable.frame(backend).unwrap().frame;
        let pictures = devices().draw(backend, &AdapterChoice::Auto, &frame).unwrap().1.pictures;
        assert_eq!(
            (pictures[0].texel(0, 0)[1], pictures[2].texel(0, 0)[0]),
            (1.0, 7.0),
            "{backend}"
        );
    }
}

#[test]
fn a_compute_shader_s_image_is_the_picture_and_its_buffers_are_read() {
    let source = "#version 430\nlayout(local_size_x = 2, local_size_y = 2) in;
        layout(rgba8, binding = 0) uniform writeonly image2D picture;
        layout(std430, binding = 1) buffer Sums { uint total; uint terms[]; };
        void main() {
            uvec2 at = gl_GlobalInvocationID.xy;
            imageStore(picture, ivec2(at), vec4(at.y == 0u, at.x == 3u, 0, 1));
            atomicAdd(total, terms[at.y]);
        }";
    let folder = Folder::with(&[("a.comp", source)]);
    let drawable = folder.drawable("a.comp", "size = [4, 2]\nuniforms.terms = [1, 10]");
    for backend in BackendKind::ALL {
        let frame = drawable.frame(backend).unwrap().frame;
        let output = devices().draw(backend, &AdapterChoice::Auto, &frame).unwrap().1;
        assert_eq!(output.pictures[0].texel(3, 0), [1.0, 1.0, 0.0, 1.0], "{backend}");
        assert_eq!(output.buffers[0][..4], 44u32.to_le_bytes(), "{backend}");
    }
}
