//! The GLSL spelling, desktop and ES.

mod calls;
mod declarations;
mod types;
mod version;

use shaderport_ir::{
    Builtin, Case, Expr, ExprKind, Loop, Program, Stage, Stmt, StmtKind, Storage, Type, UnaryOp,
    Usage, VariableId,
};
use shaderport_source::{Diagnostics, Failed};

pub(crate) use self::types::type_name;
use super::expr::Precedence;
use super::{Printer, Spelling, outline};
use crate::names::{Item, Language, Names};
use crate::prepare::{GlBindings, Prepared};
use crate::{File, GlslVersion, rewrite};

/// All that desktop and ES GLSL have in common.
pub(crate) struct GlslDraft {
    program: Program,
    usage: Usage,
    /// For each entry point.
    stages: Vec<(Vec<Item>, Names)>,
}

impl GlslDraft {
    pub(crate) fn of(prepared: &Prepared<'_>, widens: bool) -> Self {
        let program = rewrite::glsl::run(prepared, widens);
        let usage = Usage::of_program(&program);
        let stages = program.entry_points.iter().map(|entry| {
            let own =
                (program.entry_points.len() > 1).then(|| Usage::of(&program, [entry.function]));
            let outline =
                outline::glsl(&program, entry.stage, own.as_ref().unwrap_or(&usage), &usage);
            let names = Names::of(&program, Language::Glsl, &outline, Some(prepared.glsl_names()));
            (outline, names)
        });
        Self { stages: stages.collect(), program, usage }
    }
}

/// `asked` replaces the lowest version that the program allows.
pub(crate) fn write(
    prepared: &Prepared<'_>,
    es: bool,
    asked: Option<GlslVersion>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<File>, Failed> {
    let GlslDraft { program, usage, stages } = prepared.glsl_draft(es);
    let version = version::choose(program, usage, es, asked, diagnostics)?;
    let is_declared = |item: &Item| match item {
        Item::Variable(id) => !declarations::is_predeclared(&program[*id]),
        _ => true,
    };
    let files = program.entry_points.iter().zip(stages).map(|(entry, (outline, names))| {
        let spelling = Glsl { version, stage: entry.stage, bindings: prepared.gl_bindings() };
        let mut printer = Printer::new(program, names, spelling);
        printer.text.start().push("#version ").show(version).end("");
        printer.header(prepared);
        printer.directives(outline);
        printer.declarations(&outline.iter().copied().filter(is_declared).collect::<Vec<_>>());
        let stage = match entry.stage {
            Stage::Vertex => "vert",
            Stage::Fragment => "frag",
            Stage::Compute => "comp",
        };
        let ending = [if es { "es." } else { "" }, stage].concat();
        prepared.file(&ending, Some(entry.stage), printer.text.into_bytes())
    });
    Ok(files.collect())
}

#[derive(Clone, Copy)]
struct Glsl<'a> {
    version: GlslVersion,
    stage: Stage,
    bindings: &'a GlBindings,
}

