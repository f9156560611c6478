//! What each language's syntax takes and refuses. The verdicts are those of Godot 4.6 and 3.6, and of cgc.

use shaderport_source::MemoryFiles;
use shaderport_syntax::Language::{Cg, Glsl, Godot3, Godot4};
use shaderport_syntax::{Options, ast};

use crate::{assert_refused, expression, parse, parse_with};

#[test]
fn numbers_follow_their_language() {
    assert_eq!(
        expression(Glsl, "f(010, 0xFFFFFFFFu, 1., .5e1, 2e-1f, 1.0.xx)"),
        "f(8, 4294967295u, 1.0, 5.0, 0.2, 1.0.xx)"
    );
    assert_eq!(expression(Godot4, "f(010, 0xFFu, 0xE+1)"), "f(10, 255u, (14 Add 1))");
    assert_eq!(expression(Cg, "f(1f, 0.5h, 2x, 3ul, 1..xxx)"), "f(1.0, 0.5, 2.0, 3u, 1.0.xxx)");
    assert_refused(Glsl, "int a = 09;", "octal");
    assert_refused(Glsl, "int a = 4294967296;", "32 bits");
    assert_refused(Godot4, "const float a = 1f;", "write `1.0`");
}

#[test]
fn a_cg_cast_is_told_from_parentheses() {
    assert_eq!(
        expression(Cg, "(float) -a * (b) - c"),
        "((((Negate a) as float) Multiply b) Subtract c)"
    );
    assert_eq!(expression(Cg, "(S) 0 + (unsigned int2) a.x"), "((0 as S) Add (a.x as uint2))");
    assert_eq!(expression(Cg, "(float[2]) a[1] + (a[1])"), "((a[1] as float[2]) Add a[1])");
}

#[test]
fn cg_declarations() {
    let unit = parse(
        Cg,
        "interface I { float at(float t); };
         struct S : I { float4 c : COLOR0.flat; float at(float t) { return t; } };
         typedef float2 Pair;
         float4 const tint : C0 <string label = \"a>b\";>= {1, 1, 1, 1,};
         sampler2D s : register(ps, s1) = sampler_state { Texture = <t>; MinFilter = Linear };
         arbfp1 inline float4 f(uniform float k = 2, float flat = 1) : COLOR { discard k > 1; }
         TRIANGLE void shrink(AttribArray<float4> p : POSITION) { emitVertex(p[0] : POSITION); }
         technique T { pass { FragmentProgram = compile latest f(1); } }",
    );
    let profile = unit.items.iter().find_map(|item| match &item.kind {
        ast::ItemKind::Function(function) => function.profile.as_ref(),
        _ => None,
    });
    assert_eq!(profile.unwrap().name, "arbfp1");
    assert_eq!(unit.other_stages[0].name, "shrink");
    assert!(matches!(unit.items.last().unwrap().kind, ast::ItemKind::Technique(_)));
}

#[test]
fn later_glsl_keywords_are_names_in_older_shaders() {
    let text = "struct patch { float buffer; }; uniform float sample; \
        void f(patch shared) { patch flat = shared; float precision = sample; sample * precision; }";
    assert_eq!(parse(Glsl, text).items.len(), 3);
}

#[test]
fn a_declaration_as_a_condition_moves_into_the_loop() {
    let unit = parse(Glsl, "void f() { while (bool more = g()) h(more); }");
    let ast::ItemKind::Function(ast::Function { body: Some(body), .. }) = &unit.items[0].kind
    else {
        panic!()
    };
    let ast::StmtKind::Loop(repeat) = &body.statements[0].kind else { panic!() };
    let kinds: Vec<_> = repeat.body.statements.iter().map(|statement| &statement.kind).collect();
    assert!(matches!(
        kinds[..],
        [ast::StmtKind::Declaration(_), ast::StmtKind::If { .. }, ast::StmtKind::Expr(_)]
    ));
}

#[test]
fn godot_takes_less_than_glsl() {
    // A global part, a statement, and whether Godot 4 and Godot 3 accept them.
    let cases = [
        ("", "a = 1, b = 2;", [false, false]),
        ("", "a ^^ b;", [false, false]),
        ("", "float a[2] = {1.0, 2.0,};", [false, false]),
        ("", "float a[2][2];", [false, false]),
        ("", "highp const float a = 1.0;", [false, false]),
        ("", "switch (1) {}", [false, false]),
        ("", "float vec2;", [false, false]),
        ("", ";", [true, false]),
        ("", "for (;;) {}", [true, false]),
        ("", "for (int i = 0, j = 0; i < 2; i++, j++) {}", [true, false]),
        ("", "for (i = 0; i < 2; i++) {}", [false, true]),
        ("", "a = b ? c : d ? e : f;", [true, false]),
        ("", "float[2] a;", [true, false]),
        ("", "if (a) { b = c }", [false, true]),
        ("", "float instance, source_color;", [false, true]),
        ("", "float input, sample, main, gl_x;", [true, true]),
        ("float a;", "", [false, false]),
        ("void f();", "", [false, false]),
        ("void f(void) {}", "", [false, false]),
        ("void f() {};", "", [false, false]),
        ("void f(float a,) {}", "", [true, true]),
        ("uniform float a, b;", "", [false, false]),
        ("flat varying float a;", "", [false, false]),
        ("uniform float a[2];", "", [true, false]),
        (
            "group_uniforms a.b; global uniform sampler2D s : source_color, filter_linear;",
            "",
            [true, false],
        ),
    ];
    for (global, statement, verdicts) in cases {
        let text = format!("shader_type spatial; {global} void fragment() {{ {statement} }}");
        let accepts = |language| {
            parse_with(&text, &Options::new(language, &MemoryFiles::default())).0.is_some()
        };
        assert_eq!([Godot4, Godot3].map(accepts), verdicts, "{text}");
    }
    assert_refused(Godot4, "uniform float a; shader_type sky;", "starts with its `shader_type`");
}

#[test]
fn one_run_reports_each_broken_statement() {
    let text =
        "void f() {\n a = ;\n for (int i = 0; i < ; i++) { b(); }\n c = 1\n d();\n}\nfloat 2;";
    let (_, messages) = parse_with(text, &Options::new(Glsl, &MemoryFiles::default()));
    let places: Vec<_> =
        messages.split("main:").skip(1).filter_map(|rest| rest.lines().next()).collect();
    assert_eq!(places, ["2:6", "3:22", "4:6", "7:7"], "{messages}");
}
