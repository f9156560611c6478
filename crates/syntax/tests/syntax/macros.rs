//! Directives and macro expansion.

use shaderport_source::MemoryFiles;
use shaderport_syntax::Language::{Cg, Glsl, Godot3, Godot4};
use shaderport_syntax::{Options, ast};

use crate::{assert_refused, expression, last_value, parse, parse_with};

#[test]
fn macros_expand_as_in_c() {
    let cases = [
        ("#define F(x) (x + 1)\nF(F(a))", "((a Add 1) Add 1)"),
        ("#define F(x) x * 2\n#define G F\nG(a)", "(a Multiply 2)"),
        ("#define a a + b\n#define b a\na", "(a Add a)"),
        ("#define f(x) x * g\n#define g(x) f(x)\nf(2)(9)", "((2 Multiply 9) Multiply g)"),
        ("#define F(x) x\nF + F\n(\n1 // why\n)", "(F Add 1)"),
        ("#define F (x)\nF", "x"),
        (
            "#define F(a, b) a##b\n#define G(a, b) F(a, b)\n#define N 2\nF(v, N) + G(v, N)",
            "(vN Add v2)",
        ),
        ("#define F(a, b, c) x a##b##c\nF(,+,) F(,,)-1", "((x Add x) Subtract 1)"),
        ("#define F(v, part) v.##part\nF(a, xy)", "a.xy"),
        ("#define S(x) #x\nS(a  +b)", "\"a +b\""),
        (
            "#define F(first, ...) first(__VA_ARGS__)\nF(g, (1, 2), 3) + F(h)",
            "(g((1, 2), 3) Add h())",
        ),
        ("#define F(x) x\nF(\n#ifdef A\n1\n#else\n2\n#endif\n)", "2"),
        ("#define LONG a \\\r\n + b\\\nc\rLONG", "(a Add bc)"),
        ("// gone \\\n1 +\n2", "2"),
        ("#define if(x) x\n#undef if\n\n__LINE__ +\n#line 40\n__LINE__", "(4 Add 41)"),
    ];
    for (text, expected) in cases {
        assert_eq!(expression(Glsl, text), expected, "{text}");
    }
}

#[test]
fn conditions_choose_one_branch() {
    let holds = |language, condition: &str| {
        let text = format!(
            "#define TWO 2\n#define HAS defined(TWO)\n#if {condition}\ntrue\n#elif 1\nfalse\n#else\n$\n#endif"
        );
        expression(language, &text) == "true"
    };
    for condition in [
        "TWO * 3 == 6",
        "HAS && !defined NONE",
        "NONE == 0",
        "0 ? 1 / 0 : -1 < 0",
        "1 || 1 / 0",
        "010 == 8",
    ] {
        assert!(holds(Glsl, condition), "{condition}");
    }
    assert!(!holds(Cg, "TWO << 1 != 4 || ~0 + 1"));
    assert!(holds(
        Godot4,
        "1.5 > 1 and not false && 010 == 10 && CURRENT_RENDERER == RENDERER_FORWARD_PLUS"
    ));
    assert_eq!(expression(Glsl, "#if 0\nit's \" junk @\n#bad\n#if (\n#endif\n#endif\n1"), "1");
}

#[test]
fn the_version_decides_the_predefined_macros() {
    let value = |version: &str, name: &str| {
        last_value(&parse(
            Glsl,
            &format!("{version}\n#ifdef {name}\nint a = {name};\n#else\nint a = 0;\n#endif"),
        ))
    };
    assert_eq!(value("", "__VERSION__"), "110");
    assert_eq!(value("#version 310 es", "__VERSION__"), "310");
    assert_eq!([value("#version 100", "GL_ES"), value("#version 330", "GL_ES")], ["1", "0"]);
    assert_eq!(value("#version 100", "GL_OES_standard_derivatives"), "1");
    assert_eq!(value("#version 450", "GL_EXT_ray_query"), "0");
}

#[test]
fn a_macro_of_one_number_keeps_its_name() {
    let unit = parse(
        Glsl,
        "#define DOWN -1\n#define PI (3.14)\nvoid f() {\n#define N 2\n}\nint a = DOWN * PI + N DOWN;",
    );
    assert_eq!(last_value(&unit), "(((#0 Multiply #1) Add #2) Subtract 1)");
    let is_define = |item: &ast::Item| matches!(item.kind, ast::ItemKind::Define(_));
    assert_eq!(
        unit.items.iter().map(is_define).collect::<Vec<_>>(),
        [true, true, true, false, false]
    );
}

#[test]
fn options_define_macros() {
    let (files, defines) = (MemoryFiles::default(), [("TWICE(x)".to_owned(), "x * 2".to_owned())]);
    let (unit, _) = parse_with(
        "int a = TWICE(b);",
        &Options { defines: &defines, ..Options::new(Glsl, &files) },
    );
    assert_eq!(last_value(&unit.unwrap()), "(b Multiply 2)");
}

#[test]
fn faults_are_named() {
    let cases = [
        (Glsl, "#if 1\n", "has no `#endif`"),
        (Glsl, "#else\n", "without `#if`"),
        (Glsl, "#if 1\n#else\n#elif 1\n#endif", "after `#else`"),
        (Glsl, "#if 1 / 0\n#endif", "divides by zero"),
        (Glsl, "#error not here", "#error not here"),
        (Glsl, "#version 200", "there is no GLSL 200"),
        (Glsl, "#define F(a, b) a\nF(1)", "takes 2 arguments, not 1"),
        (Glsl, "#define F(a) a\nF(1", "has no `)`"),
        (Glsl, "/* open", "never closed"),
        (Glsl, "int\u{a0}a;", "U+00A0"),
        (Cg, "#version 120", "unknown directive"),
        (Godot3, "#define A 1", "no preprocessor"),
        (Godot4, "# define A 1", "no space after"),
        (Godot4, "#define A 1\n#define A 1", "already defined"),
        (Godot4, "#if A\n#endif", "`A` is not defined"),
        (Godot4, "#pragma once", "only pragma"),
    ];
    for (language, text, message) in cases {
        assert_refused(language, text, message);
    }
}
