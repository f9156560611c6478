//! A source's names as Rust identifiers and as text.

use rustc_hash::{FxHashMap, FxHashSet};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// What a pass's module itself defines or relies on.
const ITEMS: &[&str] = &[
    "Self",
    "Default",
    "Option",
    "Some",
    "None",
    "Copy",
    "Clone",
    "Debug",
    "Vertex",
    "SOURCE",
    "BLEND",
    "PRIMITIVE",
    "STENCIL_REFERENCE",
    "WORKGROUP_SIZE",
];

/// The identifiers of one scope. Each is ASCII, no keyword, and different from the others.
#[derive(Default)]
pub(super) struct Names {
    taken: FxHashSet<String>,
    /// The last number put after each name.
    numbers: FxHashMap<String, usize>,
}

impl Names {
    pub(super) fn taken(names: &[&str]) -> Self {
        Self { taken: names.iter().map(|&name| name.to_owned()).collect(), ..Self::default() }
    }

    pub(super) fn of_items() -> Self {
        Self::taken(ITEMS)
    }

    pub(super) fn field(&mut self, name: &str) -> String {
        let mut name = words(name).join("_");
        if KEYWORDS.split(' ').any(|keyword| keyword == name) {
            name.push('_');
        }
        self.claim(name, "_")
    }

    pub(super) fn constant(&mut self, name: &str) -> String {
        self.claim(words(name).join("_").to_ascii_uppercase(), "_")
    }

    pub(super) fn type_name(&mut self, name: &str) -> String {
        let capital = |word: &String| word[..1].to_ascii_uppercase() + &word[1..];
        self.claim(words(name).iter().map(capital).collect(), "")
    }

    fn claim(&mut self, base: String, separator: &str) -> String {
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(base.clone()).or_insert(1);
            *number += 1;
            name = format!("{}{separator}{number}", base.trim_end_matches('_'));
        }
        name
    }
}

/// The lower-case words of a name. There is at least one, and the first starts with a letter.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            let hump = c.is_ascii_uppercase() && previous.is_ascii_lowercase();
            match words.last_mut().filter(|_| previous.is_ascii_alphanumeric() && !hump) {
                Some(word) => word.push(c.to_ascii_lowercase()),
                None => words.push(c.to_ascii_lowercase().into()),
            }
        }
        previous = c;
    }
    if !words.first().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_alphabetic())) {
        words.insert(0, "n".into());
    }
    words
}

/// A user's text in a comment: on one line, in backticks that it cannot close.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('`', "'").escape_debug())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_distinct_identifiers() {
        let mut names = Names::of_items();
        let fields = ["worldViewProj", "WORLD_VIEW_PROJ", "type", "type_", "2d", "é", "a\"; b"];
        let expected =
            ["world_view_proj", "world_view_proj_2", "type_", "type_2", "n_2d", "n", "a_b"];
        assert_eq!(fields.map(|name| names.field(name)), expected);
        assert_eq!(
            ["default", "my_block"].map(|name| names.type_name(name)),
            ["Default2", "MyBlock"]
        );
    }

    #[test]
    fn quoted_text_stays_on_its_line() {
        assert_eq!(quoted("a`\nfn x() {}\u{202e}"), r"`a\'\nfn x() {}\u{202e}`");
    }
}