impl Spelling for Glsl<'_> {
    const LANGUAGE: Language = Language::Glsl;

    fn ty(printer: &mut Printer<'_, Self>, ty: Type) {
        printer.element_type(ty);
        printer.lengths(ty);
    }

    fn declaration(printer: &mut Printer<'_, Self>, item: Item) {
        printer.item(item);
    }

    fn local(printer: &mut Printer<'_, Self>, id: VariableId, _: bool) {
        printer.text.push(if printer.program[id].constant.is_some() { "const " } else { "" });
        printer.typed_name(printer.program[id].ty, printer.names.variable(id));
    }

    fn shares_declaration(printer: &Printer<'_, Self>, first: &Stmt, next: &Stmt) -> bool {
        let (StmtKind::Declare(first, _), StmtKind::Declare(next, _)) = (&first.kind, &next.kind)
        else {
            return false;
        };
        let [first, next] = [first, next].map(|&id| &printer.program[id]);
        let types = &printer.program.types;
        types.innermost(first.ty) == types.innermost(next.ty)
            && first.constant.is_some() == next.constant.is_some()
    }

    fn declarator(printer: &mut Printer<'_, Self>, id: VariableId) {
        printer.text.push(printer.names.variable(id));
        printer.lengths(printer.program[id].ty);
    }

    fn repeat(printer: &mut Printer<'_, Self>, repeat: &Loop) {
        let fits_header = |statement: &Stmt| match repeat.init[0].kind {
            StmtKind::Expr(_) => matches!(statement.kind, StmtKind::Expr(_)),
            _ => Self::shares_declaration(printer, &repeat.init[0], statement),
        };
        if repeat.init.iter().all(fits_header) {
            return printer.loop_with(&repeat.init, repeat);
        }
        printer.text.open("{");
        printer.statements(&repeat.init);
        printer.text.start();
        printer.loop_with(&[], repeat);
        printer.text.close().end("}");
    }

    fn switch(printer: &mut Printer<'_, Self>, selector: &Expr, cases: &[Case]) {
        printer.heading("switch", selector);
        printer.text.open("{");
        for (position, case) in cases.iter().enumerate() {
            printer.case(case, position + 1 == cases.len());
        }
        if cases.is_empty() {
            printer.text.line("default: break;");
        }
        printer.text.close().end("}");
    }

    fn builtin(printer: &mut Printer<'_, Self>, call: &Expr, builtin: Builtin, arguments: &[Expr]) {
        printer.builtin_call(call, builtin, arguments);
    }

    fn special_precedence(printer: &Printer<'_, Self>, expr: &Expr) -> Option<Precedence> {
        let is_special = match &expr.kind {
            ExprKind::Variable(id) => matches!(printer.program[*id].storage, Storage::System(_)),
            // ES has no `fma` before 3.20.
            ExprKind::Builtin(Builtin::Fma, _) if printer.spelling.version.es => {
                return Some(Precedence::Sum);
            }
            ExprKind::Construct(parts) => parts.is_empty(),
            ExprKind::Unary(UnaryOp::Not, _) => !expr.ty.is_scalar(),
            ExprKind::Binary(op, ..) => op.is_comparison() && !expr.ty.is_scalar(),
            _ => false,
        };
        is_special.then_some(Precedence::Postfix)
    }

    fn special(printer: &mut Printer<'_, Self>, expr: &Expr) {
        match &expr.kind {
            ExprKind::Variable(id) => {
                if let Storage::System(value) = printer.program[*id].storage {
                    printer.text.push(value.glsl_name());
                }
            }
            ExprKind::Unary(_, operand) => printer.call("not", [&**operand]),
            ExprKind::Binary(op, left, right) => {
                printer.call(calls::comparison_name(*op), [&**left, right])
            }
            ExprKind::Builtin(_, terms) => {
                printer.expr(&(terms[0].clone() * terms[1].clone() + terms[2].clone()))
            }
            _ => printer.zero(expr.ty),
        }
    }
}

impl Printer<'_, Glsl<'_>> {
    fn loop_with(&mut self, init: &[Stmt], repeat: &Loop) {
        let has_header = repeat.is_for || !init.is_empty() || !repeat.step.is_empty();
        match (&repeat.condition, &repeat.repeat_while) {
            (_, Some(test)) => {
                self.text.push("do ");
                self.block(&repeat.body);
                self.text.push(" while (");
                self.expr(test);
                self.text.end(");");
            }
            (Some(test), None) if !has_header => {
                self.heading("while", test);
                self.block(&repeat.body);
                self.text.end("");
            }
            (test, None) => self.for_loop(init, test.as_ref(), &repeat.step, &repeat.body),
        }
    }

    fn case(&mut self, case: &Case, is_last: bool) {
        self.text.notes_before(&case.notes);
        for label in &case.labels {
            self.text.start().push(if label.is_some() { "case " } else { "default" });
            label.iter().for_each(|label| self.argument(label));
            self.text.end(":");
        }
        // All cases share one scope, unless they have braces.
        let (body, has_braces) = match &case.body.statements[..] {
            [Stmt { kind: StmtKind::Block(inner), notes, .. }]
                if *notes == Default::default() && case.body.closing.is_empty() =>
            {
                (inner, true)
            }
            statements => {
                (&case.body, statements.iter().any(|it| matches!(it.kind, StmtKind::Declare(..))))
            }
        };
        self.text.resume().open(if has_braces { " {" } else { "" });
        self.text.notes_after(&case.notes);
        self.contents(body);
        if is_last && body.statements.is_empty() {
            self.text.line("break;");
        }
        if has_braces { self.text.close().end("}") } else { self.text.outdent() }
    }

    fn zero(&mut self, ty: Type) {
        let types = &self.program.types;
        let parts: Vec<Type> = match ty {
            Type::Struct(id) => types[id].members.iter().map(|member| member.ty).collect(),
            Type::Array(id) => vec![types[id].element; types[id].length.unwrap_or(1) as usize],
            _ => ty.scalar().map(Type::Scalar).into_iter().collect(),
        };
        Glsl::ty(self, ty);
        self.list(parts, |printer, part| printer.argument(&Expr::zero(part)));
    }
}
