//! Looks for words in a text that has not been parsed, to learn how to parse it.

/// Whether one of `wanted` stands in the text as a whole word, outside comments.
pub(crate) fn mentions(text: &str, wanted: &[&str]) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let has_word = |code: &str, word: &str| {
        code.match_indices(word).any(|(at, _)| {
            !code[..at].ends_with(is_letter) && !code[at + word.len()..].starts_with(is_letter)
        })
    };
    let is_in_code = |word: &str| between_comments(text).any(|code| has_word(code, word));
    wanted.iter().any(|word| text.contains(word) && has_word(text, word) && is_in_code(word))
}

/// Whether an `#if`, `#ifdef` or `#elif` tests the macro.
pub(super) fn tests_macro(text: &str, name: &str) -> bool {
    let is_test = |line: &&str| {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        directive.starts_with("if") || directive.starts_with("elif")
    };
    text.contains(name) && text.lines().filter(is_test).any(|line| mentions(line, &[name]))
}

fn between_comments(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let opens = |&at: &usize| text[at + 1..].starts_with(['/', '*']);
        let Some(start) = text.match_indices('/').map(|(at, _)| at).find(opens) else {
            return Some(text);
        };
        let end = if text[start..].starts_with("//") { "\n" } else { "*/" };
        rest = text[start + 2..].split_once(end).map(|(_, after)| after);
        Some(&text[..start])
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_longer_names_do_not_count() {
        let text = "a/b /* main */ mainImage //* main\n c";
        let found = ["main", "b", "mainImage", "c"].map(|word| super::mentions(text, &[word]));
        assert_eq!(found, [false, true, true, true]);
    }
}
