//! Looks for words in a text that has not been parsed, to learn how to parse it.

/// Whether one of `wanted` stands in the text as a whole word, outside comments.
pub(crate) fn mentions(text: &str, wanted: &[&str]) -> bool {
    wanted.iter().any(|word| text.contains(word)) && words(text).any(|word| wanted.contains(&word))
}

/// Whether an `#if`, `#ifdef` or `#elif` tests the macro.
pub(super) fn tests_macro(text: &str, name: &str) -> bool {
    let is_test = |line: &&str| {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        directive.starts_with("if") || directive.starts_with("elif")
    };
    text.contains(name) && text.lines().filter(is_test).any(|line| mentions(line, &[name]))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.find(|letter| is_letter(letter) || letter == '/')?..];
            rest = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.split_once('\n')?.1,
                [b'/', b'*', ..] => rest[2..].split_once("*/")?.1,
                [b'/', ..] => &rest[1..],
                _ => break,
            };
        }
        let word;
        (word, rest) = rest.split_at(rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len()));
        Some(word)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn comments_and_longer_names_do_not_count() {
        let text = "a/b /* main */ mainImage // main\n c";
        assert_eq!(super::words(text).collect::<Vec<_>>(), ["a", "b", "mainImage", "c"]);
    }
}
