//! The printer's cases that check themselves, and draw green if all is well.

use shaderport::draw::{Drawable, SceneEdits};
use shaderport::frame::BackendKind;
use shaderport::{Disk, Files, Options, batch};

use crate::support::{draw, repository};

#[test]
fn self_checking_cases_draw_green_from_the_original_and_from_every_translation() {
    let cases = Disk.list(&repository("crates/emit/tests/cases/green"));
    assert!(!cases.is_empty());
    let faults = batch::map(cases, |path| {
        let mut drawable =
            Drawable::of_file(&path, &Options::default(), &SceneEdits::default()).unwrap();
        drawable.scene.size = [8, 8];
        let is_green = |&backend: &BackendKind| {
            draw(&drawable, backend).pixels().all(|it| it.0 == [0, 255, 0, 255])
        };
        let failed = BackendKind::ALL.into_iter().filter(|backend| !is_green(backend));
        failed.map(|backend| format!("{} on {backend}", path.display())).collect::<Vec<_>>()
    });
    assert_eq!(faults.concat(), [""; 0]);
}
