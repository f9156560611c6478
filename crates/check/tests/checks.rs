//! What the checker computes and refuses, as a text and its expected outcome.

use shaderport_check::{Checker, Dialect, Settings};
use shaderport_ir::{Program, Stage};
use shaderport_source::{Diagnostics, MemoryFiles, SourceMap};
use shaderport_syntax::{Language, Options, parse};

fn check(dialect: Dialect, text: &str) -> Result<Program, String> {
    let (language, opening) = match dialect {
        Dialect::Glsl => {
            (Language::Glsl, if text.starts_with('#') { "" } else { "#version 450\n" })
        }
        Dialect::Cg => (Language::Cg, ""),
        Dialect::Godot4 => (Language::Godot4, "shader_type canvas_item;\n"),
        Dialect::Godot3 => (Language::Godot3, "shader_type canvas_item;\n"),
    };
    let (mut sources, mut diagnostics, files) =
        (SourceMap::default(), Diagnostics::default(), MemoryFiles::default());
    let file = sources.add("shader", format!("{opening}{text}"));
    let program = parse(file, &Options::new(language, &files), &mut sources, &mut diagnostics)
        .and_then(|unit| {
            let mut checker = Checker::new(&mut diagnostics);
            let module = checker
                .add(&unit, Settings { stage: Some(Stage::Fragment), ..Settings::new(dialect) });
            checker.function(module, "main")?;
            checker.global(module, "x")?;
            checker.finish()
        });
    program.map_err(|_| diagnostics.render(&sources))
}

/// Each text declares a constant `x`.
#[track_caller]
fn values(dialect: Dialect, cases: &[(&str, &[f64])]) {
    for (text, expected) in cases {
        let program = check(dialect, text).unwrap_or_else(|errors| panic!("{errors}"));
        let (_, x) = program.globals().find(|(_, variable)| variable.name == "x").expect(text);
        let actual: Vec<_> = x.constant.iter().flatten().map(|number| number.to_f64()).collect();
        let close = actual
            .iter()
            .zip(*expected)
            .all(|(a, b)| (a - b).abs() <= 1e-6 * b.abs().clamp(1.0, 100.0));
        assert!(close && actual.len() == expected.len(), "{text} gave {actual:?}");
    }
}

