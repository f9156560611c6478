//! The syntax of OGRE's scripts: objects in braces, which hold properties of one line each.

use rustc_hash::FxHashMap;
use shaderport_source::{Diagnostic, FileId, Name, Span};

/// How deep objects may nest. A material's texture unit lies at 4.
const MAX_NESTING: usize = 32;
const MAX_WORDS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Without quotes.
    pub text: Name,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct Property {
    pub name: Word,
    pub values: Vec<Word>,
}

/// `abstract pass Name values : Base { .. }`. A whole script is one too, with an empty class.
#[derive(Clone, Debug)]
pub(super) struct Object {
    pub class: Word,
    pub name: Option<Word>,
    pub values: Vec<Word>,
    pub bases: Vec<Word>,
    pub is_abstract: bool,
    /// What `set $name value` gave, by name with its `$`.
    pub variables: FxHashMap<Name, Vec<Word>>,
    pub properties: Vec<Property>,
    pub children: Vec<Object>,
}

impl Object {
    fn new(class: Word) -> Self {
        Self {
            class,
            name: None,
            values: Vec::new(),
            bases: Vec::new(),
            is_abstract: false,
            variables: FxHashMap::default(),
            properties: Vec::new(),
            children: Vec::new(),
        }
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_ref().map_or("", |name| &name.text)
    }

    pub(super) fn span(&self) -> Span {
        self.name.as_ref().unwrap_or(&self.class).span
    }

    pub(super) fn children_of<'a>(
        &'a self,
        class: &'a str,
    ) -> impl DoubleEndedIterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.class.text == class)
    }

    /// The last of that name, which is the one that counts.
    pub(super) fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().rfind(|property| property.name.text == name)
    }

    /// The first word of a property.
    pub(super) fn value(&self, name: &str) -> Option<&Word> {
        self.property(name)?.values.first()
    }
}

impl Property {
    /// Empty if there is none.
    pub(super) fn word(&self, index: usize) -> &str {
        self.values.get(index).map_or("", |word| &word.text)
    }

    pub(super) fn number(&self, index: usize) -> Option<f32> {
        // OGRE reads as much as makes a number, and scripts rely on it for `1.0f` and `0.5,`.
        let word = self.word(index).trim_end_matches(['f', 'F', ',', ';']);
        word.parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// The numbers from `first` on, up to the first word that is none.
    pub(super) fn numbers(&self, first: usize) -> Vec<f32> {
        (first..).map_while(|index| self.number(index)).collect()
    }

    pub(super) fn flag(&self, index: usize) -> Option<bool> {
        match self.word(index) {
            "on" | "true" | "yes" => Some(true),
            "off" | "false" | "no" => Some(false),
            _ => None,
        }
    }

    pub(super) fn span(&self) -> Span {
        self.values.last().map_or(self.name.span, |last| self.name.span.to(last.span))
    }
}

enum Token {
    Word(Word),
    Colon(Span),
    Open(Span),
    Close(Span),
    LineEnd,
}

struct Lexer<'a> {
    text: &'a str,
    file: FileId,
    position: usize,
}

impl Lexer<'_> {
    fn next(&mut self) -> Result<Option<Token>, Diagnostic> {
        loop {
            let (start, rest) = (self.position, &self.text[self.position..]);
            let span = |length| Span::new(self.file, start..start + length);
            let unclosed =
                |what| Diagnostic::error(span(1), format!("this {what} is never closed"));
            let line_length = || rest.find(['\n', '\r']).unwrap_or(rest.len());
            let (length, token) = match rest.as_bytes() {
                [] => return Ok(None),
                [b'\n' | b'\r', ..] => (1, Some(Token::LineEnd)),
                [0..=b' ', ..] => (1, None),
                [b'/', b'/', ..] => (line_length(), None),
                [b'/', b'*', ..] => {
                    (rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4, None)
                }
                [b'{', ..] => (1, Some(Token::Open(span(1)))),
                [b'}', ..] => (1, Some(Token::Close(span(1)))),
                [b':', ..] => (1, Some(Token::Colon(span(1)))),
                [b'"', ..] => {
                    let inner = rest[1..].find('"').ok_or_else(|| unclosed("string"))?;
                    (
                        inner + 2,
                        Some(Token::Word(Word {
                            text: rest[1..=inner].into(),
                            span: span(inner + 2),
                        })),
                    )
                }
                bytes => {
                    let ends = |at: &usize| {
                        matches!(
                            bytes[*at..],
                            [0..=b' ' | b'{' | b'}' | b':', ..] | [b'/', b'/', ..]
                        )
                    };
                    let length = (1..bytes.len()).find(ends).unwrap_or(bytes.len());
                    (
                        length,
                        Some(Token::Word(Word { text: rest[..length].into(), span: span(length) })),
                    )
                }
            };
            self.position += length;
            if token.is_some() {
                return Ok(token);
            }
        }
    }
}

