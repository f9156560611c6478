//! Godot's text format, of `.tscn`, `.tres`, `.import` and `project.godot` files.

use rustc_hash::FxHashMap;
use shaderport_source::{Diagnostic, FileId, Span};

const MAX_DEPTH: usize = 64;

/// `[kind key=value ...]` and the `key = value` lines under it.
#[derive(Clone, Debug)]
pub(in crate::godot) struct Section {
    pub kind: String,
    pub span: Span,
    pub attributes: Fields,
    pub properties: Fields,
}

pub(in crate::godot) type Fields = FxHashMap<String, Value>;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::godot) struct Value {
    pub data: Data,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::godot) enum Data {
    Null,
    /// Booleans too.
    Number(f64),
    Text(String),
    /// An array, or a dictionary's keys and values in turn.
    List(Vec<Value>),
    /// `Color(1, 0, 0, 1)`, `SubResource("a")` and the like.
    Call(String, Vec<Value>),
}

impl Value {
    pub(in crate::godot) fn number(&self) -> Option<f64> {
        if let Data::Number(number) = self.data { Some(number) } else { None }
    }

    pub(in crate::godot) fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The elements of an array or the arguments of a call.
    pub(in crate::godot) fn parts(&self) -> &[Self] {
        match &self.data {
            Data::List(parts) | Data::Call(_, parts) => parts,
            _ => &[],
        }
    }

    /// The value under a key, if this is a dictionary.
    pub(in crate::godot) fn entry(&self, key: &str) -> Option<&Self> {
        let (pairs, _) = self.parts().as_chunks();
        pairs.iter().find(|[name, _]| name.text() == Some(key)).map(|[_, value]| value)
    }

    /// Godot 4 names resources by strings, Godot 3 by numbers.
    pub(in crate::godot) fn id(&self) -> Option<String> {
        self.text().map(str::to_owned).or_else(|| Some(self.number()?.to_string()))
    }
}

impl Section {
    pub(in crate::godot) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name)?.text()
    }

    pub(in crate::godot) fn number(&self, property: &str) -> Option<f64> {
        self.properties.get(property)?.number()
    }
}

/// The first section holds what comes before any heading, and has no kind.
pub(in crate::godot) fn parse(text: &str, file: FileId) -> Result<Vec<Section>, Diagnostic> {
    let mut reader = Reader { text, file, at: 0 };
    let mut sections = Vec::new();
    let mut section = reader.section(String::new(), 0);
    while let Some(next) = reader.peek() {
        if next == b'[' {
            sections.push(std::mem::replace(&mut section, reader.heading()?));
        } else {
            let (key, value) = reader.field()?;
            section.properties.insert(key, value);
        }
    }
    sections.push(section);
    Ok(sections)
}

struct Reader<'a> {
    text: &'a str,
    file: FileId,
    at: usize,
}

impl<'a> Reader<'a> {
    fn section(&self, kind: String, start: usize) -> Section {
        let span = Span::new(self.file, start..self.at);
        Section { kind, span, attributes: Fields::default(), properties: Fields::default() }
    }

    fn heading(&mut self) -> Result<Section, Diagnostic> {
        let start = self.at;
        self.at += 1;
        let kind = self.take_while(|byte| byte != b']' && !byte.is_ascii_whitespace());
        let mut section = self.section(kind.to_owned(), start);
        while !self.eat(b']') {
            let (key, value) = self.field()?;
            section.attributes.insert(key, value);
        }
        Ok(section)
    }

    fn field(&mut self) -> Result<(String, Value), Diagnostic> {
        let key = match self.peek() {
            Some(b'"') => self.string()?,
            _ => self.take_while(|byte| !b"=\n".contains(&byte)).trim_end().to_owned(),
        };
        if !self.eat(b'=') {
            return Err(self.expected("`=`"));
        }
        Ok((key, self.value(0)?))
    }

    fn value(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(self.expected(&format!("values nested at most {MAX_DEPTH} deep")));
        }
        // A string that is a name or a path has one of these in front.
        _ = self.eat(b'&') || self.eat(b'^') || self.eat(b'@');
        let (next, start) = (self.peek(), self.at);
        let data = match next {
            Some(b'"') => Data::Text(self.string()?),
            Some(b'[') => Data::List(self.list(b']', depth)?),
            Some(b'{') => Data::List(self.list(b'}', depth)?),
            _ => self.word(depth)?,
        };
        Ok(Value { data, span: Span::new(self.file, start..self.at) })
    }

    fn word(&mut self, depth: usize) -> Result<Data, Diagnostic> {
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte));
        if matches!(word, "Array" | "Dictionary") && self.peek() == Some(b'[') {
            self.list(b']', depth)?;
        }
        Ok(match word {
            "" => return Err(self.expected("a value")),
            "null" | "nil" => Data::Null,
            "true" | "false" => Data::Number((word == "true").into()),
            "inf_neg" => Data::Number(f64::NEG_INFINITY),
            _ if self.peek() == Some(b'(') => Data::Call(word.to_owned(), self.list(b')', depth)?),
            _ => word.parse().map_or_else(|_| Data::Text(word.to_owned()), Data::Number),
        })
    }

    /// From an opening bracket to `close`.
    fn list(&mut self, close: u8, depth: usize) -> Result<Vec<Value>, Diagnostic> {
        self.at += 1;
        let mut parts = Vec::new();
        while !self.eat(close) {
            parts.push(self.value(depth + 1)?);
            if !self.eat(b',') && !self.eat(b':') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(parts)
    }

    fn string(&mut self) -> Result<String, Diagnostic> {
        let start = self.at;
        let mut letters = self.text[start + 1..].chars();
        let mut string = String::new();
        loop {
            string.push(match letters.next() {
                Some('"') => break,
                Some('\\') => escaped(&mut letters),
                Some(letter) => letter,
                None => {
                    let span = Span::new(self.file, start..start + 1);
                    return Err(Diagnostic::error(span, "this string never ends"));
                }
            });
        }
        self.at = self.text.len() - letters.as_str().len();
        Ok(string)
    }

    /// The next byte that is not space or part of a comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            match self.text.as_bytes().get(self.at) {
                Some(b';') => self.take_while(|byte| byte != b'\n'),
                next => return next.copied(),
            };
        }
    }

    fn eat(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += usize::from(found);
        found
    }

    /// `keep` must treat all bytes outside ASCII alike.
    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(|byte| !keep(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(Span::new(self.file, self.at..self.at), format!("expected {what}"))
    }
}

/// What follows a backslash.
fn escaped(letters: &mut std::str::Chars) -> char {
    let code = |letters: &mut std::str::Chars, digits| {
        let digits: String = letters.take(digits).collect();
        u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
    };
    let letter = match letters.next() {
        Some('n') => Some('\n'),
        Some('t') => Some('\t'),
        Some('r') => Some('\r'),
        Some('u') => code(letters, 4),
        Some('U') => code(letters, 6),
        other => other,
    };
    letter.unwrap_or(char::REPLACEMENT_CHARACTER)
}
