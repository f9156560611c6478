//! Comments and blank lines, carried from the source to the printed code.

/// A comment as written, with its `//` or `/* */`. Lines end in `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    pub text: Box<str>,
    pub blank_line_before: bool,
}

/// What stands beside one statement or declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comments above it, then any from inside it.
    pub before: Vec<Comment>,
    /// Whether a blank line lies directly above the code, below any comments.
    pub blank_line_before: bool,
    /// The comment that ends its line.
    pub after: Option<Box<str>>,
}

impl Notes {
    /// One `//` line above the code.
    pub fn line(text: &str) -> Self {
        let comment = Comment { text: format!("// {text}").into(), blank_line_before: false };
        Self { before: vec![comment], ..Self::default() }
    }
}
