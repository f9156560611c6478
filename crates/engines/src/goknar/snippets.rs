//! Parses a material's snippets, and makes each stage's slots the body of one function, so that they
//! share a scope.

use std::ops::Range;

use shaderport_source::{Failed, FileId, MemoryFiles, Notes, SourceMap, Span};
use shaderport_syntax::ast::{self, BinaryOp, Expr, ExprKind};
use shaderport_syntax::{self as syntax, Snippet, SnippetKind};

use super::file::{Material, Slot, StageText, Text, Usage};
use super::names::INTERNAL;
use crate::job::Job;

pub(super) const VERTEX_HOOK: &str = "vertexSlots";
pub(super) const FRAGMENT_HOOK: &str = "fragmentSlots";

pub(super) struct Code {
    pub vertex: ast::Unit,
    pub fragment: ast::Unit,
    /// For each of the base shader's `SETS_` constants, whether that slot has a result.
    pub results: Vec<(&'static str, bool)>,
}

#[derive(Default)]
struct Parsed {
    calculation: ast::Block,
    result: Option<Expr>,
}

pub(super) fn compose(job: &mut Job, material: &Material) -> Result<Code, Failed> {
    let slots = &material.slots;
    let vertex = parse_stage(
        job,
        &material.vertex,
        [&slots.vertex_position_offset, &slots.uv, &slots.vertex_normal],
    );
    let fragment = parse_stage(
        job,
        &material.fragment,
        [&slots.base_color, &slots.emissive_color, &slots.fragment_normal],
    );
    let (mut vertex, [mut offset, uv, normal]) = vertex?;
    let (mut fragment, [mut base, mut emission, mut bump]) = fragment?;

    let textures = material.textures();
    let key = |name: &toml::Spanned<String>| ast::Ident {
        name: name.get_ref().into(),
        span: Span::new(job.file, name.span()),
    };
    fragment.items.splice(..0, textures.iter().map(|(name, _)| sampler(key(name))));
    let sample = |usage| {
        textures
            .iter()
            .find(|(_, texture)| texture.usage == usage)
            .map(|(name, _)| sample(key(name)))
    };
    base.result = base.result.or_else(|| sample(Usage::Diffuse));
    emission.result = sample(Usage::Emissive).map(rgb).or(emission.result);
    bump.result = bump.result.or_else(|| {
        sample(Usage::Normal)
            .map(|texel| call(&internal("mappedNormal"), texel.span, vec![rgb(texel)]))
    });
    if offset.result.is_none() {
        offset.calculation = ast::Block::default();
    }

    let constants = [
        "SETS_OFFSET",
        "SETS_UV",
        "SETS_VERTEX_NORMAL",
        "SETS_BASE_COLOR",
        "SETS_EMISSION",
        "SETS_FRAGMENT_NORMAL",
    ];
    let present =
        [&offset, &uv, &normal, &base, &emission, &bump].map(|slot| slot.result.is_some());
    let mut body = Body::default();
    body.add(offset, |result| {
        let place = call(&internal("placeVertex"), result.span, Vec::new());
        vec![assign("modifiedPosition", Some(BinaryOp::Add), result), place]
    });
    body.add(uv, |result| vec![assign("textureUV", None, result)]);
    body.add(normal, |result| vec![assign("vertexNormal", None, normalized(to_world(result)))]);
    vertex.items.extend(body.into_function(VERTEX_HOOK));
    let mut body = Body::default();
    body.add(base, |result| vec![assign("finalBaseColor", None, result)]);
    body.add(emission, |result| vec![assign("finalEmmisiveColor", None, result)]);
    body.add(bump, |result| vec![assign("shadingNormal", None, normalized(result))]);
    fragment.items.extend(body.into_function(FRAGMENT_HOOK));
    Ok(Code { vertex, fragment, results: constants.into_iter().zip(present).collect() })
}

fn parse_stage(
    job: &mut Job,
    stage: &StageText,
    slots: [&Slot; 3],
) -> Result<(ast::Unit, [Parsed; 3]), Failed> {
    let mut text = job.text().as_bytes().to_vec();
    let mut pieces = Vec::new();
    for string in stage.functions.spans() {
        pieces.push((unquote(&mut text, string), SnippetKind::Items));
    }
    for string in stage.uniforms.spans() {
        // The closing quote becomes the `;` that the engine appends.
        let inside = unquote(&mut text, string);
        text[inside.end] = b';';
        pieces.push((inside.start..inside.end + 1, SnippetKind::Items));
    }
    fn given(text: &Option<Text>) -> Option<&Text> {
        text.as_ref().filter(|text| !text.get_ref().trim().is_empty())
    }
    for slot in slots {
        for (string, kind) in
            [(&slot.calculation, SnippetKind::Statements), (&slot.result, SnippetKind::Expression)]
        {
            pieces.extend(given(string).map(|string| (unquote(&mut text, string.span()), kind)));
        }
    }
    let mut snippets = parse(job, &text, pieces)?.into_iter().peekable();
    let mut unit = ast::Unit::default();
    while let Some(Snippet::Items(items)) =
        snippets.next_if(|snippet| matches!(snippet, Snippet::Items(_)))
    {
        unit.items.extend(items.items);
    }
    let parsed = slots.map(|slot| {
        let mut parsed = Parsed::default();
        for snippet in snippets
            .by_ref()
            .take([&slot.calculation, &slot.result].into_iter().filter_map(given).count())
        {
            match snippet {
                Snippet::Statements(block) => parsed.calculation = block,
                Snippet::Expression(result) => parsed.result = Some(result),
                Snippet::Items(_) => {}
            }
        }
        parsed
    });
    Ok((unit, parsed))
}

/// Parses pieces of a text that has the material's length, so that every span points into the material.
fn parse(
    job: &mut Job,
    text: &[u8],
    pieces: Vec<(Range<usize>, SnippetKind)>,
) -> Result<Vec<Snippet>, Failed> {
    let mut unescaped = SourceMap::default();
    let file: FileId = unescaped.add(job.path, String::from_utf8_lossy(text));
    debug_assert_eq!(file, job.file);
    let no_files = MemoryFiles::default();
    let options = syntax::Options {
        defines: &job.options.defines,
        default_version: (440, ast::Profile::Core),
        ..syntax::Options::new(syntax::Language::Glsl, &no_files)
    };
    let pieces: Vec<_> =
        pieces.into_iter().map(|(bytes, kind)| (Span::new(file, bytes), kind)).collect();
    syntax::parse_snippets(&pieces, &options, &mut unescaped, &mut job.diagnostics)
}

/// Where a TOML string's content lies. Its escapes are undone in place, padded to their length.
fn unquote(text: &mut [u8], string: Range<usize>) -> Range<usize> {
    let quote = text[string.start];
    let quotes =
        if string.len() >= 6 && text[string.clone()].starts_with(&[quote; 3]) { 3 } else { 1 };
    let inside = string.start + quotes..string.end - quotes;
    let mut at = inside.start;
    while quote == b'"' && at + 1 < inside.end {
        let plain = match text[at..at + 2] {
            [b'\\', b'n'] => *b"\n ",
            [b'\\', kept @ (b'\\' | b'"')] => [b' ', kept],
            [b'\\', b't' | b'r' | b'f' | b' ' | b'\t' | b'\r' | b'\n'] => *b"  ",
            _ => {
                at += 1;
                continue;
            }
        };
        text[at..at + 2].copy_from_slice(&plain);
        at += 2;
    }
    inside
}

/// The statements of a stage's slots.
#[derive(Default)]
struct Body(ast::Block);

impl Body {
    fn add(&mut self, slot: Parsed, use_result: impl FnOnce(Expr) -> Vec<Expr>) {
        let Parsed { calculation, result } = slot;
        let first = self.0.statements.len();
        self.0.statements.extend(calculation.statements);
        let mut notes = Notes { before: calculation.closing, ..Notes::default() };
        for expr in result.map(use_result).into_iter().flatten() {
            self.0.statements.push(ast::Stmt {
                span: expr.span,
                kind: ast::StmtKind::Expr(expr),
                notes: std::mem::take(&mut notes),
            });
        }
        if let Some(opening) = self.0.statements.get_mut(first) {
            let notes = &mut opening.notes;
            *notes
                .before
                .first_mut()
                .map_or(&mut notes.blank_line_before, |comment| &mut comment.blank_line_before) =
                first > 0;
        }
    }

