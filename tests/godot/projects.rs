//! Scenes, materials and whole projects.

use shaderport_ir::manifest::{Manifest, Pass};
use shaderport_ir::{Filter, Wrap};

use super::interface::uniform;
use crate::support::Folder;

const SETTINGS: &str = r#"; Engine configuration file.
config_version=5

[input]

jump={
"deadzone": 0.5,
"events": [Object(InputEventKey,"resource_name":"","keycode":32,"script":null)
]
}

[shader_globals]

wind={
"type": "vec2",
"value": Vector2(3, -0.5)
}
"#;

const GRASS: &str = r#"shader_type spatial;
#include "res://lib/sway.gdshaderinc"
uniform sampler2D blade;
uniform float height = 1.0;
void vertex() { VERTEX.xz += sway(VERTEX.y * height); }
"#;

const SWAY: &str = "global uniform vec2 wind;\nvec2 sway(float y) { return wind * y; }";

const FIELD: &str = r#"[gd_scene load_steps=5 format=3 uid="uid://abc"]

[ext_resource type="Shader" path="res://shaders/grass.gdshader" id="1_a"]
[ext_resource type="Texture2D" uid="uid://def" path="res://art/blade é.png" id="2_b"]

[sub_resource type="ShaderMaterial" id="ShaderMaterial_x"]
shader = ExtResource("1_a")
shader_parameter/height = 2.5
shader_parameter/blade = ExtResource("2_b")

