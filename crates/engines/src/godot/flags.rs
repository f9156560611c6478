//! The link-time constants by which a template fits itself to a shader.
//!
//! A template names them freely: `GODOT_4`; `MODE_` and a render mode; `HAS_` and an entry point;
//! `PASS_` and a pass; `USES_`, `WRITES_` or `FRAGMENT_USES_` and a built-in; `NEEDS_` and one of the
//! words in [`needs`].

use std::sync::OnceLock;

use super::facts::Facts;
use super::kind::{Kind, Version};
use super::modes::Header;
use super::state::{self, Purpose};

const PREFIXES: [&str; 8] =
    ["GODOT", "MODE", "HAS", "PASS", "USES", "WRITES", "FRAGMENT_USES", "NEEDS"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flag {
    pub name: &'static str,
    prefix: &'static str,
    subject: &'static str,
}

/// The flags that the template of `kind` names.
pub(super) fn of(kind: Kind) -> &'static [Flag] {
    static FOUND: [OnceLock<Vec<Flag>>; 5] = [const { OnceLock::new() }; 5];
    FOUND[kind as usize].get_or_init(|| {
        let (_, text) = kind.template();
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let capitals = words.filter(|word| word.starts_with(|c: char| c.is_ascii_uppercase()));
        let mut flags: Vec<_> = capitals.filter_map(Flag::parse).collect();
        flags.sort_unstable();
        flags.dedup();
        flags
    })
}

impl Flag {
    fn parse(name: &'static str) -> Option<Self> {
        PREFIXES.into_iter().find_map(|prefix| {
            Some(Self { name, prefix, subject: name.strip_prefix(prefix)?.strip_prefix('_')? })
        })
    }

    /// `None` if the flag depends on facts and they are not known yet, or the other way round.
    pub(super) fn value(
        self,
        header: &Header,
        facts: Option<&Facts>,
        purpose: Purpose,
    ) -> Option<bool> {
        Some(match (self.prefix, facts) {
            ("GODOT", None) => header.version == Version::Godot4,
            ("MODE", None) => header.has(self.subject),
            ("PASS", None) => purpose.name() == self.subject,
            ("HAS", Some(facts)) => facts.defines(self.subject),
            ("USES", Some(facts)) => facts.uses(self.subject),
            ("WRITES", Some(facts)) => facts.writes(self.subject),
            ("FRAGMENT_USES", Some(facts)) => facts.uses_in_fragment(self.subject),
            ("NEEDS", Some(facts)) => needs(self.subject, header, facts, purpose),
            _ => return None,
        })
    }
}

/// Whether the fragment stage needs something that the template can provide.
fn needs(what: &str, header: &Header, facts: &Facts, purpose: Purpose) -> bool {
    let is_lit = !header.has("unshaded") && purpose == Purpose::Main;
    let uses_any = |names: &[&str]| names.iter().any(|name| facts.uses_in_fragment(name));
    match (what, header.kind) {
        ("lights", _) => is_lit,
        ("alpha", _) => facts.uses("ALPHA") && state::is_transparent(header, facts),
        ("normal", Kind::Canvas) => is_lit && uses_any(&["NORMAL", "NORMAL_MAP"]),
        ("normal", _) => is_lit || uses_any(&["NORMAL"]),
        ("tangents", _) => {
            uses_any(&["TANGENT", "BINORMAL"])
                || (is_lit && uses_any(&["NORMAL_MAP", "ANISOTROPY", "ANISOTROPY_FLOW"]))
        }
        ("color", _) => !facts.overwrites_color,
        ("texture", _) => header.version == Version::Godot4 || !uses_any(&["COLOR"]),
        _ => unreachable!("a template needs `{what}`, which is unknown"),
    }
}
