//! The WGSL spelling.

mod calls;
mod declarations;
mod types;
mod uniformity;

use rustc_hash::FxHashSet;
use shaderport_ir::{
    Builtin, Case, Direction, Expr, ExprKind, Loop, Program, StmtKind, Storage, Type, Usage,
    VariableId,
};
use shaderport_lower::Atomics;
use shaderport_source::{Diagnostics, Failed};

pub(crate) use self::calls::function_name;
use super::expr::{Precedence, symbol};
use super::{Printer, Spelling, outline};
use crate::File;
use crate::names::{Item, Language, Names};
use crate::prepare::Prepared;
use crate::rewrite::wgsl::{Adapted, Bindings, has_simple_step, negated};
use crate::rewrite::{self, Api, Padding, breaks_out};

/// `program` is the prepared one, or a copy.
pub(crate) fn write(
    prepared: &Prepared<'_>,
    mut program: Program,
    diagnostics: &mut Diagnostics,
) -> Result<File, Failed> {
    rewrite::wgsl::check(&program, diagnostics)?;
    rewrite::fit_to_naga(&mut program, &prepared.pairs, Api::WebGpu, diagnostics)?;
    prepared.module_from(&program, diagnostics)?;
    let Adapted { usage, bindings, variable } = rewrite::wgsl::run(&mut program, diagnostics)?;

    let outline = outline::wgsl(&program, &usage);
    let names = Names::of(&program, Language::Wgsl, &outline, None);
    let (atomics, padding) = (Atomics::of(&program), Padding::of(&program));
    let mut printer =
        Printer::new(&program, &names, Wgsl { usage, bindings, variable, atomics, padding });
    printer.header(prepared);
    printer.directives();
    printer.declarations(&outline);
    Ok(prepared.file("wgsl", None, printer.text.into_bytes()))
}

struct Wgsl {
    usage: Usage,
    bindings: Bindings,
    variable: FxHashSet<VariableId>,
    atomics: Atomics,
    padding: Padding,
}

impl Spelling for Wgsl {
    const LANGUAGE: Language = Language::Wgsl;

    fn ty(printer: &mut Printer<'_, Self>, ty: Type) {
        printer.type_of(ty, false);
    }

    fn declaration(printer: &mut Printer<'_, Self>, item: Item) {
        printer.item(item);
    }

    fn local(printer: &mut Printer<'_, Self>, id: VariableId, is_initialized: bool) {
        let variable = &printer.program[id];
        // Without its type a constant would be abstract, and a computation on it more precise.
        let (keyword, needs_type) = match is_initialized {
            true if variable.constant.is_some() => ("const ", true),
            true if !printer.spelling.usage.writes(id)
                && !printer.spelling.variable.contains(&id) =>
            {
                ("let ", false)
            }
            _ => ("var ", !is_initialized),
        };
        printer.text.push(keyword).push(printer.names.variable(id));
        if needs_type {
            printer.text.push(": ");
            Self::ty(printer, variable.ty);
        }
    }

    fn repeat(printer: &mut Printer<'_, Self>, repeat: &Loop) {
        if repeat.repeat_while.is_some() || !has_simple_step(repeat) {
            return printer.loop_with_continuing(repeat);
        }
        let forever = Expr::bool(true);
        let condition =
            repeat.condition.as_ref().or_else(|| (!can_end(repeat)).then_some(&forever));
        if repeat.is_for || !repeat.init.is_empty() || !repeat.step.is_empty() {
            return printer.for_loop(&repeat.init, condition, &repeat.step, &repeat.body);
        }
        match condition {
            Some(condition) => printer.heading("while", condition),
            None => _ = printer.text.push("loop "),
        }
        printer.block(&repeat.body);
        printer.text.end("");
    }

    fn switch(printer: &mut Printer<'_, Self>, selector: &Expr, cases: &[Case]) {
        printer.heading("switch", selector);
        printer.text.open("{");
        for case in cases {
            printer.text.notes_before(&case.notes);
            printer
                .text
                .start()
                .push(if case.labels == [None] { "" } else { "case " })
                .open_group();
            for (position, label) in case.labels.iter().enumerate() {
                if position > 0 {
                    printer.text.push(",").space_or_break();
                }
                match label {
                    Some(label) => printer.argument(label),
                    None => _ = printer.text.push("default"),
                }
            }
            printer.text.push(": ").close_group();
            printer.block(&case.body);
            printer.text.end("");
            printer.text.notes_after(&case.notes);
        }
        printer.text.close().end("}");
    }

