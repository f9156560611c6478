//! What a target or a version cannot express.

use shaderport_emit::{Options, Target};

fn fragment(declarations: &str, value: &str) -> String {
    format!(
        "#version 450\nout vec4 color; in vec3 at; {declarations}\nvoid main() {{ color = {value}; }}\n"
    )
}

#[test]
fn a_target_refuses_by_name_and_line_what_another_takes() {
    let cases = [
        (
            Target::Wgsl,
            "uniform sampler2D t;",
            "textureQueryLod(t, at.xy).xyxy",
            "`textureQueryLod`",
            3,
        ),
        (Target::Wgsl, "uniform samplerBuffer t;", "texelFetch(t, 0)", "a buffer texture", 2),
        (
            Target::Wgsl,
            "uniform sampler2DShadow t;",
            "vec4(textureLod(t, at, 1.0))",
            "a depth comparison",
            3,
        ),
        (Target::Essl, "noperspective in vec4 v;", "v", "`noperspective`", 2),
        (
            Target::Essl,
            "uniform sampler2D t;",
            "vec4(textureQueryLevels(t))",
            "`textureQueryLevels`",
            3,
        ),
    ];
    for (target, declarations, value, what, line) in cases {
        let source = fragment(declarations, value);
        let message = crate::text("a.frag", &source, target, &Options::default()).unwrap_err();
        assert!(message.contains(&format!("cannot express {what}")), "{message}");
        assert!(message.contains(&format!("a.frag:{line}:")), "{message}");
        crate::text("a.frag", &source, Target::Glsl, &Options::default()).unwrap();
    }
}

#[test]
fn the_version_is_the_lowest_that_will_do_unless_one_is_asked_for() {
    let version = |value, target, asked: Option<&str>| {
        let options = Options { glsl_version: asked.map(|text| text.parse().unwrap()) };
        let text = crate::text("a.frag", &fragment("", value), target, &options)?;
        Ok::<_, String>(text.lines().next().unwrap().to_owned())
    };
    let (plain, counting) = ("at.xyzz", "vec4(bitCount(int(at.x)))");
    assert_eq!(version(plain, Target::Glsl, None).unwrap(), "#version 330 core");
    assert_eq!(version(plain, Target::Essl, Some("450")).unwrap(), "#version 300 es");
    assert_eq!(version(plain, Target::Glsl, Some("450")).unwrap(), "#version 450 core");
    assert_eq!(version(counting, Target::Glsl, None).unwrap(), "#version 400 core");
    assert_eq!(version(counting, Target::Essl, None).unwrap(), "#version 310 es");
    let refusal = version(counting, Target::Essl, Some("300es")).unwrap_err();
    assert!(refusal.contains("bitCount, which needs 310 es"), "{refusal}");
}

#[test]
fn wgsl_refuses_a_barrier_that_only_some_invocations_reach() {
    let wgsl = |body: &str| {
        let source = format!(
            "#version 450\nlayout(local_size_x = 8) in; uniform uint count; shared uint total;
            buffer Data {{ uint data[]; }}; void meet() {{ barrier(); }}
            void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}"
        );
        crate::text("a.comp", &source, Target::Wgsl, &Options::default())
    };
    for body in [
        "if (i >= count) return; barrier();",
        "for (uint j = i; j < count; j++) meet();",
        "if (total > 0u) { barrier(); }",
    ] {
        let message = wgsl(body).unwrap_err();
        assert!(message.contains("only some invocations") && message.contains("a.comp:4:"));
    }
    for body in [
        "if (i < count) total = i; barrier(); if (i > 0u) return; data[0] = total;",
        "if (gl_WorkGroupID.x >= count) return; meet();",
        "i = count; while (i > 0u) { barrier(); i /= 2u; }",
        "if (data.length() > 2) barrier();",
    ] {
        wgsl(body).unwrap();
    }
}
