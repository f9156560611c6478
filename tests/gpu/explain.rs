//! A difference that is planted at a known line is found there.

use shaderport::frame::{AdapterChoice, BackendKind};
use shaderport::gpu::trace::{Cause, Explanation, Side, explain};

use super::fragment;
use crate::support::{Folder, devices};

/// Draws one shader with the uniform `planted` at 0 on wgpu, and at 1 on `other`.
fn explain_planted(name: &str, source: &str, other: BackendKind, pixel: [u32; 2]) -> Explanation {
    let folder = Folder::with(&[(name, source)]);
    let [first, second] = [0, 1].map(|value| {
        folder.drawable(name, &format!("size = [32, 32]\nuniforms.planted = {value}"))
    });
    let side = |drawable, backend: BackendKind| Side {
        label: backend.to_string(),
        drawable,
        backend,
        adapter: &AdapterChoice::Software,
    };
    explain(devices(), [side(&first, BackendKind::WgpuWgsl), side(&second, other)], pixel).unwrap()
}

#[track_caller]
fn assert_says(explanation: &Explanation, text: &str) {
    assert!(explanation.to_string().contains(text), "{explanation}");
}

#[test]
fn the_first_differing_value_is_found_inside_a_loop_and_a_call_on_every_backend() {
    let source = fragment(
        "uniform float planted; float weigh(int i) { float w = i == 2 ? planted : 0.25; return w; }",
        "float row = gl_FragCoord.y;\nfloat sum = 0.0;\n\
         for (int i = 0; i < 4; i++) sum += weigh(i);\ncolor = vec4(sum / 2.0, row / 32.0, 0, 1);",
    );
    for other in BackendKind::TRANSLATED {
        let explanation = explain_planted("a.frag", &source, other, [3, 5]);
        assert_says(&explanation, &format!("a.frag:3: `w` is 0.0 on wgpu-wgsl and 1.0 on {other}"));
    }
}

#[test]
fn a_condition_that_differs_is_named() {
    let body = "color = vec4(1);\nif (planted > 0.5) discard;";
    let source = fragment("uniform float planted;", body);
    let explanation = explain_planted("a.frag", &source, BackendKind::GlEssl, [0, 0]);
    assert_says(
        &explanation,
        "a.frag:6: `planted > 0.5` is false on wgpu-wgsl and true on gl-essl",
    );
}

#[test]
fn a_difference_from_the_vertex_stage_is_traced_to_its_varying() {
    let source = "shader_type spatial;\nrender_mode unshaded;\nuniform float planted;\n\
                  varying float shade;\nfloat halve(float x) { return x / 2.0; }\n\
                  void vertex() { shade = halve(planted); }\n\
                  void fragment() { ALBEDO = vec3(halve(shade)); }\n";
    let explanation = explain_planted("a.gdshader", source, BackendKind::GlGlsl, [16, 16]);
    assert_says(&explanation, "a.gdshader:4: `shade` is 0.0 on wgpu-wgsl and 0.5");
    assert_says(&explanation, "from the vertex stage");
}

#[test]
fn pictures_that_agree_get_no_line_blamed() {
    let source = fragment("uniform float planted;", "float unused = planted;\ncolor = vec4(1);");
    let explanation = explain_planted("a.frag", &source, BackendKind::GlGlsl, [0, 0]);
    assert!(matches!(explanation.cause, Cause::Vanished), "{explanation}");
}

#[test]
fn compare_explains_a_real_difference_between_apis() {
    let body = "int fine = 6 + zero;\nint quotient = fine / zero;\ncolor = vec4(quotient == 6);";
    let folder = Folder::with(&[("a.frag", &fragment("uniform int zero;", body))]);
    folder
        .run("compare a.frag --explain --backend wgpu-wgsl,gl-glsl --adapter software --size 8x8")
        .expect(1, "a.frag:6: `quotient` is 6 on wgpu-wgsl and ");
}

#[test]
fn render_prints_a_pixel_s_values_in_order() {
    let body = "vec2 at = gl_FragCoord.xy;\nmat2 m = mat2(at.x);\nm[1].x += 2.0;\ncolor = vec4(1);";
    let folder = Folder::with(&[("a.frag", &fragment("", body))]);
    for backend in ["wgpu-spirv", "gl-essl"] {
        let run = folder
            .run(&format!("render a.frag -o a.png --size 8x8 --pixel 1,2 --backend {backend}"));
        let lines: Vec<_> = run.stdout.lines().map(str::trim).skip(2).collect();
        let expected = [
            "a.frag:5  at = (1.5, 5.5)",
            "a.frag:6  m[0] = (1.5, 0.0)",
            "a.frag:6  m[1] = (0.0, 1.5)",
            "a.frag:7  m[1].x = 2.0",
            "a.frag:8  color = (1.0, 1.0, 1.0, 1.0)",
            "the pixel is 255, 255, 255, 255",
        ];
        assert_eq!(lines, expected, "{run:?}");
    }
    folder
        .run("render a.frag -o a.png --size 8x8 --pixel 8,0")
        .expect(2, "outside the 8x8 picture");
}
