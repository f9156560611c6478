//! An engine's varying that the fragment stage never uses is only a global of the vertex stage.

use shaderport_ir::{Program, Storage, Usage};

/// `usages` are those of the entry points.
pub(super) fn keep_unused_private(program: &mut Program, usages: &[Usage]) {
    let [_vertex, fragment] = usages else { return };
    for (id, variable) in program.variables.iter_mut() {
        let is_engines =
            matches!(variable.storage, Storage::Varying(_)) && !variable.span.is_users();
        if is_engines && !fragment.uses(id) {
            variable.storage = Storage::Private;
        }
    }
}
