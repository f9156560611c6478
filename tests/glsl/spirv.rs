//! The SPIR-V, as the SPIR-V tools read it.

use std::process::Command;

use crate::support::{Folder, repository};

/// Validates a case's SPIR-V for Vulkan and for OpenGL, and returns both disassembled.
fn disassembled(folder: &Folder, arguments: &str) -> [String; 2] {
    folder.run(&format!("translate {arguments} --to spirv,gl-spirv -o out")).expect(0, "");
    [("out/a.spv", "vulkan1.0"), ("out/a.gl.spv", "opengl4.5")].map(|(file, api)| {
        folder
            .run_command(Command::new("spirv-val").args(["--target-env", api, file]))
            .expect(0, "");
        folder.run_command(Command::new("spirv-dis").arg(file)).expect(0, "").stdout
    })
}

#[test]
fn vulkan_keeps_its_constants_and_opengl_has_neither_samplers_nor_push_constants() {
    let read = |ending| {
        std::fs::read_to_string(repository("tests/glsl/green/vulkan").with_extension(ending))
    };
    let folder =
        Folder::with(&[("a.vert", &read("vert").unwrap()), ("a.frag", &read("frag").unwrap())]);
    let [vulkan, opengl] = disassembled(&folder, "a.frag --vertex a.vert");
    for kept in [
        "SpecId 4",
        "OpSpecConstant %int 3",
        "OpSpecConstantTrue",
        "\"clip\"",
        "OpTypeSampledImage",
    ] {
        assert!(vulkan.contains(kept) && opengl.contains(kept), "{kept}");
    }
    for vulkans in ["OpTypeSampler\n", "PushConstant", "OriginUpperLeft", "DescriptorSet 1"] {
        assert!(vulkan.contains(vulkans) && !opengl.contains(vulkans), "{vulkans}");
    }
}

#[test]
fn constants_that_naga_refuses_still_translate() {
    let shader = "#version 450
        out vec4 color;
        const vec3 ZERO = vec3(0.0);
        void main() {
            int n = int(gl_FragCoord.x);
            if (n < 0) n = n / 0 + (n << 40u) + (ivec2(n) % ivec2(1, 0)).x;
            color = vec4(ZERO, 1.0) + float(n) / 1e39;
        }";
    let [vulkan, _] = disassembled(&Folder::with(&[("a.frag", shader)]), "a.frag");
    assert!(vulkan.contains("OpSDiv") && vulkan.contains("OpShiftLeftLogical"));
}

#[test]
fn opengl_gets_none_of_the_forms_that_nvidia_misreads() {
    let shader = "#version 450
        layout(binding = 0) uniform Block { vec4 tints[2]; };
        struct Pair { float a, b; };
        const vec2 OFFSETS[3] = vec2[](vec2(0.0), vec2(0.5), vec2(1.0));
        out vec4 color;
        float weights[2];
        void main() {
            Pair pair;
            int i = int(gl_FragCoord.x);
            weights = (i++, float[](1.0, 2.0));
            vec2 p = OFFSETS[i] * weights[i];
            color = vec4(p, p) * tints[i] + pair.a;
        }";
    let [_, opengl] = disassembled(&Folder::with(&[("a.frag", shader)]), "a.frag");
    let strides: Vec<_> = opengl.lines().filter(|line| line.contains("ArrayStride")).collect();
    assert!(matches!(strides[..], [only] if only.contains("v4float")), "{opengl}");
    assert!(opengl.contains("OpStore %OFFSETS") && !opengl.contains("OpConstantNull %Pair"));
    assert_eq!(opengl.matches("OpStore %weights").count(), 1, "only its initial zeros: {opengl}");
}