    fn into_function(self, name: &str) -> Option<ast::Item> {
        let span = self.0.statements.first()?.span;
        let function = ast::Function {
            qualifiers: ast::Qualifiers::default(),
            profile: None,
            result: named_type("void", span),
            name: ast::Ident { name: name.into(), span },
            parameters: Vec::new(),
            annotations: Vec::new(),
            body: Some(self.0),
        };
        Some(ast::Item { kind: ast::ItemKind::Function(function), span, notes: Notes::default() })
    }
}

/// The engine pastes ` * matrix` after the result's text, so in `a + b` only `b` is transformed.
fn to_world(result: Expr) -> Expr {
    let span = result.span;
    let kind = match result.kind {
        ExprKind::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract), left, right) => {
            ExprKind::Binary(op, left, Box::new(to_world(*right)))
        }
        ExprKind::Conditional(parts) => {
            let [condition, accept, reject] = *parts;
            ExprKind::Conditional(Box::new([condition, accept, to_world(reject)]))
        }
        _ => ExprKind::Binary(
            BinaryOp::Multiply,
            Box::new(result),
            Box::new(call(&internal("normalMatrix"), span, Vec::new())),
        ),
    };
    Expr { kind, span }
}

fn internal(name: &str) -> String {
    format!("{INTERNAL}{name}")
}

