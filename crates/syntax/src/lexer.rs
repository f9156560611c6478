//! Text to tokens. Line ends become flags on the tokens that follow them.

use logos::Logos;
use shaderport_source::{Diagnostic, Span};

use crate::Language;
use crate::limits::{MAX_TOKENS, MAX_WORD_BYTES};
use crate::token::{Kind, Symbols, Token};

/// The tokens and comments of `text`, which lies at `whole`. Stops just past [`MAX_TOKENS`].
pub(crate) fn lex(
    text: &str,
    whole: Span,
    language: Language,
    symbols: &mut Symbols,
) -> Result<Vec<Token>, Diagnostic> {
    let mut tokens: Vec<Token> = Vec::with_capacity((text.len() / 3).min(MAX_TOKENS));
    let mut lexer = Kind::lexer(text);
    let mut flags = Token::STARTS_LINE;
    let mut newlines = 0u32;
    let mut previous_end = 0;
    let mut continued = false;
    let at = |start: usize, end: usize| {
        let offset = whole.start as usize;
        Span::new(whole.file, start + offset..end + offset)
    };
    while let Some(kind) = lexer.next() {
        let start = lexer.span().start;
        if start != previous_end {
            flags |= Token::AFTER_SPACE;
        }
        previous_end = lexer.span().end;
        let span = at(start, previous_end);
        let mut token = match kind.unwrap_or(Kind::Junk) {
            Kind::Newline => {
                newlines += 1;
                flags |= Token::STARTS_LINE | Token::AFTER_SPACE;
                if newlines > 1 {
                    flags |= Token::AFTER_BLANK_LINE;
                }
                continue;
            }
            Kind::Continuation if language != Language::Godot3 => {
                continued = true;
                continue;
            }
            Kind::Comment => {
                let length = match lexer.slice() {
                    "//" => Some(line_comment_length(lexer.remainder(), language)),
                    _ => lexer.remainder().find("*/").map(|end| end + 2),
                };
                let unclosed = || Diagnostic::error(span, "this comment is never closed");
                lexer.bump(length.ok_or_else(unclosed)?);
                previous_end = lexer.span().end;
                tokens.push(Token { flags, ..Token::new(Kind::Comment, at(start, previous_end)) });
                flags = (flags & Token::STARTS_LINE) | Token::AFTER_SPACE;
                newlines = 0;
                continue;
            }
            Kind::Continuation => symbols.token(Kind::Junk, "\\", span),
            Kind::Name | Kind::Number if previous_end - start > MAX_WORD_BYTES => {
                let reason = format!("this word is over the limit of {MAX_WORD_BYTES} characters");
                return Err(Diagnostic::error(at(start, start + 1), reason));
            }
            kind @ (Kind::Name | Kind::Number | Kind::String | Kind::Junk) => {
                symbols.token(kind, lexer.slice(), span)
            }
            kind => Token::new(kind, span),
        };
        token.flags = std::mem::take(&mut flags);
        newlines = 0;
        if std::mem::take(&mut continued)
            && !token.has(Token::AFTER_SPACE)
            && let Some(last) = tokens.last_mut()
            && let Some(joined) = join(last, &token, symbols)
        {
            *last = joined;
            continue;
        }
        tokens.push(token);
        if tokens.len() > MAX_TOKENS {
            break;
        }
    }
    Ok(tokens)
}

/// The one token that two spell together, if there is one.
pub(crate) fn join(left: &Token, right: &Token, symbols: &mut Symbols) -> Option<Token> {
    let text = [symbols.text(left), symbols.text(right)].concat();
    let mut lexer = Kind::lexer(&text);
    let kind = lexer.next()?.ok()?;
    if !lexer.remainder().is_empty() || kind == Kind::Comment || text.len() > MAX_WORD_BYTES {
        return None;
    }
    let joined = symbols.token(kind, &text, left.span.to(right.span));
    Some(Token { flags: left.flags & !Token::FROZEN, ..joined })
}

/// Outside Godot, a backslash at the end of a `//` comment carries it on to the next line.
fn line_comment_length(rest: &str, language: Language) -> usize {
    let bytes = rest.as_bytes();
    let mut end = 0;
    loop {
        let line = &bytes[end..];
        end += line.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(line.len());
        if language.is_godot() || end == bytes.len() || !bytes[..end].ends_with(b"\\") {
            return end;
        }
        end += if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
    }
}

/// A comment with `\n` for its line ends, and a continued `//` comment on one line.
pub(crate) fn comment_text(written: &str) -> Box<str> {
    let written = written.trim_end();
    if !written.bytes().any(|byte| matches!(byte, b'\n' | b'\r')) {
        return written.into();
    }
    let text = written.replace("\r\n", "\n").replace('\r', "\n");
    if text.starts_with("//") { text.replace("\\\n", " ").into() } else { text.into() }
}