[sub_resource type="Shader" id="Shader_y"]
code = "shader_type canvas_item;
uniform int mode : hint_enum(\"a\", \"b\");
"

[sub_resource type="ShaderMaterial" id="ShaderMaterial_z"]
resource_name = "sign"
shader = SubResource("Shader_y")
shader_parameter/mode = 1

[node name="Lawn" type="MeshInstance3D" groups=["plants"]]
material_override = SubResource("ShaderMaterial_x")
metadata/paths = Array[NodePath]([^"a", NodePath("../b")])
"#;

fn project() -> Folder {
    Folder::with(&[
        ("game/project.godot", SETTINGS),
        ("game/shaders/grass.gdshader", GRASS),
        ("game/lib/sway.gdshaderinc", SWAY),
        ("game/scenes/field.tscn", FIELD),
        ("game/scenes/empty.tscn", "[gd_scene format=3]\n\n[node name=\"A\" type=\"Node\"]\n"),
    ])
}

fn main_pass(folder: &Folder, name: &str) -> Pass {
    serde_json::from_str::<Manifest>(&folder.read(name)).unwrap().passes.pop().unwrap()
}

#[test]
fn a_scene_gives_each_material_with_its_values() {
    let folder = project();
    folder.run("translate game/scenes/field.tscn --to json -o out").expect(0, "");
    assert_eq!(folder.list("out"), ["field-Lawn.json", "field-sign.json"]);
    let lawn = main_pass(&folder, "out/field-Lawn.json");
    assert_eq!(uniform(&lawn, "height").1.default, [2.5]);
    assert_eq!(uniform(&lawn, "wind").1.default, [3.0, -0.5]);
    assert_eq!(lawn.textures[0].feed.file, Some("../art/blade é.png".into()));
    assert_eq!(uniform(&main_pass(&folder, "out/field-sign.json"), "mode").1.default, [1.0]);

    folder.run("translate game/scenes/field.tscn --material sign --to json -o one").expect(0, "");
    assert_eq!(folder.list("one").len(), 1);
    folder.run("check game/scenes/field.tscn --material lawn").expect(1, "`Lawn`, `sign`");
}

#[test]
fn one_bad_shader_does_not_stop_a_project() {
    let folder = project();
    let broken = FIELD
        .replace("hint_enum(\\\"a\\\", \\\"b\\\");", "hint_range(0, 1);\nvoid f() { nope(); }");
    folder.write("game/scenes/field.tscn", broken.replace('\n', "\r\n"));
    folder.run("translate game --to wgsl -o out").expect(1, "field.tscn:14:12").expect(1, "of 2");
    let written = folder.list("out");
    let has = |name: &str| written.iter().any(|path| path.ends_with(name));
    assert!(has("grass.wgsl") && has("field-Lawn.wgsl") && written.len() == 2, "{written:?}");
}

#[test]
fn a_resource_cannot_name_a_file_outside_its_project() {
    let folder = project();
    folder.write("secret.gdshader", "shader_type spatial;");
    for (inside, outside) in
        [("shaders/grass.gdshader", "../secret.gdshader"), ("art/blade", "../../x")]
    {
        folder.write("game/scenes/field.tscn", FIELD.replace(inside, outside));
        folder.run("check game/scenes/field.tscn").expect(1, "lies outside");
    }
}

#[test]
fn godot_3_samples_a_picture_as_its_import_settings_say() {
    let material = r#"[gd_resource type="ShaderMaterial" load_steps=3 format=2]

[ext_resource path="res://a.shader" type="Shader" id=1]
[ext_resource path="res://tile.png" type="Texture" id=2]

[resource]
shader = ExtResource( 1 )
shader_param/tile = ExtResource( 2 )
"#;
    let folder = Folder::with(&[
        ("m.tres", material),
        ("a.shader", "shader_type canvas_item; uniform sampler2D tile : hint_albedo;"),
        (
            "tile.png.import",
            "[params]\n\nflags/repeat=2\nflags/filter=false\nflags/mipmaps=false\n\
             process/premult_alpha=true\nprocess/invert_color=false\n",
        ),
    ]);
    folder.run("translate m.tres --to json -o out").expect(0, "with `process/premult_alpha`");
    let pass = main_pass(&folder, "out/m.json");
    let sampler = pass.textures.iter().find(|texture| texture.name == "tile").unwrap().feed.sampler;
    assert_eq!((sampler.mag, sampler.mip, sampler.wrap[0]), (Filter::Nearest, None, Wrap::Mirror));
}

#[test]
fn a_damaged_resource_is_refused_where_it_breaks() {
    let head = "[gd_resource type=\"Shader\" format=3]\n[resource]\n";
    let huge = FIELD
        .replace("ExtResource(\"2_b\")", "SubResource(\"n\")")
        .replace("[node", "[sub_resource type=\"CurveTexture\" id=\"n\"]\nwidth = 1e9\n[node");
    let cases = [
        (format!("{head}code = \"shader_type"), "never ends"),
        (format!("{head}code = {}", "[".repeat(100_000)), "nested at most"),
        (format!("{head}code = Vector2(1 2)"), "a.tres:3:18"),
        (FIELD.replace("ExtResource(\"1_a\")", "ExtResource(\"9\")"), "names no resource"),
        (huge, "sides from 1 to"),
    ];
    let folder = project();
    for (text, message) in cases {
        folder.write("game/a.tres", text);
        folder.run("check game/a.tres").expect(1, message);
    }
}

#[test]
fn a_next_pass_is_named_as_not_honoured() {
    let material = r#"[gd_resource type="ShaderMaterial" format=3]
[sub_resource type="Shader" id="a"]
code = "shader_type spatial;"
[sub_resource type="StandardMaterial3D" id="b"]
[resource]
shader = SubResource("a")
next_pass = SubResource("b")
"#;
    let folder = Folder::with(&[("m.tres", material)]);
    folder.run("translate m.tres -o out").expect(0, "m.tres:7:13");
    assert!(folder.read("out/m.json").contains(r#""name": "next_pass""#));
}

#[test]
fn a_ported_shader_is_godot_4s_even_in_a_material_that_godot_3_saved() {
    let material = r#"[gd_resource type="ShaderMaterial" format=2]
[ext_resource path="res://a.gdshader" type="Shader" id=1]
[resource]
shader = ExtResource( 1 )
shader_param/gain = 2.0
"#;
    let shader = "shader_type spatial; uniform vec3 tint : source_color; uniform float gain;";
    let folder =
        Folder::with(&[("project.godot", SETTINGS), ("m.tres", material), ("a.gdshader", shader)]);
    folder.run("translate m.tres -o out").expect(0, "");
    assert_eq!(uniform(&main_pass(&folder, "out/m.json"), "gain").1.default, [2.0]);
}