fn name(name: &str, span: Span) -> Expr {
    Expr { kind: ExprKind::Name(name.into()), span }
}

fn call(function: &str, span: Span, arguments: Vec<Expr>) -> Expr {
    Expr { kind: ExprKind::Call(ast::Ident { name: function.into(), span }, arguments), span }
}

fn assign(target: &str, op: Option<BinaryOp>, value: Expr) -> Expr {
    // An empty span, so that the target is not taken for a name in the user's text.
    let span = value.span;
    let target = name(&internal(target), Span { end: span.start, ..span });
    Expr { kind: ExprKind::Assign(op, Box::new(target), Box::new(value)), span }
}

fn normalized(vector: Expr) -> Expr {
    call("normalize", vector.span, vec![vector])
}

fn rgb(color: Expr) -> Expr {
    let span = color.span;
    Expr { kind: ExprKind::Field(Box::new(color), ast::Ident { name: "rgb".into(), span }), span }
}

fn sample(ast::Ident { name: texture, span }: ast::Ident) -> Expr {
    call("texture", span, vec![name(&texture, span), name(&internal("textureUV"), span)])
}

fn sampler(name: ast::Ident) -> ast::Item {
    let span = name.span;
    let declaration = ast::Declaration {
        qualifiers: ast::Qualifiers {
            words: vec![(ast::Qualifier::Uniform, span)],
            layout: Vec::new(),
        },
        ty: named_type("sampler2D", span),
        declarators: vec![ast::Declarator {
            name,
            dimensions: Vec::new(),
            annotations: Vec::new(),
            value: None,
        }],
    };
    ast::Item { kind: ast::ItemKind::Declaration(declaration), span, notes: Notes::default() }
}

fn named_type(name: &str, span: Span) -> ast::TypeSpec {
    ast::TypeSpec { base: ast::TypeBase::Named(name.into()), dimensions: Vec::new(), span }
}
