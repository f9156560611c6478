//! Tokens, and the table that holds their texts.

use logos::Logos;
use rustc_hash::FxHashMap;
use shaderport_source::{Name, Span};

use crate::Language;
use crate::words::{self, Word};

macro_rules! kinds {
    ($($name:ident $text:tt)*) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        #[logos(skip r"[ \t\x0B\x0C]+")]
        pub(crate) enum Kind {
            #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
            Name,
            #[regex(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-][0-9]+)?[A-Za-z0-9_]*")]
            Number,
            #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
            String,
            #[regex(r"\r\n|\r|\n")]
            Newline,
            #[regex(r"\\[ \t]*(\r\n|\r|\n)")]
            Continuation,
            #[token("//")]
            #[token("/*")]
            Comment,
            /// A word that can never be a name.
            Keyword,
            /// A use of a macro that stands for a number. The symbol is its index.
            Define,
            /// Text that is no token. It is an error only if it reaches the parser.
            Junk,
            /// Marks where the expansion of the macro named by the symbol ends.
            MacroEnd,
            End,
            $(#[token($text)] $name,)*
        }

        impl Kind {
            /// The text of punctuation; empty for other kinds.
            pub(crate) fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                    _ => "",
                }
            }
        }
    };
}

kinds! {
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Dot "." Ellipsis "..." Comma "," Colon ":" Semicolon ";" Question "?" Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--"
    Not "!" Tilde "~" Amp "&" Bar "|" Caret "^" AmpAmp "&&" BarBar "||" CaretCaret "^^"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" Equal "==" NotEqual "!="
    ShiftLeft "<<" ShiftRight ">>" Assign "=" PlusAssign "+=" MinusAssign "-=" StarAssign "*="
    SlashAssign "/=" PercentAssign "%=" AmpAssign "&=" BarAssign "|=" CaretAssign "^="
    ShiftLeftAssign "<<=" ShiftRightAssign ">>="
}

/// An index into [`Symbols`].
pub(crate) type Symbol = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub word: Word,
    pub flags: u8,
    /// The text of a word, number, string or junk.
    pub symbol: Symbol,
    pub span: Span,
}

impl Token {
    /// No other token stands before it on its line.
    pub(crate) const STARTS_LINE: u8 = 1;
    pub(crate) const AFTER_SPACE: u8 = 2;
    pub(crate) const AFTER_BLANK_LINE: u8 = 4;
    /// A macro's name met inside its own expansion, which is never expanded.
    pub(crate) const FROZEN: u8 = 8;

    pub(crate) fn new(kind: Kind, span: Span) -> Self {
        Self { kind, word: Word::Plain, flags: 0, symbol: 0, span }
    }

    pub(crate) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// A name or a keyword: the preprocessor does not tell them apart.
    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Keyword)
    }
}

/// Each distinct text once, so that macros and keywords are found without hashing again.
pub(crate) struct Symbols {
    language: Language,
    texts: Vec<Name>,
    known: FxHashMap<Name, (Symbol, Word)>,
}

impl Symbols {
    pub(crate) fn new(language: Language) -> Self {
        let known = FxHashMap::with_capacity_and_hasher(224, Default::default());
        Self { language, texts: Vec::with_capacity(224), known }
    }

    /// The token of `kind` that is written as `text`.
    pub(crate) fn token(&mut self, kind: Kind, text: &str, span: Span) -> Token {
        let (symbol, word) = self.known.get(text).copied().unwrap_or_else(|| {
            let entry = (self.texts.len() as Symbol, words::classify(text, self.language));
            let name = Name::new(text);
            self.texts.push(name.clone());
            self.known.insert(name, entry);
            entry
        });
        let kind = if word.is_keyword() { Kind::Keyword } else { kind };
        Token { kind, word, flags: 0, symbol, span }
    }

    pub(crate) fn name(&self, token: &Token) -> Name {
        self.texts[token.symbol as usize].clone()
    }

    pub(crate) fn text(&self, token: &Token) -> &str {
        match token.kind {
            Kind::Name | Kind::Keyword | Kind::Number | Kind::String | Kind::Junk => {
                &self.texts[token.symbol as usize]
            }
            other => other.text(),
        }
    }
}
