//! Macro expansion by C's rules: arguments are expanded first, and the result is read again.

use shaderport_source::{Failed, Span};

use super::Preprocessor;
use super::define::{Macro, Parameters};
use crate::lexer;
use crate::limits::MAX_NESTING;
use crate::token::{Kind, Token};
use crate::words::Word;

/// What one parameter was given.
#[derive(Default)]
struct Argument {
    written: Vec<Token>,
    expanded: Option<Vec<Token>>,
}

impl Preprocessor<'_> {
    pub(super) fn next_expanded(&mut self) -> Result<Token, Failed> {
        loop {
            let token = self.next_unexpanded()?;
            if !token.is_word() || token.has(Token::FROZEN) {
                return Ok(token);
            }
            let Some(definition) = self.macros.get(token.symbol).cloned() else {
                return match token.word {
                    Word::Predefined => Ok(self.expand_predefined(token)),
                    _ if self.in_condition && self.symbols.text(&token) == "defined" => {
                        self.defined_operator(token)
                    }
                    _ => Ok(token),
                };
            };
            if let Some(symbol) = definition.number {
                return Ok(Token { kind: Kind::Define, word: Word::Plain, symbol, ..token });
            }
            let (mut arguments, call) = match &definition.parameters {
                None => (Vec::new(), token.span),
                Some(parameters) if self.is_call_next() => self.arguments(&token, parameters)?,
                Some(_) => return Ok(token),
            };
            let mut expansion = self.substitute(&definition, &mut arguments, call)?;
            if let Some(first) = expansion.first_mut() {
                first.flags = (first.flags & Token::FROZEN) | (token.flags & Token::AFTER_SPACE);
            }
            self.macros.set_expanding(token.symbol, true);
            self.pending.push(Token { kind: Kind::MacroEnd, ..token });
            self.pending.extend(expansion.iter().rev());
        }
    }

    /// `tokens` with their macros expanded, apart from all that follows them.
    pub(super) fn expand_apart(
        &mut self,
        tokens: &[Token],
        blame: Span,
    ) -> Result<Vec<Token>, Failed> {
        if self.argument_depth >= MAX_NESTING {
            let reason = format!("macro calls are nested over the limit of {MAX_NESTING} levels");
            return Err(self.diagnostics.error(blame, reason));
        }
        self.spend(tokens.len(), blame)?;
        self.argument_depth += 1;
        self.pending.push(Token::new(Kind::End, blame));
        self.pending.extend(tokens.iter().rev());
        let mut expanded = Vec::with_capacity(tokens.len());
        loop {
            match self.next_expanded()? {
                Token { kind: Kind::End, .. } => break,
                token => expanded.push(token),
            }
        }
        self.argument_depth -= 1;
        Ok(expanded)
    }

    /// `tokens` with each number macro replaced by the tokens that it stands for.
    pub(super) fn spelled_out(&self, tokens: &[Token]) -> Vec<Token> {
        let mut plain = Vec::with_capacity(tokens.len());
        for token in tokens {
            if token.kind == Kind::Define {
                let first = plain.len();
                let body = self.macros.number(token.symbol);
                plain.extend(body.iter().map(|part| Token { span: token.span, ..*part }));
                plain[first].flags = token.flags;
            } else {
                plain.push(*token);
            }
        }
        plain
    }

    fn next_unexpanded(&mut self) -> Result<Token, Failed> {
        while let Some(mut token) = self.pending.pop() {
            if token.kind == Kind::MacroEnd {
                self.macros.set_expanding(token.symbol, false);
                continue;
            }
            if token.is_word() && self.macros.is_expanding(token.symbol) {
                token.flags |= Token::FROZEN;
            }
            return Ok(token);
        }
        self.next_from_file()
    }

    fn is_call_next(&self) -> bool {
        let in_file = self.open.last().map_or(&[][..], |open| &open.text.tokens[open.next..]);
        let mut upcoming = self.pending.iter().rev().chain(in_file);
        let next = upcoming.find(|token| !matches!(token.kind, Kind::MacroEnd | Kind::Comment));
        next.is_some_and(|token| token.kind == Kind::OpenParen)
    }

    /// Reads `NAME` or `(NAME)` after `defined`, and gives `1` or `0`.
    fn defined_operator(&mut self, word: Token) -> Result<Token, Failed> {
        let mut name = self.next_unexpanded()?;
        let mut is_closed = true;
        if name.kind == Kind::OpenParen {
            name = self.next_unexpanded()?;
            is_closed = name.is_word() && self.next_unexpanded()?.kind == Kind::CloseParen;
        }
        if !name.is_word() || !is_closed {
            return Err(self.diagnostics.error(word.span, "expected `defined(NAME)`"));
        }
        let value = if self.is_defined(&name) { "1" } else { "0" };
        Ok(self.symbols.token(Kind::Number, value, word.span))
    }

    /// The arguments of a call, and the span of all of it.
    fn arguments(
        &mut self,
        name: &Token,
        parameters: &Parameters,
    ) -> Result<(Vec<Argument>, Span), Failed> {
        let wanted = parameters.positions.len();
        let mut arguments = Vec::with_capacity(wanted);
        let mut current = Argument::default();
        let mut depth = 0u32;
        self.next_unexpanded()?;
        let call = loop {
            let token = self.next_unexpanded()?;
            let takes_rest = parameters.is_variadic && arguments.len() + 1 == wanted;
            match token.kind {
                Kind::End => {
                    let reason = format!("the call of `{}` has no `)`", self.symbols.text(name));
                    return Err(self.diagnostics.error(name.span, reason));
                }
                Kind::CloseParen if depth == 0 => break name.span.to(token.span),
                Kind::Comma if depth == 0 && !takes_rest => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                Kind::OpenParen => depth += 1,
                Kind::CloseParen => depth -= 1,
                _ => {}
            }
            current.written.push(token);
        };
        if wanted > 0 || !arguments.is_empty() || !current.written.is_empty() {
            arguments.push(current);
        }
        if parameters.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Argument::default());
        }
        if arguments.len() != wanted {
            let (name, given) = (self.symbols.text(name), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let reason = format!("the macro `{name}` takes {wanted} argument{plural}, not {given}");
            return Err(self.diagnostics.error(call, reason));
        }
        Ok((arguments, call))
    }

    /// The body with its parameters replaced. Its own tokens take the span of the call.
    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &mut [Argument],
        call: Span,
    ) -> Result<Vec<Token>, Failed> {
        let position = |token: &Token| {
            let parameters = definition.parameters.as_ref().filter(|_| token.is_word())?;
            parameters.positions.get(&token.symbol).copied()
        };
        self.spend(definition.body.len() + 1, call)?;
        let mut result = Vec::with_capacity(definition.body.len());
        let mut body = definition.body.iter().peekable();
        // Where the tokens start that a `##` would add to, and whether one was just passed.
        let (mut operand_start, mut pastes) = (0, false);
        while let Some(token) = body.next() {
            if token.kind == Kind::HashHash {
                pastes = true;
                continue;
            }
            let start = result.len();
            let next = body.peek().copied();
            if let Some(index) = next.filter(|_| token.kind == Kind::Hash).and_then(position) {
                body.next();
                result.push(self.stringify(&arguments[index].written, call)?);
            } else if let Some(index) = position(token) {
                let argument = &mut arguments[index];
                if pastes || next.is_some_and(|next| next.kind == Kind::HashHash) {
                    result.extend(self.spelled_out(&argument.written));
                } else {
                    if argument.expanded.is_none() {
                        argument.expanded = Some(self.expand_apart(&argument.written, call)?);
                    }
                    result.extend(argument.expanded.iter().flatten());
                }
                self.spend(result.len() - start, call)?;
            } else {
                result.push(Token { span: call, ..*token });
            }
            if !std::mem::take(&mut pastes) {
                operand_start = start;
            } else if operand_start < start && start < result.len() {
                self.paste(&mut result, start, call)?;
            }
        }
        Ok(result)
    }

    /// Joins the tokens on either side of `seam`. Two that make no one token stay as they are,
    /// as in cgc and Godot, where `a.##b` is in use.
    fn paste(&mut self, tokens: &mut Vec<Token>, seam: usize, call: Span) -> Result<(), Failed> {
        if let Some(joined) = lexer::join(&tokens[seam - 1], &tokens[seam], &mut self.symbols) {
            self.spend(self.symbols.text(&joined).len() / 8, call)?;
            tokens[seam - 1] = Token { span: call, ..joined };
            tokens.remove(seam);
        }
        Ok(())
    }

    fn stringify(&mut self, tokens: &[Token], call: Span) -> Result<Token, Failed> {
        let mut text = String::from("\"");
        for token in self.spelled_out(tokens) {
            self.spend(self.symbols.text(&token).len(), call)?;
            if token.has(Token::AFTER_SPACE) && text.len() > 1 {
                text.push(' ');
            }
            text += &self.symbols.text(&token).replace('\\', "\\\\").replace('"', "\\\"");
        }
        text.push('"');
        Ok(self.symbols.token(Kind::String, &text, call))
    }
}
