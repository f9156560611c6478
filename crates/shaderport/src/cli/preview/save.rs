//! Writes tuned values into a scene file, and leaves the rest of it as its author wrote it.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::ErrorKind;
use std::path::Path;

use shaderport::output::{Guard, Overwrite};
use shaderport::{Disk, Files};
use toml_edit::{DocumentMut, Item, TableLike, Value};

type Uniforms = BTreeMap<String, Vec<f64>>;

pub(super) fn save(
    path: &Path,
    uniforms: &Uniforms,
    orbit: Option<[f32; 3]>,
) -> Result<(), Box<dyn Error>> {
    let text = match Disk.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read?,
    };
    let text = with_values(&text, uniforms, orbit)?;
    Ok(Guard::new(Overwrite::Anything, []).write_file(path, text.as_bytes(), |_| true)?)
}

fn with_values(
    text: &str,
    uniforms: &Uniforms,
    orbit: Option<[f32; 3]>,
) -> Result<String, Box<dyn Error>> {
    let mut scene: DocumentMut = text.parse()?;
    for (name, values) in uniforms {
        set(table(&mut scene, "uniforms")?, name, values);
        // An object's own value would hide the top level's.
        let objects = scene.get_mut("objects").and_then(Item::as_array_of_tables_mut);
        for object in objects.into_iter().flat_map(|objects| objects.iter_mut()) {
            let own = object.get_mut("uniforms").and_then(Item::as_table_like_mut);
            if let Some(own) = own.filter(|own| own.contains_key(name)) {
                set(own, name, values);
            }
        }
    }
    if let Some(orbit) = orbit {
        set(table(&mut scene, "camera")?, "orbit", &orbit.map(f64::from));
    }
    Ok(scene.to_string())
}

fn table<'a>(scene: &'a mut DocumentMut, name: &str) -> Result<&'a mut dyn TableLike, String> {
    let item = scene.entry(name).or_insert_with(toml_edit::table);
    item.as_table_like_mut().ok_or_else(|| format!("`{name}` is not a table"))
}

fn set(table: &mut dyn TableLike, name: &str, numbers: &[f64]) {
    let number = |number: &f64| Value::from((number * 1e6).round() / 1e6);
    let mut value = match numbers {
        [only] => number(only),
        _ => numbers.iter().map(number).collect(),
    };
    match table.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(name, value.into()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_other_keys_stay() {
        let before = "time = 2 # late\n\n[uniforms]\n# How bright.\ngain = 1 # plenty\n";
        let uniforms = [("gain".into(), vec![0.25]), ("a.b".into(), vec![1.0, 0.5])].into();
        let after = "time = 2 # late\n\n[uniforms]\n# How bright.\ngain = 0.25 # plenty\n\"a.b\" = [1.0, 0.5]\n";
        assert_eq!(super::with_values(before, &uniforms, None).unwrap(), after);
    }
}