#[track_caller]
fn refusals(dialect: Dialect, cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let errors = check(dialect, text).err().unwrap_or_else(|| panic!("accepted: {text}"));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn glsl_constants() {
    values(
        Dialect::Glsl,
        &[
            ("const ivec3 x = ivec3(-7 / 2, -7 % 3, -8 >> 1);", &[-3.0, -1.0, -4.0]),
            ("const uint x = 1u - 2;", &[4294967295.0]),
            ("const vec2 x = mat2(1, 2, 3, 4) * vec2(1, 10);", &[31.0, 42.0]),
            ("const vec2 x = vec2(1, 10) * mat2(1, 2, 3, 4);", &[21.0, 43.0]),
            ("const mat2 x = mat2(1, vec3(2, 3, 4));", &[1.0, 2.0, 3.0, 4.0]),
            ("const vec3 x = mat3(mat2(5.0))[2];", &[0.0, 0.0, 1.0]),
            ("const vec3 x = vec3(mat2(1, 2, 3, 4));", &[1.0, 2.0, 3.0]),
            ("const mat2 x = inverse(mat2(1, 2, 3, 4));", &[-2.0, 1.0, 1.5, -0.5]),
            (
                "const mat2x3 x = outerProduct(vec3(1, 2, 3), vec2(1, 10));",
                &[1.0, 2.0, 3.0, 10.0, 20.0, 30.0],
            ),
            ("const vec2 x = vec2(mod(-1.0, 8.0), smoothstep(4.0, 0.0, 1.0));", &[7.0, 0.84375]),
            ("const ivec3 x = ivec3(findMSB(-2), findLSB(8), bitCount(-1));", &[0.0, 3.0, 32.0]),
            (
                "struct S { int a; vec2 b; }; const S s[] = {{1, {2, 3}}, {4, {5, 6}}}; const vec2 x = s[s.length() - 1].b.yx;",
                &[6.0, 5.0],
            ),
            ("const float x = abs(-3) / 2;", &[1.0]),
            ("#version 120\nconst float x = abs(-3) / 2;", &[1.5]),
        ],
    );
}

#[test]
fn cg_constants() {
    values(
        Dialect::Cg,
        &[
            ("const float2 x = mul(float2x2(1, 2, 3, 4), float2(1, 10));", &[21.0, 43.0]),
            ("const float2 x = (float2x2(1, 2, 3, 4) * float2x2(1, 2, 3, 4))[1];", &[9.0, 16.0]),
            ("const float2x2 m = {1, 2, 3, 4}; const float3 x = m._m01_m10_22;", &[2.0, 3.0, 4.0]),
            ("const float2x2 x = 5;", &[5.0; 4]),
            ("const float2 x = float4(1, 2, 3, 4) + float3(10, 20, 30);", &[11.0, 22.0]),
            ("const float s = 0.5; const float3 x = lerp(0, float3(2, 4, 6), s);", &[1.0; 3]),
            ("const float3 x = float3(round(-2.5), fmod(-7.0, 4.0), 7 / 2);", &[-2.0, -3.0, 3.0]),
            ("const float2 x = float2(1, 3) > 2 ? 10 : 20;", &[20.0, 10.0]),
            ("const float2 x[] = {1, 2, float2(3, 4)};", &[1.0, 2.0, 3.0, 4.0]),
        ],
    );
}

#[test]
fn godot_constants() {
    values(
        Dialect::Godot4,
        &[
            ("const float x = max(7, 2) / 2.0;", &[3.5]),
            ("const float x = 1234567.0;", &[1234567.0]),
        ],
    );
    values(
        Dialect::Godot3,
        &[("const vec2 x = vec2(1234567.0, 43758.5453);", &[1234570.0, 43758.5])],
    );
}

#[test]
fn glsl_refusals() {
    refusals(
        Dialect::Glsl,
        &[
            ("uniform float speed; void main() { float a = sped; }", "did you mean `speed`?"),
            ("void main() { vec3 a = vec2(1.0); }", "expected `vec3`, found `vec2`"),
            ("void main() { vec3 a = vec3(1.0, 2.0); }", "has 3 components, but 2 are given"),
            ("uniform float u; void main() { u = 1.0; }", "`u` is a uniform"),
            (
                "uniform sampler2D s; void main() { textureOffset(s, vec2(0), ivec2(0, 8)); }",
                "from -8 to 7",
            ),
            ("uniform sampler2D s; void main() { textureGather(s, vec2(0), 4); }", "from 0 to 3"),
            ("buffer B { float a[]; }; void main() { a[0xFFFFFFFFu] = 1.0; }", "out of range"),
            ("void main() { vec2 a; a.xx = a; }", "repeats a component"),
            ("void main() { float a[2]; a[2] = 0.0; }", "index 2 is out of range"),
            ("void f(); void g() { f(); } void f() { g(); } void main() { f(); }", "recursive"),
            ("void f(); void main() { f(); }", "declared but never defined"),
            ("float f(float a) { return a; } void main() { f(1.0, 2.0); }", "it takes (float)"),
            ("void main() { switch (1) { case 1: case 1: break; } }", "already has that label"),
            ("void main() { break; }", "outside any loop"),
            ("float a[100000];", "over the limit"),
            ("float a[60000][60000];", "over the limit"),
        ],
    );
}

#[test]
fn each_error_is_reported_once_and_checking_goes_on() {
    let errors = check(Dialect::Glsl, "void main() { float a = first; a += a; int b = second; }")
        .unwrap_err();
    assert_eq!(errors.matches("error").count(), 2, "{errors}");
}

#[test]
fn godot_converts_only_bare_integers_as_arguments() {
    for dialect in [Dialect::Godot4, Dialect::Godot3] {
        refusals(
            dialect,
            &[
                ("void main() { float a = 1; }", "write `1.0`"),
                ("void main() { float a = 1.0 * 2; }", "decimal point"),
                (
                    "void main() { float a = pow(2.0, 1 + 1); }",
                    "`pow` cannot be called with (float, int)",
                ),
                ("void main() { vec3 a = vec3(vec4(1.0)); }", "cannot be made from (vec4)"),
            ],
        );
    }
}

#[test]
fn cg_errors_count_only_where_the_entry_reaches() {
    let library = "float broken() { return missing; }";
    assert!(check(Dialect::Cg, &format!("{library} float main() {{ return 1; }}")).is_ok());
    refusals(
        Dialect::Cg,
        &[(&format!("{library} float main() {{ return broken(); }}"), "unknown name `missing`")],
    );
}

#[test]
fn a_projected_lookup_in_cg_needs_its_divisor() {
    let text = "float4 main(float2 at, uniform sampler2D s) { return tex2Dproj(s, at); }";
    refusals(Dialect::Cg, &[(text, "`tex2Dproj` cannot be called")]);
}
