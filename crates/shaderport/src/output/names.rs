//! File names from the names of shaders and materials, which may hold anything.

use std::collections::HashSet;

use crate::Effect;

/// Leaves room for a pass's name and an ending within the usual 255.
const MAX_BYTES: usize = 150;

/// One visible file name, valid on every system, as close to `name` as can be.
pub fn safe_name(name: &str) -> String {
    let unsafe_character = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = name[..name.floor_char_boundary(MAX_BYTES)].replace(unsafe_character, "_");
    let name = name.trim_matches(['.', ' ']);
    if name.is_empty() || is_windows_device(name) { format!("_{name}") } else { name.to_owned() }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// The stems that one input's effects have taken, in lower case, as some file systems see them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stems(HashSet<String>);

impl Stems {
    /// A stem under which none of the effect's files has the name of an earlier one.
    pub(crate) fn claim(&mut self, effect: &Effect) -> String {
        let passes: Vec<_> = effect.passes.iter().map(|pass| pass.name.as_str()).collect();
        self.claim_name(&effect.name, &passes)
    }

    #[cfg(feature = "pipeline")]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn claim_name(&mut self, name: &str, passes: &[&str]) -> String {
        let mut base = safe_name(name);
        // These would be taken for part of an ending.
        if [".es", ".gl"].iter().any(|ending| base.to_ascii_lowercase().ends_with(ending)) {
            base.replace_range(base.len() - 3..base.len() - 2, "_");
        }
        let (mut stem, mut number) = (base.clone(), self.0.len());
        loop {
            let named = passes.iter().filter(|pass| !pass.is_empty());
            let stems = named.map(|pass| format!("{stem}.{pass}")).chain([stem.clone()]);
            let stems: Vec<_> = stems.map(|stem| stem.to_lowercase()).collect();
            if !stems.iter().any(|stem| self.0.contains(stem)) {
                self.0.extend(stems);
                return stem;
            }
            number += 1;
            stem = format!("{base}_{number}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder_or_hide() {
        assert_eq!(safe_name("../../etc/passwd"), "_.._etc_passwd");
        assert_eq!(safe_name("C:\\x\n"), "C__x_");
        assert_eq!(safe_name(".."), "_");
        assert_eq!(safe_name("NUL.x"), "_NUL.x");
        assert_eq!(safe_name("eau salée.v2"), "eau salée.v2");
        assert_eq!(safe_name(&"é".repeat(999)).len(), MAX_BYTES);
    }

    #[test]
    fn names_that_fold_together_get_stems_of_their_own() {
        let mut stems = Stems::default();
        assert_eq!(stems.claim_name("Rock/Wet", &["", "shadow"]), "Rock_Wet");
        assert_eq!(stems.claim_name("rock:wet", &[""]), "rock_wet_3");
        assert_eq!(stems.claim_name("Rock_Wet.shadow", &[""]), "Rock_Wet.shadow_4");
        assert_eq!(stems.claim_name("Rock_Wet.es", &[""]), "Rock_Wet_es");
    }
}
