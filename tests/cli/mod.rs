//! The program, run as a user runs it.

mod drawing;
mod keeping;
mod limits;
mod saved_files;
mod translating;

/// Paints the picture in its uniform's colour.
const FLAT: &str = "#version 330 core
uniform vec4 tint = vec4(1.0, 0.5, 0.0, 1.0);
out vec4 color;
void main() {
    color = tint;
}
";

const VERTEX: &str = "#version 330 core
in vec4 position;
void main() {
    gl_Position = position;
}
";

const WATER: &str = "shader_type spatial;
render_mode unshaded;
uniform vec3 tint : source_color = vec3(0.1, 0.4, 0.9);
void fragment() {
\tALBEDO = tint;
}
";

const PROGRAMS: &str = "
float4 place(float4 position : POSITION) : POSITION { return position; }
float4 paint() : COLOR { return float4(0, 1, 0, 1); }
";

/// A script that declares both of `PROGRAMS`, and a material of each name.
fn script(materials: &[&str]) -> String {
    let mut text =
        "vertex_program place cg\n{\nsource programs.cg\nentry_point place\nprofiles arbvp1\n}\n\
        fragment_program paint cg\n{\nsource programs.cg\nentry_point paint\nprofiles arbfp1\n}\n"
            .to_owned();
    for name in materials {
        text += &format!(
            "material \"{name}\"\n{{\ntechnique\n{{\npass\n{{\n\
             vertex_program_ref place\n{{\n}}\nfragment_program_ref paint\n{{\n}}\n}}\n}}\n}}\n"
        );
    }
    text
}
