//! Input past each limit is refused, on a test's small stack.

use shaderport_syntax::Language::{Cg, Glsl};
use shaderport_syntax::limits::{MAX_DEPTH, MAX_NESTING};

use crate::{assert_refused, parse};

const MANY: usize = 20_000;

#[test]
fn deep_nesting_is_refused() {
    for opening in ["(", "f(", "a[", "-", "(float)", "{", "a ? "] {
        assert_refused(Cg, &format!("float a = {}", opening.repeat(MANY)), "over the limit");
    }
    for opening in ["{", "if (a) ", "for (;;) ", "switch (a) { case 1: ", "struct S { "] {
        assert_refused(Glsl, &format!("void f() {{ {}", opening.repeat(MANY)), "over the limit");
    }
    assert_refused(Glsl, &format!("#if {}\n#endif", "(".repeat(MANY)), "over the limit");
    assert_refused(
        Glsl,
        &format!("#define F(x) x\n{}{}", "F(".repeat(MANY), ")".repeat(MANY)),
        "over the limit",
    );
}

#[test]
fn long_chains_are_refused() {
    for link in [" + a", ".x", "[0]", " = a", ", a", " ? a : a", "; else if (a) a"] {
        assert_refused(
            Glsl,
            &format!("void f() {{ if (a) a{}; }}", link.repeat(MANY)),
            "over the limit",
        );
    }
}

#[test]
fn input_just_within_the_limits_is_taken() {
    let (depth, nesting) = (MAX_DEPTH as usize - 8, MAX_NESTING as usize - 2);
    let chains = format!(
        "void f() {{ a{}; if (a) a{}; }}",
        " + a".repeat(depth),
        "; else if (a) a".repeat(depth)
    );
    let nested = format!("float a = {}1{};", "f(".repeat(nesting), ")".repeat(nesting));
    assert_eq!(parse(Glsl, &(chains + &nested)).items.len(), 2);
}

#[test]
fn macros_that_double_are_refused() {
    let doubling: String =
        (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    assert_refused(Glsl, &format!("#define M0\n{doubling}M40"), "limit of 2000000 tokens");
}
