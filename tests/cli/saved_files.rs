//! Files as people save them give the same result as clean ones.

use std::fs;
use std::path::Path;

use shaderport::draw::{Drawable, SceneEdits};
use shaderport::frame::BackendKind;
use shaderport::{Disk, Files, Input, Options, batch};

use crate::support::{Folder, draw, repository};

type Saving = fn(&str) -> Vec<u8>;

const WAYS: [(&str, Saving); 5] = [
    ("a byte-order mark", |text| format!("\u{FEFF}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("UTF-16", |text| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("big-endian UTF-16", |text| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("no final newline", |text| text.trim_end().into()),
];

/// A copy of an effect, in a folder with a space and an accent.
fn saved(effect: &Path, save: impl Fn(&Path, &str) -> Vec<u8>) -> Folder {
    let folder = Folder::with(&[]);
    for path in Disk.list(effect) {
        let name = format!("mes données/{}", path.strip_prefix(effect).unwrap().display());
        let bytes = fs::read(&path).unwrap();
        folder.write(&name, str::from_utf8(&bytes).map_or(bytes.clone(), |text| save(&path, text)));
    }
    folder
}

fn effects() -> [std::path::PathBuf; 4] {
    let names = ["fire_pool", "lava_lamp", "ogre_fire", "ripple_tiles"];
    names.map(|name| repository("sources").join(name))
}

#[test]
fn every_way_of_saving_gives_the_same_code() {
    let translate = |folder: &Path| {
        let input = Input::named(folder.join(Input::EFFECT_FILE));
        let translation =
            batch::translate(vec![input], &Options::default(), &|| {}).remove(0).translation;
        translation.log.check().unwrap();
        translation.files
    };
    for effect in effects() {
        let clean = translate(&effect);
        for (way, save) in WAYS {
            let copy = saved(&effect, |_, text| save(text));
            assert!(
                translate(&copy.path("mes données")) == clean,
                "{} with {way}",
                effect.display()
            );
        }
    }
}

#[test]
fn latin_1_comments_give_the_same_picture() {
    let picture = |folder: &Path| {
        let path = folder.join(Input::EFFECT_FILE);
        let drawable = Drawable::of_file(path, &Options::default(), &SceneEdits::default());
        draw(&drawable.unwrap(), BackendKind::GlEssl)
    };
    for effect in effects() {
        let copy = saved(&effect, |path, text| {
            let mark = if path.ends_with(Input::EFFECT_FILE) { "#" } else { "//" };
            [mark.as_bytes(), b" caf\xE9 \xA9\n", text.as_bytes()].concat()
        });
        assert!(picture(&copy.path("mes données")) == picture(&effect), "{}", effect.display());
    }
}