    fn builtin(printer: &mut Printer<'_, Self>, call: &Expr, builtin: Builtin, arguments: &[Expr]) {
        printer.builtin_call(call, builtin, arguments);
    }

    fn special_precedence(printer: &Printer<'_, Self>, expr: &Expr) -> Option<Precedence> {
        match &expr.kind {
            ExprKind::Variable(id) if is_pointer(printer.program, *id) => Some(Precedence::Unary),
            ExprKind::Builtin(Builtin::TruncatedMod, _) => Some(Precedence::Product),
            ExprKind::Conditional(_) => Some(Precedence::Postfix),
            ExprKind::Call(..) => Some(Precedence::Postfix),
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                printer.is_atomic(target).then_some(Precedence::Postfix)
            }
            _ => printer.is_atomic(expr).then_some(Precedence::Postfix),
        }
    }

    fn special(printer: &mut Printer<'_, Self>, expr: &Expr) {
        let (program, names) = (printer.program, printer.names);
        match &expr.kind {
            ExprKind::Variable(id) if is_pointer(program, *id) => {
                _ = printer.text.push("*").push(names.variable(*id))
            }
            ExprKind::Builtin(_, arguments) => {
                printer.operand(&arguments[0], Precedence::Product);
                printer.text.push(" % ");
                printer.operand(&arguments[1], Precedence::Unary);
            }
            ExprKind::Conditional(parts) => printer.call("select", parts.iter().rev()),
            ExprKind::Call(function, arguments) => {
                printer.text.push(names.item(Item::Function(*function)));
                printer.arguments(arguments, |printer, position, argument| {
                    if is_pointer(program, program[*function].parameters[position]) {
                        printer.address(argument);
                    } else {
                        printer.argument(argument);
                    }
                });
            }
            ExprKind::Assign { op, target, value } => {
                printer.text.push("atomicStore(");
                printer.address(target);
                printer.text.push(", ");
                if let Some(op) = op {
                    printer.expr(target);
                    printer.text.push(" ").push(symbol(*op)).push(" ");
                }
                printer.operand(
                    value,
                    if op.is_some() { Precedence::Unary } else { Precedence::Assignment },
                );
                printer.text.push(")");
            }
            ExprKind::Step { op, target, .. } => {
                let one =
                    Expr::int(1).convert(expr.ty.scalar().unwrap_or(shaderport_ir::Scalar::Int));
                printer.expr(&(**target).clone().assign((**target).clone().binary(*op, one)));
            }
            _ => {
                printer.text.push("atomicLoad(");
                printer.address(expr);
                printer.text.push(")");
            }
        }
    }
}

impl Printer<'_, Wgsl> {
    fn loop_with_continuing(&mut self, repeat: &Loop) {
        self.text.open("loop {");
        self.contents(&repeat.body);
        self.text.start().open("continuing {");
        self.statements(&repeat.step);
        let never = || (!can_end(repeat)).then(|| Expr::bool(false));
        if let Some(leaves) = repeat.repeat_while.clone().map(negated).or_else(never) {
            self.text.start().push("break if ");
            self.expr(&leaves);
            self.text.end(";");
        }
        self.text.close().end("}");
        self.text.close().end("}");
    }

    fn address(&mut self, place: &Expr) {
        if !matches!(place.kind, ExprKind::Variable(id) if is_pointer(self.program, id)) {
            self.text.push("&");
        }
        self.plain(place);
    }

    fn is_atomic(&self, place: &Expr) -> bool {
        fn holds_atomics(atomics: &Atomics, place: &Expr) -> bool {
            match (&place.kind, place.ty) {
                (ExprKind::Variable(id), _) => atomics.variable(*id),
                (ExprKind::Index(base, _), _) => holds_atomics(atomics, base),
                (ExprKind::Member(base, position), _) => {
                    matches!(base.ty, Type::Struct(id) if atomics.member(id, *position))
                }
                _ => false,
            }
        }
        matches!(place.ty, Type::INT | Type::UINT) && holds_atomics(&self.spelling.atomics, place)
    }
}

/// Whether a statement leaves it. WGSL refuses a loop without a test otherwise.
fn can_end(repeat: &Loop) -> bool {
    let mut returns = false;
    repeat.body.walk_statements(&mut |it| returns |= matches!(it.kind, StmtKind::Return(_)));
    returns || breaks_out(&repeat.body)
}

fn is_pointer(program: &Program, id: VariableId) -> bool {
    matches!(program[id].storage, Storage::Parameter(Direction::Out | Direction::InOut))
}