/// The words of one line, and how many came before its first colon.
#[derive(Default)]
struct Line {
    words: Vec<Word>,
    colon: Option<usize>,
    has_ended: bool,
}

pub(super) fn parse(text: &str, file: FileId) -> Result<Object, Diagnostic> {
    let mut lexer = Lexer { text, file, position: 0 };
    let mut current = Object::new(Word { text: Name::default(), span: Span::new(file, 0..0) });
    let mut outer = Vec::new();
    let (mut line, mut words) = (Line::default(), 0);
    while let Some(token) = lexer.next()? {
        match token {
            Token::LineEnd => line.has_ended = true,
            Token::Word(word) => {
                // A line is a property only once it is known that no `{` follows.
                if line.has_ended {
                    add_line(&mut current, std::mem::take(&mut line));
                }
                words += 1;
                if words > MAX_WORDS {
                    return Err(Diagnostic::error(
                        word.span,
                        format!("the script is over the limit of {MAX_WORDS} words"),
                    ));
                }
                line.words.push(word);
            }
            Token::Colon(span) if line.words.is_empty() => {
                return Err(Diagnostic::error(span, "expected a name before `:`"));
            }
            Token::Colon(_) => {
                (line.colon, line.has_ended) = (line.colon.or(Some(line.words.len())), false)
            }
            Token::Open(span) if outer.len() >= MAX_NESTING => {
                return Err(Diagnostic::error(
                    span,
                    format!("nesting is over the limit of {MAX_NESTING} levels"),
                ));
            }
            Token::Open(span) => {
                let object = open_object(std::mem::take(&mut line), span);
                outer.push(std::mem::replace(&mut current, object));
            }
            Token::Close(span) => {
                add_line(&mut current, std::mem::take(&mut line));
                let parent = outer
                    .pop()
                    .ok_or_else(|| Diagnostic::error(span, "this `}` closes nothing"))?;
                let finished = std::mem::replace(&mut current, parent);
                current.children.push(finished);
            }
        }
    }
    add_line(&mut current, line);
    if outer.is_empty() {
        Ok(current)
    } else {
        Err(Diagnostic::error(current.span(), "this block has no closing `}`"))
    }
}

fn open_object(mut line: Line, brace: Span) -> Object {
    let bases = line.words.split_off(line.colon.unwrap_or(line.words.len()));
    let mut words = line.words.into_iter().peekable();
    let is_abstract = words.next_if(|word| word.text == "abstract").is_some();
    let class = words.next().unwrap_or(Word { text: Name::default(), span: brace });
    Object { name: words.next(), values: words.collect(), bases, is_abstract, ..Object::new(class) }
}

fn add_line(object: &mut Object, line: Line) {
    let mut words = line.words.into_iter();
    let Some(name) = words.next() else { return };
    if name.text != "set" {
        object.properties.push(Property { name, values: words.collect() });
    } else if let Some(variable) = words.next() {
        // A quoted value stands for as many words as it holds.
        let split = |word: Word| -> Vec<Word> {
            word.text
                .split_whitespace()
                .map(|text| Word { text: text.into(), span: word.span })
                .collect()
        };
        object.variables.insert(variable.text, words.flat_map(split).collect());
    }
}

#[cfg(test)]
mod tests {
    use shaderport_source::FileId;

    use super::parse;

    #[test]
    fn braces_may_share_a_line_or_follow_it() {
        let text = "abstract pass \"A b\" : Base\r\n// why\r\n{ ambient 1 0.5f 0 // red\r\n}material M{technique{}}";
        let script = parse(text, FileId::NONE).unwrap();
        let [pass, material] = &script.children[..] else { panic!("{script:?}") };
        assert!(pass.is_abstract);
        assert_eq!((pass.name(), pass.bases[0].text.as_str()), ("A b", "Base"));
        assert_eq!(pass.property("ambient").unwrap().numbers(0), [1.0, 0.5, 0.0]);
        assert_eq!(material.children_of("technique").count(), 1);
    }

    #[test]
    fn unbalanced_text_is_refused() {
        for text in ["material A {", "}", "a \"b", "/* a", &"a {".repeat(100)] {
            assert!(parse(text, FileId::NONE).is_err(), "{text}");
        }
    }
}
